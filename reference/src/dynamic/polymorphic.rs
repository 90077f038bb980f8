//! Signature-polymorphic calls (2.9.3). Those of a VarHandle are carried out by the support library.

use super::conversion::{OBJECT, is_primitive, prefix, slots};
use super::{TARGET, Writer};
use crate::{ClassId, Method, Result, Vm};
use cezve_classfile::access::{NATIVE, STATIC};
use cezve_classfile::descriptor::split;
use std::rc::Rc;

const SITE: &str = "cezve/library/handles/HandleSite";
/// How many a site takes, each as a reference and a long.
const ARGUMENTS: usize = 4;

fn to_bits(kind: &str) -> &'static str {
    match kind {
        "J" => "nop",
        "F" => "invokestatic java/lang/Float floatToRawIntBits (F)I | i2l",
        "D" => "invokestatic java/lang/Double doubleToRawLongBits (D)J",
        _ => "i2l",
    }
}

fn from_bits(kind: &str) -> &'static str {
    match kind {
        "F" => "l2i | invokestatic java/lang/Float intBitsToFloat (I)F",
        "D" => "invokestatic java/lang/Double longBitsToDouble (J)D",
        _ if prefix(kind) == "i" => "l2i",
        _ => "nop",
    }
}

impl Vm<'_> {
    /// 2.9.3.
    pub(crate) fn polymorphic_method(&self, class: ClassId, name: &str) -> Option<Rc<Method>> {
        let class = &self.classes[class];
        let is_handle = matches!(&*class.name, "java/lang/invoke/VarHandle" | "java/lang/invoke/MethodHandle");
        class.methods.iter().take_while(|_| is_handle).find(|method| method.name == name && method.is(NATIVE)).cloned()
    }

    /// The static method that does what the current instruction's call would. It takes the handle first.
    pub(crate) fn link_polymorphic(&mut self, caller: ClassId, index: u16) -> Result<Rc<Method>> {
        let key = self.current_site();
        if let Some(known) = self.call_sites.get(&key) {
            return Ok(known.clone());
        }
        let member = self.file_of(caller)?.member_reference(index)?;
        let (name, descriptor) = (&member.name.into_owned(), &member.descriptor.into_owned());
        let arguments = [self.mirror(caller)?, self.string(name)?, self.string(descriptor)?].map(Into::into);
        let link = format!("(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)L{SITE};");
        let site = self.linking(true, |vm| vm.call_named(SITE, "link", &link, &arguments))?;

        let ((parameters, result), mut writer) = (split(descriptor)?, Writer::new(format!("{SITE}$Call")));
        writer.class.field(STATIC, "site", OBJECT);
        let (mut code, mut local) = (format!("getstatic {} site {OBJECT} | aload_0 |", writer.name), 1);
        for index in 0..ARGUMENTS {
            code += &match parameters.get(index) {
                None => "aconst_null | lconst_0 |".into(),
                Some(kind) if is_primitive(kind) => {
                    format!("aconst_null | {}load {local} | {} |", prefix(kind), to_bits(kind))
                }
                Some(_) => format!("aload {local} | lconst_0 |"),
            };
            local += parameters.get(index).map_or(0, |kind| slots(kind));
        }
        let (access, returned) = if is_primitive(result) { ("forNumber", "J") } else { ("forReference", OBJECT) };
        let pairs = format!("{OBJECT}J").repeat(ARGUMENTS);
        code += &format!("invokestatic {SITE} {access} (L{SITE};{OBJECT}{pairs}){returned} |");
        let own = format!("({OBJECT}{}", &descriptor[1..]);
        writer.method(STATIC, TARGET, &own, &format!("{code} {} | {}return", from_bits(result), prefix(result)))?;

        let generated = self.load(SITE).and_then(|host| self.generate(host, writer.class.class))?;
        self.classes[generated].lives_with.set(self.classes[caller].lives_with.get());
        self.classes[generated].statics.borrow_mut()[0] = site;
        let target = self.require_method(generated, TARGET, &own)?;
        Ok(self.call_sites.entry(key).or_insert(target).clone())
    }
}
