//! `invokedynamic`, for the bootstrap methods of `StringConcatFactory`.

use crate::{ClassId, Reference, Result, Value, Vm, malformed};
use cezve_classfile::Constant;
use cezve_classfile::attributes::shorts;
use cezve_classfile::descriptor::split;

/// In a recipe, these stand for the next argument and the next constant.
const ARGUMENT: u16 = 1;
const CONSTANT: u16 = 2;

struct CallSite {
    factory: String,
    method: String,
    static_arguments: Vec<u16>,
    descriptor: String,
}

impl Vm<'_> {
    fn call_site(&self, class: ClassId, index: u16) -> Option<CallSite> {
        let file = self.file_of(class).ok()?;
        let &Constant::InvokeDynamic(number, site) = file.constant(index) else { return None };
        let &Constant::NameAndType(_, descriptor) = file.constant(site) else { return None };
        let table = shorts(file.attribute(&file.attributes, "BootstrapMethods")?);
        let row = (0..number).try_fold(table.get(1..)?, |rows, _| rows.get(2 + usize::from(*rows.get(1)?)..))?;
        let &Constant::MethodHandle(_, target) = file.constant(*row.first()?) else { return None };
        let target = file.member_reference(target).ok()?;
        Some(CallSite {
            factory: target.class.replace('/', "."),
            method: target.name.into(),
            static_arguments: row.get(2..2 + usize::from(*row.get(1)?))?.to_vec(),
            descriptor: file.text(descriptor).ok()?.into(),
        })
    }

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

    pub(crate) fn concatenate(&mut self, class: ClassId, index: u16) -> Result {
        let site = self.call_site(class, index).ok_or_else(|| malformed("a damaged call site"))?;
        if site.factory != "java.lang.invoke.StringConcatFactory" {
            let needs = format!("{} needs {}.{}", self.classes[class].java_name(), site.factory, site.method);
            let message = format!("Cezve links invokedynamic only for string concatenation, but {needs}");
            return Err(self.throw("java/lang/BootstrapMethodError", message));
        }
        let parameters = split(&site.descriptor)?.0;
        let constants = site.static_arguments.iter().map(|&index| self.literal_units(class, index));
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
