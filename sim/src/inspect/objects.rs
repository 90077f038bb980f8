//! Reads the objects in the chip's heap.

use super::Chip;
use super::records::ClassRecord;
use cezve_cpu::isa::layout::{ARRAY_ELEMENTS, ARRAY_LENGTH, BOOLEAN_ARRAY};
use std::collections::HashMap;
use std::rc::Rc;

/// The records of classes never move, so all that is read of them is remembered. It is made anew when
/// classes have been unloaded.
#[derive(Default)]
pub struct Objects {
    class_names: HashMap<ClassRecord, Rc<str>>,
    places: HashMap<(u32, [String; 3]), u32>,
}

impl Objects {
    pub fn class_of(&mut self, chip: Chip, object: u32) -> Rc<str> {
        let class = ClassRecord::of_object(chip, object);
        self.class_names.entry(class).or_insert_with(|| class.name(chip).into()).clone()
    }

    /// An instance field's offset, or a static's pool index, by its class's serial number and by its class, name
    /// and descriptor.
    pub fn field(&mut self, chip: Chip, serial: u32, field: [&str; 3]) -> Option<u32> {
        let key = (serial, field.map(String::from));
        if let Some(&place) = self.places.get(&key) {
            return Some(place);
        }
        let [class, name, descriptor] = field;
        let place = ClassRecord::find(chip, serial, class)?.place_of_field(chip, name, descriptor)?;
        self.places.insert(key, place);
        Some(place)
    }

    pub fn length(chip: Chip, array: u32) -> u32 {
        chip.field(array, ARRAY_LENGTH) & !BOOLEAN_ARRAY
    }

    /// A String's characters.
    pub fn characters(&mut self, chip: Chip, string: u32) -> Option<Vec<u16>> {
        let value = chip.field(string, self.field(chip, 0, ["java/lang/String", "value", "[B"])?);
        let is_latin1 = chip.number(string + self.field(chip, 0, ["java/lang/String", "coder", "B"])?, 1) == 0;
        let bytes =
            (value != 0).then(|| chip.slice(value.wrapping_add(ARRAY_ELEMENTS), Objects::length(chip, value)))?;
        Some(match is_latin1 {
            true => bytes.iter().map(|&byte| byte.into()).collect(),
            false => bytes.as_chunks().0.iter().map(|pair| u16::from_le_bytes(*pair)).collect(),
        })
    }
}
