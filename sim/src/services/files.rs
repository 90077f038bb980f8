//! The services on files. They follow Linux's system calls, since the JDK's code above them expects those.

use super::grants::{Grants, Use};
use super::message::{Message, Reader};
use anyhow::{Result, bail};
use cezve_classfile::jdk::Jdk;
use cezve_cpu::mailbox::{OUTSIDE, Service};
use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

/// The standard streams come before.
const FIRST_HANDLE: usize = 3;
const BAD_HANDLE: i32 = 9;
const INVALID_ARGUMENT: i32 = 22;

const WRITE_ONLY: i64 = 0x1;
const READ_WRITE: i64 = 0x2;
const CREATE: i64 = 0x40;
const EXCLUSIVE: i64 = 0x80;
const TRUNCATE: i64 = 0x200;
const APPEND: i64 = 0x400;

pub struct Files {
    grants: Grants,
    open: Vec<Option<File>>,
}

pub fn explain(error: i64) -> String {
    if error == i64::from(OUTSIDE) {
        return "outside the folders granted with --dir".into();
    }
    let text = io::Error::from_raw_os_error(error as i32).to_string();
    text.split(" (os error").next().unwrap_or_default().into()
}

fn path<'a>(arguments: &mut Reader<'a>) -> Result<&'a Path> {
    Ok(Path::new(OsStr::from_bytes(arguments.string()?)))
}

fn describe(reply: &mut Message, status: &Metadata) {
    let changed = status.mtime().saturating_mul(1_000_000_000).saturating_add(status.mtime_nsec());
    reply.number(status.mode().into()).number(status.len() as i64).number(status.ino() as i64).number(changed);
}

impl Files {
    pub fn new(jdk: &Jdk, granted: &[PathBuf]) -> Result<Files> {
        Ok(Files { grants: Grants::new(jdk, granted)?, open: Vec::new() })
    }

    fn open(&mut self, path: &Path, flags: i64, mode: i64) -> io::Result<usize> {
        let has = |any: i64| flags & any != 0;
        let purpose = match has(WRITE_ONLY | READ_WRITE) {
            _ if has(EXCLUSIVE) => Use::Edit,
            true => Use::Write,
            false => Use::Read,
        };
        let file = (File::options().read(!has(WRITE_ONLY)).write(purpose != Use::Read).append(has(APPEND)))
            .create(has(CREATE))
            .create_new(has(EXCLUSIVE))
            .truncate(has(TRUNCATE))
            .mode(mode as u32 & 0o777)
            .open(self.grants.resolve(path, purpose)?)?;
        let free = self.open.iter().position(Option::is_none).unwrap_or(self.open.len());
        self.open.resize_with(self.open.len().max(free + 1), || None);
        self.open[free] = Some(file);
        Ok(FIRST_HANDLE + free)
    }

    fn on_handle(&mut self, service: Service, mut arguments: Reader, reply: &mut Message) -> Result<()> {
        let entry = self.open.get_mut((arguments.number()? as usize).wrapping_sub(FIRST_HANDLE));
        let Some(entry @ Some(_)) = entry else { bail!(io::Error::from_raw_os_error(BAD_HANDLE)) };
        match (service, &mut *entry) {
            (Service::Read, Some(file)) => {
                let mut bytes = Vec::new();
                file.take(arguments.number()? as u64).read_to_end(&mut bytes)?;
                reply.string(bytes);
            }
            (Service::Write, Some(file)) => file.write_all(arguments.string()?)?,
            (Service::Seek, Some(file)) => {
                let to = u64::try_from(arguments.number()?).map_or(SeekFrom::Current(0), SeekFrom::Start);
                reply.number(file.seek(to)? as i64);
            }
            (Service::Truncate, Some(file)) => file.set_len(arguments.number()? as u64)?,
            (Service::HandleStatus, Some(file)) => describe(reply, &file.metadata()?),
            _ => *entry = None,
        }
        Ok(())
    }

    fn on_path(&mut self, service: Service, mut arguments: Reader, reply: &mut Message) -> Result<()> {
        let (given, grants) = (path(&mut arguments)?, &self.grants);
        match service {
            Service::Open => drop(reply.number(self.open(given, arguments.number()?, arguments.number()?)? as i64)),
            Service::Status if arguments.number()? == 0 => {
                describe(reply, &grants.resolve(given, Use::Inspect)?.symlink_metadata()?);
            }
            Service::Status => describe(reply, &grants.resolve(given, Use::Read)?.metadata()?),
            Service::Touch => {
                let time = UNIX_EPOCH + Duration::from_nanos(arguments.number()?.max(0) as u64);
                File::open(grants.resolve(given, Use::Write)?)?.set_modified(time)?;
            }
            Service::List => {
                let entries = grants.resolve(given, Use::Read)?.read_dir()?;
                let mut names =
                    entries.map(|entry| Ok(entry?.file_name().into_vec())).collect::<io::Result<Vec<_>>>()?;
                names.sort();
                reply.strings(names);
            }
            Service::RealPath => drop(reply.string(grants.real_path(given)?.as_os_str().as_bytes())),
            Service::MakeFolder => {
                fs::DirBuilder::new().mode(arguments.number()? as u32).create(grants.resolve(given, Use::Edit)?)?;
            }
            Service::RemoveFolder => fs::remove_dir(grants.resolve_for_removal(given)?)?,
            Service::RemoveFile => fs::remove_file(grants.resolve_for_removal(given)?)?,
            Service::Rename => {
                fs::rename(grants.resolve_for_removal(given)?, grants.resolve_for_removal(path(&mut arguments)?)?)?;
            }
            _ => bail!("the program asks for {service:?}, but is not embedded in another"),
        }
        Ok(())
    }

    /// What the file system refuses is the program's to handle.
    pub fn serve(&mut self, service: Service, arguments: Reader) -> Result<Vec<u8>> {
        use Service::{Close, HandleStatus, Read, Seek, Truncate, Write};
        let mut reply = Message::success();
        let outcome = match service {
            Close | Read | Write | Seek | Truncate | HandleStatus => self.on_handle(service, arguments, &mut reply),
            _ => self.on_path(service, arguments, &mut reply),
        };
        let Err(error) = outcome else { return Ok(reply.0) };
        Ok(Message::failure(error.downcast::<io::Error>()?.raw_os_error().unwrap_or(INVALID_ARGUMENT).into()).0)
    }
}
