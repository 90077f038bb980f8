//! Finds class files in folders and jars.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};
use zip::ZipArchive;
use zip::result::ZipError;

#[derive(Debug, thiserror::Error)]
pub enum ClassPathError {
    #[error("can't read {path}: {cause}")]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("Invalid or corrupt jarfile {path}: {cause}. Build or download it again")]
    CorruptJar { path: PathBuf, cause: ZipError },
    #[error("{0} has no Main-Class in its manifest. Name the class instead: -cp {0} CLASS")]
    NoMainClass(PathBuf),
}

type Result<T> = std::result::Result<T, ClassPathError>;

pub struct Jar {
    path: PathBuf,
    archive: ZipArchive<BufReader<File>>,
}

impl Jar {
    pub fn open(path: &Path) -> Result<Jar> {
        let file = File::open(path).map_err(|cause| ClassPathError::Unreadable { path: path.into(), cause })?;
        let archive = ZipArchive::new(BufReader::new(file))
            .map_err(|cause| ClassPathError::CorruptJar { path: path.into(), cause })?;
        Ok(Jar { path: path.into(), archive })
    }

    fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        match self.archive.by_name(name).and_then(|mut entry| Ok(entry.read_to_end(&mut bytes)?)) {
            Ok(_) => Ok(Some(bytes)),
            Err(ZipError::FileNotFound) => Ok(None),
            Err(cause) => Err(ClassPathError::CorruptJar { path: self.path.clone(), cause }),
        }
    }

    /// A value from the manifest's main section.
    fn manifest_value(&mut self, key: &str) -> Result<Option<String>> {
        let bytes = self.read("META-INF/MANIFEST.MF")?.unwrap_or_default();
        // A wrapped line may be cut inside a character, so lines are joined as bytes.
        let mut headers: Vec<Vec<u8>> = Vec::new();
        let lines = bytes.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        for line in lines.take_while(|line| !line.is_empty()) {
            match (line.strip_prefix(b" "), headers.last_mut()) {
                (Some(rest), Some(header)) => header.extend(rest),
                _ => headers.push(line.to_vec()),
            }
        }
        Ok(headers.iter().find_map(|header| {
            let header = String::from_utf8_lossy(header);
            let (name, value) = header.split_once(':')?;
            name.eq_ignore_ascii_case(key).then(|| value.trim().to_string())
        }))
    }

    pub fn main_class(&mut self) -> Result<String> {
        self.manifest_value("Main-Class")?.ok_or_else(|| ClassPathError::NoMainClass(self.path.clone()))
    }

    /// What the manifest adds to the class path.
    fn dependencies(&mut self) -> Result<Vec<PathBuf>> {
        let listed = self.manifest_value("Class-Path")?.unwrap_or_default();
        Ok(listed.split_whitespace().map(|name| self.path.with_file_name("").join(name.replace("%20", " "))).collect())
    }
}

/// Replaces each `DIR/*` by the jars in DIR, and an empty path by the current folder.
pub fn expand_wildcards(paths: &[PathBuf]) -> Vec<PathBuf> {
    let expand = |path: PathBuf| {
        if !path.ends_with("*") {
            return vec![path];
        }
        let files = path.with_file_name("").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut jars: Vec<_> =
            files.filter(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("jar"))).collect();
        jars.sort();
        jars
    };
    paths.iter().map(|path| Path::new(".").join(path)).flat_map(expand).collect()
}

enum Entry {
    Folder(PathBuf),
    Jar(Jar),
}

/// Folders and jars, searched in order.
#[derive(Default)]
pub struct ClassPath {
    entries: Vec<Entry>,
    seen: Vec<PathBuf>,
}

impl ClassPath {
    /// As with `java`, a path that doesn't exist is skipped, and `DIR/*` is every jar in DIR.
    pub fn open(paths: &[PathBuf]) -> Result<ClassPath> {
        let mut class_path = ClassPath::default();
        expand_wildcards(paths).iter().try_for_each(|path| class_path.add(path))?;
        Ok(class_path)
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        let Some(real) = path.canonicalize().ok().filter(|real| !self.seen.contains(real)) else { return Ok(()) };
        self.seen.push(real.clone());
        if real.is_dir() {
            self.entries.push(Entry::Folder(real));
            return Ok(());
        }
        let mut jar = Jar::open(&real)?;
        let dependencies = jar.dependencies()?;
        self.entries.push(Entry::Jar(jar));
        dependencies.iter().try_for_each(|dependency| self.add(dependency))
    }

    /// The bytes of the class with a name such as `com/example/Main`.
    pub fn find(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        // No class has such a name, and as a path it could leave the folder.
        if name.contains(['.', '\0', '\\']) || name.split('/').any(str::is_empty) {
            return Ok(None);
        }
        let file = format!("{name}.class");
        for entry in &mut self.entries {
            let found = match entry {
                Entry::Jar(jar) => jar.read(&file)?,
                Entry::Folder(folder) => match std::fs::read(folder.join(&file)) {
                    Ok(bytes) => Some(bytes),
                    Err(error)
                        if matches!(
                            error.kind(),
                            ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename
                        ) =>
                    {
                        None
                    }
                    Err(cause) => return Err(ClassPathError::Unreadable { path: folder.join(file), cause }),
                },
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
