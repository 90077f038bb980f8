//! Finds the method and source line of an address, from the firmware's records in the chip's memory.

use super::disassemble::{line_at, printable};
use super::records::ClassRecord;
use super::sources::Sources;
use super::{Chip, MethodRecord, Origin, Record, has_notes};
use crate::engine::Machine;
use crate::host::store::find_in_library;
use cezve_classfile::ClassFile;
use cezve_cpu::isa::frames::first_operand;
use cezve_cpu::isa::layout::*;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

const LONGEST_CODE: u32 = 1 << 16;
/// No address has this bit. With it, the others are an index of `Methods::retired`.
const RETIRED_BIT: u32 = 1 << 31;

/// A method's names, as its class file spells them.
#[derive(Default)]
pub struct Signature {
    pub class: String,
    pub name: String,
    pub descriptor: String,
}

pub struct Method {
    /// As in `java.lang.String.length`, and safe to print.
    pub title: String,
    pub signature: Signature,
    pub origin: Origin,
    pub code: Range<u32>,
    /// From the frame pointer to the operand stack.
    pub operands: u32,
    /// Its class and its code as they were loaded, unless the firmware wrote it.
    pub original: Option<(Rc<ClassFile>, Vec<u8>)>,
    class: Option<ClassRecord>,
    can_be_unloaded: bool,
    lines: Vec<[u16; 2]>,
}

impl Method {
    /// The address at reset and the linker's stubs are in no class.
    fn stub(pc: u32) -> Method {
        Method {
            title: if pc == FIRMWARE_BIT { "<reset>" } else { "<stub>" }.into(),
            signature: Signature::default(),
            origin: Origin::Firmware,
            code: pc..pc + 1,
            operands: first_operand(0),
            original: None,
            class: None,
            can_be_unloaded: false,
            lines: Vec::new(),
        }
    }

    pub fn offset_of(&self, pc: u32) -> usize {
        (pc - self.code.start) as usize
    }

    /// Whether the running frame has the constants of this method's class.
    pub fn fits_frame(&self, chip: Chip) -> bool {
        self.class == Some(ClassRecord::of_frame(chip))
    }
}

/// An address in a method.
pub struct Place {
    pub method: Rc<Method>,
    pub offset: u32,
    pub line: Option<u16>,
    /// As in `Loop.java:7`; empty if the class file doesn't say.
    pub location: String,
    /// The text of its line, if the source is at hand.
    pub source: String,
}

/// Bytecode and its records never move, so all that is read is remembered until classes are unloaded.
pub struct Methods<'a> {
    machine: &'a Machine,
    sources: Sources,
    class_files: HashMap<ClassRecord, Option<Rc<ClassFile>>>,
    by_entry: BTreeMap<u32, Rc<Method>>,
    places: HashMap<u32, Rc<Place>>,
    fused_firmware: HashMap<u32, u32>,
    /// The places of unloaded classes that are still asked for, and the stand-ins that they have got this time.
    retired: Vec<Rc<Place>>,
    stand_ins: HashMap<u32, u32>,
}

impl<'a> Methods<'a> {
    /// `source_root` is the folder that holds the packages of a program that was given as a source file.
    pub fn new(machine: &'a Machine, source_root: Option<PathBuf>) -> Self {
        let (class_files, by_entry, places, fused_firmware, retired, stand_ins) = Default::default();
        let sources = Sources::new(source_root);
        Methods { machine, sources, class_files, by_entry, places, fused_firmware, retired, stand_ins }
    }

    /// For when the chip begins to unload classes. An address in one of those is replaced by a stand-in, which `at`
    /// and `place` take for ever.
    pub fn retire(&mut self, chip: Chip, pc: &mut u32) {
        let method = self.at(chip, *pc);
        if (*pc & RETIRED_BIT) == 0 && method.can_be_unloaded && method.class.is_some_and(|class| class.is_dead(chip)) {
            let place = self.place(chip, *pc);
            *pc = *self.stand_ins.entry(*pc).or_insert_with(|| {
                self.retired.push(place);
                RETIRED_BIT | (self.retired.len() as u32 - 1)
            });
        }
    }

