//! The flash image of a board that stands alone: the zygote, and a store of the host's replies.
//!
//! The store has what a trial run asks for, the program's own classes and those that the user names. While there is
//! room it then takes what those refer to: first the application's classes, then the library's.

use super::{Target, pieces};
use crate::export::referenced_classes;
use crate::host::{Mailbox, class_reply, text};
use crate::services::message::{Message, Reader};
use crate::{Captured, Console, Ending, EngineKind, Machine, Program, Run, UsageError};
use anyhow::{Result, bail, ensure};
use cezve_classfile::{Constant, StoredClass, decode_name};
use cezve_cpu::mailbox::{CALL, FIND_CLASS, LAUNCH, Service};
use cezve_cpu::wire::*;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashSet};

/// Writing a flash is slow, so classes that may be needed fill no more than this.
const FILLED_BYTES: usize = 4 << 20;
const PAYLOAD_WORDS: usize = PAGE_WORDS as usize - 1;
const BUCKETS: usize = 1024;
/// The classes that are compressed at a time.
const BATCH: usize = 64;
const REHEARSAL: &str = "cezve/library/Rehearsal";
/// Many times what it takes.
const REHEARSAL_CYCLES: u64 = 1_000_000_000;
const NO_DEVICE: i64 = 19;

/// The run on the model that shows what a program needs.
pub struct Trial {
    pub input: Vec<u8>,
    pub max_cycles: u64,
    /// Classes to store besides, as Java names them.
    pub included: Vec<String>,
}

pub struct FlashImage {
    pub bytes: Vec<u8>,
    pub zygote_bytes: usize,
    pub classes: usize,
    pub trial_ending: Ending,
    /// The trial run used files, which the board won't have.
    pub used_files: bool,
}

/// Whether the reply to a request is the same whenever that is made.
fn is_timeless(service: Service) -> bool {
    matches!(service, Service::Surroundings | Service::FindResources | Service::ReadResource | Service::ClassOrigin)
}

/// The reply to a request that the trial run did not make.
fn stand_in(service: Service) -> Message {
    let mut reply = Message::success();
    match service {
        Service::Surroundings => reply.string("/").string(""),
        Service::FindResources => reply.number(0),
        Service::ClassOrigin => reply.string("file:/").string(""),
        Service::Explain => reply.string("a board that stands alone has no files"),
        Service::ClassDefined => &mut reply,
        _ => return Message::failure(NO_DEVICE),
    };
    reply
}

fn encoded(name: &str) -> Vec<u8> {
    let Constant::Utf8(bytes) = Constant::text(name) else { unreachable!() };
    bytes
}

/// The compressed reply to each request.
#[derive(Default)]
struct Store {
    entries: BTreeMap<Vec<u32>, Vec<u32>>,
    words: usize,
    classes: usize,
    /// Every class that has been stored or queued.
    seen: HashSet<Vec<u8>>,
    /// What the stored classes refer to: the application's, and the library's.
    wanted: [Vec<Vec<u8>>; 2],
}

impl Store {
    /// It is left out if the store would then have more than `room` words. So is a request that no board can keep.
    fn insert(&mut self, request: Vec<u32>, reply: Vec<u32>, room: usize) -> bool {
        let words = self.words + 2 + request.len() + reply.len();
        let fits = words <= room && request.len() <= REQUEST_WORDS as usize;
        if fits && self.entries.insert(request, reply).is_none() {
            self.words = words;
        }
        fits
    }

    fn require(&mut self, request: Vec<u32>, reply: &[u32]) {
        self.insert(request, pieces::reply(reply), usize::MAX);
    }

    fn want_what_it_refers_to(&mut self, class: &StoredClass) {
        let new = referenced_classes(&class.bytes).into_iter().filter(|name| self.seen.insert(name.clone()));
        self.wanted[usize::from(class.module.is_some())].extend(new);
    }

    /// It returns whether all of them fit.
    fn add_classes(&mut self, mailbox: &mut Mailbox, names: &[Vec<u8>], room: usize) -> Result<bool> {
        let mut find = |name: &[u8]| decode_name(name).map(|name| mailbox.services.store.find(&name)).transpose();
        let classes = names.iter().map(|name| Ok(find(name)?.flatten())).collect::<Result<Vec<_>>>()?;
        let replies: Vec<_> = classes.par_iter().map(|class| pieces::reply(&class_reply(class.as_ref()))).collect();
        let mut all_fit = true;
        for ((name, class), reply) in names.iter().zip(classes).zip(replies) {
            let fits = self.insert([vec![FIND_CLASS], text(name)].concat(), reply, room);
            all_fit &= fits;
            if let Some(class) = class.filter(|_| fits) {
                self.classes += 1;
                self.want_what_it_refers_to(&class);
            }
        }
        Ok(all_fit)
    }

    fn fill(&mut self, mailbox: &mut Mailbox, room: usize) -> Result<()> {
        while let Some(queue) = self.wanted.iter_mut().find(|queue| !queue.is_empty()) {
            let names: Vec<_> = queue.drain(..BATCH.min(queue.len())).collect();
            if !self.add_classes(mailbox, &names, room)? {
                break;
            }
        }
        Ok(())
    }

    /// Appends the buckets and the entries.
    fn lay_out(&self, words: &mut Vec<u32>) {
        let buckets = words.len();
        words.resize(buckets + BUCKETS, 0);
        for (request, reply) in &self.entries {
            let bucket = buckets + crc32fast::hash(&pieces::to_bytes(request)) as usize % BUCKETS;
            let place = words.len() as u32;
            let next = std::mem::replace(&mut words[bucket], place);
            words.extend([next, request.len() as u32].iter().chain(request).chain(reply));
        }
    }
}

