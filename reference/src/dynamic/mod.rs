//! `invokedynamic`. The bootstrap methods that javac uses are recognised by name, and all but concatenation get a
//! hidden class, written in the assembler's text.

mod concatenation;
mod conversion;
mod handles;
mod lambda;
mod polymorphic;
mod record;
mod switch;

use crate::{Abrupt, ClassId, Halt, Method, Reference, Result, Value, Vm, malformed};
use cezve_classfile::assembler::Assembler;
use cezve_classfile::attributes::shorts;
use cezve_classfile::descriptor::{Signature, split};
use cezve_classfile::{ClassFile, Constant, MemberReference, access};
use std::rc::Rc;

/// The static method that a call site is linked to.
const TARGET: &str = "target";
const MAX_STACK: u16 = 300;
const LAMBDAS: &str = "java.lang.invoke.LambdaMetafactory";
const SWITCHES: &str = "java.lang.runtime.SwitchBootstraps";
const RECORDS: &str = "java.lang.runtime.ObjectMethods";

/// A dynamic call site or constant (4.4.10), with its row of BootstrapMethods.
struct Bootstrap {
    factory: String,
    method: String,
    /// Constant indices.
    arguments: Vec<u16>,
    name: String,
    descriptor: String,
}

fn handle(file: &ClassFile, index: u16) -> Result<(u8, u16, MemberReference<'_>)> {
    let &Constant::MethodHandle(kind, target) = file.constant(index) else {
        return Err(malformed("not a method handle"));
    };
    Ok((kind, target, file.member_reference(target)?))
}

/// The text of a string, class or method type.
fn text_of(file: &ClassFile, index: u16) -> Result<String> {
    match file.constant(index) {
        Constant::String(text) | Constant::Class(text) | Constant::MethodType(text) => Ok(file.text(*text)?.into()),
        _ => Err(malformed("a static argument has no text")),
    }
}

impl Bootstrap {
    fn read(file: &ClassFile, index: u16) -> Result<Bootstrap> {
        let read = || {
            let &(Constant::InvokeDynamic(number, site) | Constant::Dynamic(number, site)) = file.constant(index)
            else {
                return None;
            };
            let &Constant::NameAndType(name, descriptor) = file.constant(site) else { return None };
            let table = shorts(file.attribute(&file.attributes, "BootstrapMethods")?);
            let row = (0..number).try_fold(table.get(1..)?, |rows, _| rows.get(2 + usize::from(*rows.get(1)?)..))?;
            let (_, _, target) = handle(file, *row.first()?).ok()?;
            Some(Bootstrap {
                factory: target.class.replace('/', "."),
                method: target.name.into(),
                arguments: row.get(2..2 + usize::from(*row.get(1)?))?.to_vec(),
                name: file.text(name).ok()?.into(),
                descriptor: file.text(descriptor).ok()?.into(),
            })
        };
        read().ok_or_else(|| malformed("a damaged call site"))
    }

    fn argument(&self, index: usize) -> Result<u16> {
        self.arguments.get(index).copied().ok_or_else(|| malformed("a static argument is missing"))
    }
}

/// A hidden class in the making.
struct Writer {
    name: String,
    class: Assembler,
}

impl Writer {
    fn new(name: String) -> Writer {
        let mut writer = Writer { class: Assembler::new(&name, "java/lang/Object"), name };
        writer.class.class.major_version = 52;
        writer.class.class.access = access::FINAL | access::SYNTHETIC;
        writer
    }

    /// Its only locals are its arguments.
    fn method(&mut self, access: u16, name: &str, descriptor: &str, code: &str) -> Result {
        let locals = Signature::parse(descriptor, (access & access::STATIC) != 0)?.argument_slots() as u16;
        self.class.method(access, name, descriptor, [MAX_STACK, locals], code).map_err(malformed)
    }

    /// An instruction that pushes a string, which may hold anything.
    fn push(&mut self, text: Constant) -> String {
        let text = self.class.constant(text);
        format!("ldc_w #{}", self.class.constant(Constant::String(text)))
    }
}

/// An instruction that is linked on its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site {
    pub class: ClassId,
    method: *const Method,
    offset: usize,
}