    /// For when the chip has unloaded classes, or has begun to.
    pub fn forget_unloadable(&mut self) {
        self.places.retain(|_, place| !place.method.can_be_unloaded);
        for (_, method) in self.by_entry.extract_if(.., |_, method| method.can_be_unloaded) {
            method.class.inspect(|class| drop(self.class_files.remove(class)));
        }
        self.stand_ins.clear();
    }

    fn retired(&self, pc: u32) -> Option<Rc<Place>> {
        ((pc & RETIRED_BIT) != 0).then(|| self.retired[(pc & !RETIRED_BIT) as usize].clone())
    }

    fn class_file(&mut self, chip: Chip, class: ClassRecord) -> Option<Rc<ClassFile>> {
        let Machine { jdk, library, .. } = self.machine;
        let parse = || match class.fixed_file(chip) {
            Some(bytes) => ClassFile::parse(bytes).ok(),
            None => ClassFile::parse(&find_in_library(jdk, library, &class.name(chip)).ok()??.bytes).ok(),
        };
        self.class_files.entry(class).or_insert_with(|| parse().map(Rc::new)).clone()
    }

    fn read(&mut self, chip: Chip, record: MethodRecord) -> Method {
        let (class, code, index) = (record.class(chip), record.code(chip), record.index(chip));
        let file = self.class_file(chip, class);
        let original = file.and_then(|file| Some((file.code(file.methods.get(index?)?).ok()??, file)));
        Method {
            title: record.title(chip) + if index.is_some() { "" } else { "<generated>" },
            signature: Signature {
                class: class.name(chip),
                name: record.name(chip),
                descriptor: record.descriptor(chip),
            },
            origin: record.origin(chip),
            operands: first_operand(chip.word(code.start - CODE_SHAPE)),
            code,
            class: Some(class),
            can_be_unloaded: class.can_be_unloaded(chip),
            lines: original.iter().flat_map(|(code, file)| file.lines(code)).collect(),
            original: original.map(|(code, file)| (file, code.bytes)),
        }
    }

    /// The bytecode that an address stands for. Of fused firmware, only the method's entry is known.
    fn bytecode_at(&mut self, chip: Chip, pc: u32) -> u32 {
        if has_notes(pc) {
            let (record, path) = (Record::at(chip, pc), Record::at(chip, pc).path());
            record.principal(pc, &path).map_or(record.start(), |index| path[index]).bytecode.pc
        } else if (pc & FUSED_BIT) != 0 {
            *self.fused_firmware.entry(pc).or_insert_with(|| chip.entry_of_fused_firmware(pc).unwrap_or(pc))
        } else {
            pc
        }
    }

    /// It is found by the nearest header before the address, so that it needs no frame.
    pub fn at(&mut self, chip: Chip, pc: u32) -> Rc<Method> {
        if let Some(place) = self.retired(pc) {
            return place.method.clone();
        }
        let pc = self.bytecode_at(chip, pc);
        let holds = |method: &Method| method.code.contains(&pc);
        if let Some((_, known)) = self.by_entry.range(..=pc).next_back().filter(|(_, known)| holds(known)) {
            return known.clone();
        }
        let mut entries = (0..LONGEST_CODE / 4).map_while(|words| (pc & !3).checked_sub(4 * words));
        let record = entries.find_map(|entry| MethodRecord::entered_at(chip, entry));
        let found = record.map(|record| self.read(chip, record)).filter(holds);
        let method = Rc::new(found.unwrap_or_else(|| Method::stub(pc)));
        self.by_entry.insert(method.code.start, method.clone());
        method
    }

    pub fn place(&mut self, chip: Chip, pc: u32) -> Rc<Place> {
        if let Some(place) = self.retired(pc) {
            return place;
        }
        let pc = self.bytecode_at(chip, pc);
        if let Some(known) = self.places.get(&pc) {
            return known.clone();
        }
        let method = self.at(chip, pc);
        let offset = pc - method.code.start;
        let line = line_at(&method.lines, offset);
        let (mut location, mut source) = Default::default();
        if let (Some(line), Some((class, _))) = (line, &method.original) {
            location = format!("{}:{line}", printable(&class.source_file().unwrap_or_default()));
            if method.origin == Origin::Application {
                source = self.sources.line(class, line).unwrap_or_default();
            }
        }
        let place = Rc::new(Place { method, offset, line, location, source });
        self.places.insert(pc, place.clone());
        place
    }
}
