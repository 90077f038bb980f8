//! Reads the firmware's records of classes, methods and fields in the chip's memory.

use super::Chip;
use super::disassemble::printable;
use cezve_classfile::name_as_text;
use cezve_cpu::isa::layout::*;
use serde::Serialize;
use std::ops::Range;

/// More than any list of the firmware's holds, so that a damaged one can't keep a reader forever.
const LONGEST_LIST: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Application,
    Library,
    /// With the code that it generates.
    Firmware,
}

/// The address of the firmware's record of a class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClassRecord(pub(super) u32);

/// The address of the firmware's record of a method.
#[derive(Clone, Copy)]
pub struct MethodRecord(pub(super) u32);

/// A number as class files have them.
fn big_endian(chip: Chip, address: u32, bytes: u32) -> u32 {
    chip.slice(address, bytes).iter().fold(0, |number, &byte| (number << 8) | u32::from(byte))
}

/// The name that a field points to, in the form that a class file has.
fn text(chip: Chip, record: u32, field: u32) -> String {
    let utf8 = chip.field(record, field);
    name_as_text(chip.slice(utf8.wrapping_add(2), big_endian(chip, utf8, 2))).into()
}

/// A chain of records, which ends with null.
pub(super) fn list(first: u32, next: impl Fn(u32) -> u32) -> impl Iterator<Item = u32> {
    let records = std::iter::successors(Some(first), move |&record| Some(next(record)));
    records.take_while(|&record| record != 0).take(LONGEST_LIST)
}

fn elements(chip: Chip, array: u32) -> impl Iterator<Item = u32> {
    let indices = (0..chip.field(array, ARRAY_LENGTH)).take(LONGEST_LIST);
    indices.map(move |index| chip.field(array, ARRAY_ELEMENTS + 4 * index))
}

impl ClassRecord {
    pub fn of_object(chip: Chip, object: u32) -> ClassRecord {
        ClassRecord(chip.field(chip.field(object, OBJECT_HUB), HUB_CLASS))
    }

    /// The class whose resolved constants the running frame uses.
    pub fn of_frame(chip: Chip) -> ClassRecord {
        ClassRecord(chip.word(chip.slot(chip.frame_pointer() + LINK_CONSTANTS).value))
    }

    /// The serial number tells apart the classes of the program's own loaders.
    pub fn find(chip: Chip, serial: u32, name: &str) -> Option<ClassRecord> {
        let at = chip.fields;
        let buckets = elements(chip, chip.word(at.classes)).chain([chip.word(at.user_classes)]);
        let defined = move |class, field| chip.field(chip.field(class, at.definition), field);
        let mut classes =
            buckets.flat_map(|first| list(first, move |class| defined(class, at.next_class))).map(ClassRecord);
        classes.find(|class| defined(class.0, at.serial) == serial && class.name(chip) == name)
    }

    /// With slashes, as in `java/lang/String`.
    pub fn name(self, chip: Chip) -> String {
        text(chip, self.0, chip.fields.class_name)
    }

    pub fn can_be_unloaded(self, chip: Chip) -> bool {
        chip.field(self.0, chip.fields.arena) != 0
    }

    /// Whether its memory is about to be freed.
    pub fn is_dead(self, chip: Chip) -> bool {
        self.can_be_unloaded(chip) && chip.number(chip.field(self.0, chip.fields.arena) + chip.fields.is_live, 1) == 0
    }

    /// An instance field's offset, or a static's pool index.
    pub fn place_of_field(self, chip: Chip, name: &str, descriptor: &str) -> Option<u32> {
        let at = chip.fields;
        let is_wanted = |&field: &u32| {
            text(chip, field, at.field_name) == name && text(chip, field, at.field_descriptor) == descriptor
        };
        let field = elements(chip, chip.field(self.0, at.declared_fields)).find(is_wanted)?;
        Some(chip.field(field, at.field_place))
    }

    /// Its class file, unless that is one of the library's, which the chip doesn't keep.
    pub fn fixed_file(self, chip: Chip<'_>) -> Option<&[u8]> {
        let file = chip.field(self.0, chip.fields.file);
        let start = chip.field(file, chip.fields.file_start);
        (start != 0).then(|| chip.slice(start, chip.field(file, chip.fields.file_length)))
    }
}

impl MethodRecord {
    /// The method whose header is before an address, if any is.
    pub fn entered_at(chip: Chip, entry: u32) -> Option<MethodRecord> {
        let class = ClassRecord(chip.word(chip.word(entry.wrapping_sub(CODE_CONSTANTS))));
        list(chip.field(class.0, chip.fields.linked_methods), |method| chip.field(method, chip.fields.next_method))
            .map(MethodRecord)
            .take_while(|method| class.0 != 0 && method.class(chip) == class)
            .find(|method| method.code(chip).start == entry)
    }

    /// Its position in the class file. A wrapper that the firmware wrote has none.
    pub fn index(self, chip: Chip) -> Option<usize> {
        usize::try_from(chip.field(self.0, chip.fields.index) as i32).ok()
    }

    pub(super) fn class(self, chip: Chip) -> ClassRecord {
        ClassRecord(chip.field(self.0, chip.fields.owner))
    }

    pub fn code(self, chip: Chip) -> Range<u32> {
        let entry = chip.field(self.0, chip.fields.code);
        entry..entry.wrapping_add(chip.field(self.0, chip.fields.code_length))
    }

    pub(super) fn name(self, chip: Chip) -> String {
        text(chip, self.0, chip.fields.method_name)
    }

    pub(super) fn descriptor(self, chip: Chip) -> String {
        text(chip, self.0, chip.fields.method_descriptor)
    }

    /// As in `java.lang.String.length`, and safe to print.
    pub fn title(self, chip: Chip) -> String {
        printable(&format!("{}.{}", self.class(chip).name(chip).replace('/', "."), self.name(chip)))
    }

    pub fn origin(self, chip: Chip) -> Origin {
        match chip.field(self.class(chip).0, chip.fields.module) {
            _ if (self.code(chip).start & FIRMWARE_BIT) != 0 => Origin::Firmware,
            0 => Origin::Application,
            _ => Origin::Library,
        }
    }
}
