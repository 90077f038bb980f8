//! Decides which of the host's paths a program may reach.

use crate::UsageError;
use anyhow::Result;
use cezve_classfile::jdk::Jdk;
use cezve_cpu::mailbox::OUTSIDE;
use std::io;
use std::path::{Component, Path, PathBuf};

/// The program's `java.home`, and what of the JDK's own data the library may read there.
const JAVA_HOME: &str = "/cezve/jdk";
const LIBRARY_DATA: [&str; 5] = [
    "conf/logging.properties",
    "conf/jaxp.properties",
    "conf/security/java.security",
    "conf/security/policy",
    "lib/tzdb.dat",
];
const MOST_LINKS: u32 = 40;
const TOO_MANY_LINKS: i32 = 40;
const BUSY: i32 = 16;

/// What is to be done with a path.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Read,
    Write,
    /// Looks at its last part, even if that is a link.
    Inspect,
    /// Makes, removes or renames its last part.
    Edit,
}

pub struct Grants {
    jdk_home: PathBuf,
    /// These have no links in them.
    folders: Vec<PathBuf>,
    /// The links and folders on the way to those, as the user spelled them, and to the working folder.
    approaches: Vec<PathBuf>,
}

/// Follows a path as the kernel would, and asks before each look at the disk.
fn walk(
    mut at: PathBuf,
    path: &Path,
    follows_last: bool,
    links: &mut u32,
    may_look: &mut dyn FnMut(&Path) -> bool,
) -> io::Result<PathBuf> {
    let mut parts = path.components().peekable();
    while let Some(part) = parts.next() {
        match part {
            Component::ParentDir => drop(at.pop()),
            Component::CurDir => continue,
            _ => at.push(part),
        }
        if !may_look(&at) {
            return Err(io::Error::from_raw_os_error(OUTSIDE as i32));
        }
        let is_last = parts.peek().is_none();
        if (follows_last || !is_last)
            && let Ok(target) = at.read_link()
        {
            *links += 1;
            if *links > MOST_LINKS {
                return Err(io::Error::from_raw_os_error(TOO_MANY_LINKS));
            }
            at.pop();
            at = walk(at, &target, true, links, may_look)?;
        }
        if !is_last {
            // The slash makes it an error for anything but a folder.
            at.join("").metadata()?;
        }
    }
    Ok(at)
}

impl Grants {
    pub fn new(jdk: &Jdk, granted: &[PathBuf]) -> Result<Grants> {
        let (mut folders, mut approaches) = (Vec::new(), Vec::new());
        for folder in granted {
            let mut note = |step: &Path| {
                approaches.push(step.to_path_buf());
                true
            };
            let real = std::path::absolute(folder)
                .and_then(|path| walk(PathBuf::new(), &path, true, &mut 0, &mut note))
                .and_then(|real| real.read_dir().map(|_| real));
            folders.push(real.map_err(|cause| UsageError(format!("--dir {}: {cause}", folder.display())))?);
        }
        approaches.extend(std::env::current_dir().iter().flat_map(|folder| folder.ancestors()).map(PathBuf::from));
        Ok(Grants { jdk_home: jdk.home.clone(), folders, approaches })
    }

    fn contains(&self, path: &Path) -> bool {
        self.folders.iter().any(|folder| path.starts_with(folder))
    }

    fn library_data(&self, path: &Path) -> Option<PathBuf> {
        let rest = path.strip_prefix(JAVA_HOME).ok()?;
        let is_plain = rest.components().all(|part| matches!(part, Component::Normal(_)));
        (is_plain && LIBRARY_DATA.iter().any(|data| rest.starts_with(data))).then(|| self.jdk_home.join(rest))
    }

    /// The path as the program may know it, without links.
    pub fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        let real = self.resolve(path, Use::Read)?;
        real.metadata().map(|_| if self.library_data(path).is_some() { path.into() } else { real })
    }

    /// The host's path for one of the program's. A refusal doesn't depend on what exists outside.
    pub fn resolve(&self, path: &Path, purpose: Use) -> io::Result<PathBuf> {
        if let Some(data) = self.library_data(path).filter(|_| matches!(purpose, Use::Read | Use::Inspect)) {
            return Ok(data);
        }
        let follows_last = matches!(purpose, Use::Read | Use::Write);
        let mut may_look = |step: &Path| self.contains(step) || self.approaches.iter().any(|known| known == step);
        let start = if path.is_relative() { std::env::current_dir()? } else { PathBuf::new() };
        match walk(start, path, follows_last, &mut 0, &mut may_look)? {
            real if !self.contains(&real) => Err(io::Error::from_raw_os_error(OUTSIDE as i32)),
            real => Ok(real),
        }
    }

    /// The same for a path that is to be removed or replaced, which a granted folder itself can't be.
    pub fn resolve_for_removal(&self, path: &Path) -> io::Result<PathBuf> {
        let real = self.resolve(path, Use::Edit)?;
        if self.folders.contains(&real) { Err(io::Error::from_raw_os_error(BUSY)) } else { Ok(real) }
    }
}