/// The flash sends a word's highest byte first.
fn paged(words: &[u32]) -> Vec<u8> {
    let identity = words[HEADER_IDENTITY as usize];
    let pages = words.chunks(PAYLOAD_WORDS).zip(0..).flat_map(|(payload, number)| {
        let mut page = payload.to_vec();
        page.resize(PAYLOAD_WORDS, 0);
        let mut checksum = crc32fast::Hasher::new_with_initial(if number == 0 { 0 } else { number ^ identity });
        checksum.update(&pieces::to_bytes(&page));
        page.into_iter().chain([checksum.finalize()])
    });
    pages.flat_map(u32::to_be_bytes).collect()
}

fn classes_for_endings(machine: &Machine) -> Result<Vec<Vec<u8>>> {
    let program = Program { main_class: REHEARSAL.into(), ..Program::default() };
    let mut run = Run::new(machine, EngineKind::Model, &program, Console::silent())?;
    ensure!(run.finish(Some(REHEARSAL_CYCLES))? == Ending::Exit(0), "the firmware's {REHEARSAL} fails");
    Ok(run.mailbox.requested_classes)
}

impl FlashImage {
    /// The machine must have the target's configuration.
    pub fn build(target: &Target, machine: &Machine, program: &Program, trial: Trial) -> Result<FlashImage> {
        let errors = Captured::default();
        let input = Box::new(std::io::Cursor::new(trial.input));
        let console = Console { input, errors: Box::new(errors.clone()), ..Console::silent() };
        let mut run = Run::new(machine, EngineKind::Model, program, console)?;
        run.mailbox.calls = Some(Vec::new());
        let trial_ending = run.finish(Some(trial.max_cycles))?;
        let mailbox = &mut run.mailbox;
        ensure!(!mailbox.refused, "the program doesn't start:\n{}", errors.text().trim_end());

        let (mut store, mut used_files) = (Store::default(), false);
        store.require(vec![LAUNCH], &mailbox.launch);
        store.require(vec![FIND_CLASS], &class_reply(None));
        for &service in Service::ALL {
            store.require(vec![CALL, service as u32], &text(&stand_in(service).0));
        }
        for [request, reply] in mailbox.calls.take().unwrap_or_default() {
            match Reader::of_request(&request)?.0 {
                service if is_timeless(service) => store.require([vec![CALL], text(&request)].concat(), &text(&reply)),
                service => used_files |= !matches!(service, Service::Explain | Service::ClassDefined),
            }
        }
        let included: Vec<_> = trial.included.iter().map(|name| name.replace('.', "/")).collect();
        for (name, given) in included.iter().zip(&trial.included) {
            let unknown = format!("--include {given}: neither the JDK nor the class path has this class");
            ensure!(mailbox.services.store.find(name)?.is_some(), UsageError(unknown));
        }
        let own = program.classes.keys().chain(&included).map(|name| encoded(name));
        let requested = [mailbox.requested_classes.clone(), classes_for_endings(machine)?].concat();
        let mut required: Vec<_> = requested.into_iter().chain(own).collect();
        required.retain(|name| store.seen.insert(name.clone()));
        store.add_classes(mailbox, &required, usize::MAX)?;
        // The firmware asks for these by name: to complete the zygote's, or as when an exception is not caught.
        let support = machine.library.classes.keys().filter(|name| !machine.zygote_classes.contains(name));
        let by_name = machine.zygote_classes.iter().chain(support).map(|name| encoded(name));
        let by_name: Vec<_> = by_name.filter(|name| !required.contains(name)).collect();
        store.wanted[1].retain(|name| !by_name.contains(name));
        store.seen.extend(by_name.clone());
        store.wanted[1].splice(0..0, by_name);

        let mut words = vec![0; PAYLOAD_WORDS];
        words.extend(pieces::image(&machine.zygote));
        let (zygote_bytes, flash) = (4 * (words.len() - PAYLOAD_WORDS), target.board.flash);
        let words_in = |bytes: usize| bytes / 4 / PAGE_WORDS as usize * PAYLOAD_WORDS;
        let (room, before_entries) = ((flash.bytes - flash.image_start) as usize, words.len() + BUCKETS);
        if before_entries + store.words > words_in(room) {
            let [zygote, classes, room] = [zygote_bytes, 4 * store.words, room].map(|bytes| bytes.div_ceil(1024));
            bail!(
                "the program doesn't fit the flash of {}: the zygote takes {zygote} KB and the program's classes and \
                 resources {classes} KB, but there are {room} KB. Leave the program out here and run it with \
                 `cezve upload`, or take a board with more flash",
                target.board.name
            );
        }
        store.fill(mailbox, words_in(room.min(FILLED_BYTES)).saturating_sub(before_entries))?;
        let buckets = words.len() as u32;
        store.lay_out(&mut words);
        let header = [
            (HEADER_MAGIC, FLASH_MAGIC),
            (HEADER_HARDWARE, target.fingerprint()),
            (HEADER_IDENTITY, crc32fast::hash(&pieces::to_bytes(&words))),
            (HEADER_IMAGE, PAYLOAD_WORDS as u32),
            (HEADER_BUCKETS, buckets),
            (HEADER_BUCKET_MASK, BUCKETS as u32 - 1),
        ];
        header.into_iter().for_each(|(place, word)| words[place as usize] = word);
        Ok(FlashImage { bytes: paged(&words), zygote_bytes, classes: store.classes, trial_ending, used_files })
    }
}
