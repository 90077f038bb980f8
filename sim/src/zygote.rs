//! The zygote: the memory of a machine that has booted the firmware and started the library.

use crate::cache::{Entry, pack, unpack};
use crate::console::{Captured, Console};
use crate::host::{Mailbox, Stop};
use crate::program::Program;
use anyhow::{Result, bail};
use cezve_classfile::jdk::Jdk;
use cezve_cpu::config::Config;
use cezve_cpu::engine::{Engine, Segment};
use cezve_cpu::layout::{BOOT_STACK, SLOT_BYTES};
use cezve_cpu::model::Model;
use cezve_firmware::{LINKER_FINGERPRINT, Sources, Symbols};

/// Many times what booting takes, so that a broken firmware is an error and not a hang.
const MAX_BOOT_CYCLES: u64 = 2_000_000_000;

/// The memory below what is free and the memory above it, up to the boot stack; and the firmware's symbols.
fn boot(class_files: &[Vec<u8>], jdk: &Jdk, config: &Config) -> Result<Vec<u8>> {
    let (image, symbols) = cezve_firmware::link(class_files, jdk, config)?;
    let mut model = Model::new(config, &[image]);
    let (program, errors) = (Program::default(), Captured::default());
    let mut mailbox = Mailbox::new(jdk, &program, Console { errors: Box::new(errors.clone()), ..Console::silent() })?;
    model.run(&mut mailbox, MAX_BOOT_CYCLES, None);
    let memory = model.memory();
    match mailbox.stop {
        Some(Stop::Snapshot(free)) => {
            let stack =
                memory[BOOT_STACK as usize..].first_chunk().map_or(0, |word| u32::from_le_bytes(*word) * SLOT_BYTES);
            let parts = memory.get(..free.start as usize).zip(memory.get(free.end as usize..stack as usize));
            let Some((low, high)) = parts else { bail!("the firmware's snapshot is outside memory") };
            Ok(pack([low, &free.end.to_le_bytes(), high, &serde_json::to_vec(&symbols)?]))
        }
        Some(Stop::Failure(error)) => Err(error),
        Some(Stop::Exit(_)) => bail!("the firmware doesn't boot on {}:\n{}", jdk.build, errors.text().trim_end()),
        None => bail!("the firmware has not booted after {MAX_BOOT_CYCLES} cycles"),
    }
}

pub fn get(sources: &Sources, jdk: &Jdk, config: &Config) -> Result<(Vec<Segment>, Symbols)> {
    let files = sources.files.iter().flat_map(|(path, text)| [path.as_os_str().as_encoded_bytes(), text]);
    let classes = Entry::new("firmware", files.chain([jdk.release.as_bytes(), LINKER_FINGERPRINT.as_bytes()]))?;
    let name = classes.path.file_name().unwrap_or_default().as_encoded_bytes();
    let zygote = Entry::new("zygote", [name, format!("{config:?}").as_bytes()])?;
    let image =
        zygote.get_or_make(Some("building the zygote, once for this firmware, JDK and configuration"), || {
            let compile = || Ok(pack(sources.compile(jdk, &[])?.iter().map(Vec::as_slice)));
            boot(&unpack(&classes.get_or_make(None, compile)?), jdk, config)
        })?;
    let Ok([low, address, high, symbols]) = <[Vec<u8>; 4]>::try_from(unpack(&image)) else {
        unreachable!("as `boot` packed it")
    };
    let address = u32::from_le_bytes(address[..].try_into()?);
    Ok((vec![Segment { address: 0, bytes: low }, Segment { address, bytes: high }], serde_json::from_slice(&symbols)?))
}
