//! Reads jars and their manifests.

use crate::class_path::{ClassPathError, read_limited, unescaped};
use crate::jdk::FEATURE_VERSION;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use zip::ZipArchive;
use zip::result::ZipError;

const MANIFEST: &str = "META-INF/MANIFEST.MF";
/// The first release that a multi-release jar can have its own files for.
const FIRST_VERSIONED_RELEASE: u32 = 9;

type Result<T> = std::result::Result<T, ClassPathError>;

pub struct Jar {
    pub path: PathBuf,
    pub manifest: Vec<u8>,
    archive: ZipArchive<BufReader<File>>,
    /// The folders to look in, in order.
    prefixes: Vec<String>,
}

impl Jar {
    pub fn open(path: &Path) -> Result<Jar> {
        let file = File::open(path).map_err(|cause| ClassPathError::Unreadable { path: path.into(), cause })?;
        let archive = ZipArchive::new(BufReader::new(file))
            .map_err(|cause| ClassPathError::CorruptJar { path: path.into(), cause })?;
        let mut jar = Jar { path: path.into(), manifest: Vec::new(), archive, prefixes: vec![String::new()] };
        let name =
            jar.archive.file_names().flatten().find(|name| name.eq_ignore_ascii_case(MANIFEST)).map(String::from);
        jar.manifest = jar.read(name.as_deref().unwrap_or(MANIFEST))?.unwrap_or_default();
        if jar.manifest_value("Multi-Release").is_some_and(|value| value.eq_ignore_ascii_case("true")) {
            let releases = (FIRST_VERSIONED_RELEASE..=FEATURE_VERSION).rev();
            jar.prefixes.splice(..0, releases.map(|release| format!("META-INF/versions/{release}/")));
        }
        Ok(jar)
    }

    /// The entry that stands for a file or folder in this release of Java.
    pub fn entry_for(&self, name: &str) -> Option<String> {
        let unversioned = self.prefixes.len() - 1;
        let prefixes = &self.prefixes[if name.starts_with("META-INF/") { unversioned } else { 0 }..];
        let exists = |entry: &str| self.archive.index_for_name(entry).is_some();
        prefixes.iter().map(|prefix| format!("{prefix}{name}")).find(|entry| exists(entry)).or_else(|| {
            let folder = format!("{name}/");
            exists(&folder).then_some(folder)
        })
    }

    pub fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        self.entry_for(name).map_or(Ok(None), |entry| self.read_entry(&entry))
    }

    /// The entry with exactly this name, whatever other releases have.
    pub fn read_entry(&mut self, entry: &str) -> Result<Option<Vec<u8>>> {
        match self.archive.by_name(entry).and_then(|entry| Ok(read_limited(entry)?)) {
            Err(ZipError::FileNotFound) => Ok(None),
            Ok(None) => Err(ClassPathError::TooLarge { path: self.path.clone(), name: entry.into() }),
            outcome => outcome.map_err(|cause| ClassPathError::CorruptJar { path: self.path.clone(), cause }),
        }
    }

    /// A value from the manifest's main section. As with `java`, the last line that gives it counts.
    fn manifest_value(&self, key: &str) -> Option<String> {
        // A wrapped line may be cut inside a character, so lines are joined as bytes.
        let mut headers: Vec<Vec<u8>> = Vec::new();
        let lines = self.manifest.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        for line in lines.flat_map(|line| line.split(|&byte| byte == b'\r')).take_while(|line| !line.is_empty()) {
            match (line.strip_prefix(b" "), headers.last_mut()) {
                (Some(rest), Some(header)) => header.extend(rest),
                _ => headers.push(line.to_vec()),
            }
        }
        headers.iter().rev().find_map(|header| {
            let header = String::from_utf8_lossy(header);
            let (name, value) = header.split_once(':')?;
            name.eq_ignore_ascii_case(key).then(|| value.trim().to_string())
        })
    }

    pub fn main_class(&self) -> Result<String> {
        self.manifest_value("Main-Class").ok_or_else(|| ClassPathError::NoMainClass(self.path.clone()))
    }

    /// What the manifest opens to the class path, each as in `java.base/java.util`.
    pub fn opened_packages(&self) -> Vec<String> {
        self.manifest_value("Add-Opens").unwrap_or_default().split_ascii_whitespace().map(String::from).collect()
    }

    /// What the manifest adds to the class path, as URLs relative to the jar's folder.
    pub fn dependencies(&self) -> Vec<PathBuf> {
        let listed = self.manifest_value("Class-Path").unwrap_or_default();
        let urls = listed.split_ascii_whitespace().map(|url| url.strip_prefix("file:").unwrap_or(url));
        urls.map(|url| self.path.with_file_name("").join(unescaped(url))).collect()
    }
}
