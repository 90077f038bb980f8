//! The host's side of the mailbox. It moves bytes, and notes when the firmware changes phase.

use crate::console::{BROKEN_PIPE, Console};
use crate::program::Program;
use crate::stats::PhaseLog;
use crate::store::{ClassStore, reply_with};
use anyhow::{Result, bail};
use cezve_classfile::Constant;
use cezve_classfile::jdk::Jdk;
use cezve_cpu::engine::{Host, Moment};
use cezve_cpu::mailbox::*;
use std::ops::{ControlFlow, Range};

/// Why the host stopped the chip.
pub enum Stop {
    Exit(i32),
    /// With the memory that is free.
    Snapshot(Range<u32>),
    Failure(anyhow::Error),
}

/// Bytes as the protocol sends them.
pub fn text(bytes: &[u8]) -> Vec<u32> {
    let words = bytes.chunks(4).map(|chunk| chunk.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
    [bytes.len() as u32].into_iter().chain(words).collect()
}

/// The bytes of a text, once all its words are there.
fn complete_text(words: &[u32]) -> Option<Vec<u8>> {
    let (&length, words) = words.split_first()?;
    let bytes = words.iter().flat_map(|word| word.to_le_bytes()).take(length as usize);
    (words.len() == length.div_ceil(4) as usize).then(|| bytes.collect())
}

/// The words that answer `LAUNCH`.
pub fn launch_reply(program: &Program) -> Vec<u32> {
    let Constant::Utf8(main_class) = Constant::text(&program.main_class) else { unreachable!() };
    let settings = [
        program.stack_bytes.unwrap_or(0),
        program.heap_bytes.unwrap_or(0),
        program.assertions.into(),
        program.gc_stress.unwrap_or(0),
    ];
    let mut reply = [&settings[..], &text(&main_class)].concat();
    let properties = program.properties.iter().flat_map(|(key, value)| [key, value]).collect();
    for texts in [program.arguments.iter().collect::<Vec<_>>(), properties] {
        reply.push(texts.len() as u32);
        reply.extend(texts.iter().flat_map(|string| text(string.as_bytes())));
    }
    reply
}

pub struct Mailbox<'a> {
    program: &'a Program,
    store: ClassStore<'a>,
    console: Console,
    request: Vec<u32>,
    reply: std::vec::IntoIter<u32>,
    pub stop: Option<Stop>,
    /// The launcher found nothing to run.
    pub refused: bool,
    pub phases: PhaseLog,
    /// The names that the chip asked for, found or not.
    pub requested_classes: Vec<Vec<u8>>,
    pub classes_found: u64,
}

impl<'a> Mailbox<'a> {
    pub fn new(jdk: &'a Jdk, program: &'a Program, console: Console) -> Result<Self> {
        let store = ClassStore::open(jdk, program)?;
        let (request, reply, stop, refused, phases, requested_classes, classes_found) = Default::default();
        Ok(Mailbox { program, store, console, request, reply, stop, refused, phases, requested_classes, classes_found })
    }

    /// The reply, if the request is complete.
    fn serve(&mut self) -> Result<Option<Vec<u32>>> {
        match self.request[..] {
            [EXIT, status] => self.stop = Some(Stop::Exit(status as i32)),
            [REFUSE] => self.refused = true,
            [SNAPSHOT, start, end] => self.stop = Some(Stop::Snapshot(start..end)),
            [LAUNCH] => return Ok(Some(launch_reply(self.program))),
            [WRITE, stream, ref rest @ ..] => {
                let Some(bytes) = complete_text(rest) else { return Ok(None) };
                if !self.console.print(stream, &bytes)? {
                    self.stop = Some(Stop::Exit(BROKEN_PIPE));
                }
            }
            [READ, most] => return Ok(Some(text(&self.console.read_line(most.into())?))),
            [FIND_CLASS, ref rest @ ..] => {
                let Some(name) = complete_text(rest) else { return Ok(None) };
                let class = self.store.find(&name)?;
                self.requested_classes.push(name);
                self.classes_found += u64::from(class.is_some());
                return Ok(Some(reply_with(class.as_ref())));
            }
            [EXIT | SNAPSHOT | WRITE | READ, ..] => return Ok(None),
            ref unknown => bail!("the firmware made an unknown request: {unknown:?}"),
        }
        Ok(Some(Vec::new()))
    }
}

impl Host for Mailbox<'_> {
    fn read(&mut self, register: u32, _: Moment) -> u32 {
        if register == DATA { self.reply.next().unwrap_or(0) } else { 0 }
    }

    fn write(&mut self, register: u32, value: u32, at: Moment) -> ControlFlow<()> {
        if register == PHASE {
            self.phases.enter(value, at);
        } else {
            self.request.push(value);
            match self.serve() {
                Ok(None) => {}
                Ok(Some(reply)) => (self.request, self.reply) = (Vec::new(), reply.into_iter()),
                Err(error) => self.stop = Some(Stop::Failure(error)),
            }
        }
        if self.stop.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
