//! What the call sites of `StringConcatFactory` do.

use super::Bootstrap;
use crate::{ClassId, Reference, Result, Value, Vm, malformed};
use cezve_classfile::descriptor::split;

/// In a recipe, these stand for the next argument and the next constant.
const ARGUMENT: u16 = 1;
const CONSTANT: u16 = 2;

impl Vm<'_> {
    /// JLS 5.1.11.
    fn string_conversion(&mut self, value: Value, descriptor: &str) -> Result<Vec<u16>> {
        let parameter = match descriptor {
            "B" | "S" => "I",
            _ if descriptor.len() > 1 => "Ljava/lang/Object;",
            _ => descriptor,
        };
        let string =
            self.call_named("java/lang/String", "valueOf", &format!("({parameter})Ljava/lang/String;"), &[value])?;
        string.to::<Option<Reference>>()?.map_or(Ok("null".encode_utf16().collect()), |string| self.units(string))
    }

    pub(super) fn concatenate(&mut self, class: ClassId, site: &Bootstrap) -> Result {
        let parameters = split(&site.descriptor)?.0;
        let constants = site.arguments.iter().map(|&index| self.literal_units(class, index));
        let mut constants = constants.collect::<Result<Vec<_>>>()?.into_iter();
        let recipe = constants.next().unwrap_or(vec![ARGUMENT; parameters.len()]);
        let mut values = parameters.iter().map(|_| self.frame().pop_value()).collect::<Result<Vec<_>>>()?;
        values.reverse();
        let (mut arguments, mut units) = (values.iter().zip(parameters), Vec::new());
        for unit in recipe {
            units.extend(match unit {
                ARGUMENT => {
                    let (&value, descriptor) =
                        arguments.next().ok_or_else(|| malformed("a recipe needs more arguments"))?;
                    self.pinning(&values, |vm| vm.string_conversion(value, descriptor))?
                }
                CONSTANT => constants.next().unwrap_or_default(),
                _ => vec![unit],
            });
        }
        self.make_room(units.len())?;
        let string = self.string_of_units(&units)?;
        self.frame().push(string);
        Ok(())
    }
}