impl Vm<'_> {
    fn current_site(&mut self) -> Site {
        let frame = self.frame();
        Site { class: frame.method.class, method: Rc::as_ptr(&frame.method), offset: frame.pc }
    }

    /// The method that the current instruction's call site runs; nothing if it has been carried out here.
    pub(crate) fn link_call_site(&mut self, class: ClassId, index: u16) -> Result<Option<Rc<Method>>> {
        let key = self.current_site();
        if let Some(known) = self.call_sites.get(&key) {
            return Ok(Some(known.clone()));
        }
        let host = self.classes[class].clone();
        let file = host.file.as_ref().ok_or_else(|| malformed("no class file"))?;
        let site = Bootstrap::read(file, index)?;
        if site.factory == "java.lang.invoke.StringConcatFactory" {
            self.check_concatenation(class, &site)?;
            return self.concatenate(class, &site).map(|()| None);
        }
        if ![LAMBDAS, SWITCHES, RECORDS].contains(&&*site.factory) {
            return self.link_with_bootstrap(class, index).map(Some);
        }
        // The generated class has access to everything, so the site's own class must have it to what that will use.
        for &argument in site.arguments.iter().filter(|_| !host.is_trusted.get()) {
            if let &Constant::MethodHandle(_, target) = file.constant(argument) {
                self.resolve(class, target)?;
            }
        }
        let generated = match self.write_class(class, file, &site, index) {
            Err(Abrupt::Throw(error)) if !self.is_about_soundness(error)? => return Err(Abrupt::Throw(error)),
            Err(Abrupt::Throw(_) | Abrupt::Halt(Halt::Malformed(_))) => {
                let message = format!("a call site in {} has unsound arguments", host.java_name());
                return Err(self.throw("java/lang/BootstrapMethodError", message));
            }
            other => other?,
        };
        self.initialise(generated)?;
        let target = self.require_method(generated, TARGET, &site.descriptor)?;
        // If another thread has linked it meanwhile, that stands.
        Ok(Some(self.call_sites.entry(key).or_insert(target).clone()))
    }

    fn is_about_soundness(&mut self, error: Reference) -> Result<bool> {
        let kinds = ["VerifyError", "ClassFormatError", "IncompatibleClassChangeError"];
        kinds
            .iter()
            .try_fold(false, |is_any, kind| Ok(is_any || self.is_instance_of(error, &format!("java/lang/{kind}"))?))
    }

    fn check_concatenation(&mut self, class: ClassId, site: &Bootstrap) -> Result {
        const MOST_SLOTS: u32 = 200;
        let result = split(&site.descriptor)?.1;
        let returns_string = result == "Ljava/lang/String;"
            || (!conversion::is_primitive(result) && {
                let wanted = self.load_with(self.classes[class].loader, conversion::class_name(result))?;
                self.load("java/lang/String").map(|string| self.classes.is_assignable(string, wanted))?
            });
        if returns_string && Signature::parse(&site.descriptor, true)?.argument_slots() <= MOST_SLOTS {
            return Ok(());
        }
        let message =
            format!("a concatenation in {} can't have the type {}", self.classes[class].java_name(), site.descriptor);
        Err(self.throw("java/lang/BootstrapMethodError", message))
    }

    fn write_class(&mut self, class: ClassId, file: &ClassFile, site: &Bootstrap, index: u16) -> Result<ClassId> {
        let host = self.classes[class].clone();
        let mut writer = Writer::new(format!("{}$$Lambda${index}", host.name));
        match site.factory.as_str() {
            LAMBDAS => lambda::write(&mut writer, file, site, index)?,
            SWITCHES => switch::write(&mut writer, file, site)?,
            _ => {
                let mirror: Value = self.resolve_value(class, site.argument(0)?)?;
                let simple_name = self
                    .linking(true, |vm| {
                        vm.call_named("java/lang/Class", "getSimpleName", "()Ljava/lang/String;", &[mirror])
                    })?
                    .to()?;
                let simple_name = self.non_null(simple_name).and_then(|name| self.text(name))?;
                record::write(&mut writer, file, site, &simple_name)?;
            }
        }
        self.generate(class, writer.class.class)
    }

    /// 5.4.3.5 and 5.4.3.6, as the support library has them.
    pub(crate) fn resolve_dynamic(&mut self, class: ClassId, index: u16) -> Result<Value> {
        let file = self.file_of(class)?;
        let kind = match file.constant(index) {
            Constant::Dynamic(..) => Bootstrap::read(file, index)?.descriptor,
            _ => conversion::OBJECT.into(),
        };
        let (name, result) =
            if conversion::is_primitive(&kind) { ("number", "J") } else { ("reference", conversion::OBJECT) };
        let arguments = [self.mirror(class)?.into(), i32::from(index).into()];
        let descriptor = format!("(Ljava/lang/Class;I){result}");
        let value = self.call_named("cezve/library/handles/DynamicConstants", name, &descriptor, &arguments)?;
        Ok(value.bits().map_or(value, |bits| Value::from_bits(bits, kind.as_bytes()[0])))
    }
}
