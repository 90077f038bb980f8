//! Creation and loading (5.3), and preparation (5.4.2).

use crate::class::State;
use crate::natives::is_replaced;
use crate::{Class, ClassId, Field, Method, Options, Reference, Result, Value, Vm, malformed};
use cezve_classfile::attributes::shorts;
use cezve_classfile::descriptor::{Signature, split};
use cezve_classfile::{ClassFile, FormatError, StoredClass, VERSIONS, access};
use std::rc::Rc;

/// In the order of `newarray`'s operand.
pub const PRIMITIVES: [(u8, &str); 9] = [
    (b'Z', "boolean"),
    (b'C', "char"),
    (b'F', "float"),
    (b'D', "double"),
    (b'B', "byte"),
    (b'S', "short"),
    (b'I', "int"),
    (b'J', "long"),
    (b'V', "void"),
];
const WITHOUT_FILE: u16 = access::PUBLIC | access::FINAL | access::ABSTRACT;

impl Vm<'_> {
    pub(crate) fn file_of(&self, class: ClassId) -> Result<&ClassFile> {
        self.classes[class].file.as_ref().ok_or_else(|| malformed("no class file"))
    }

    pub(crate) fn register(&mut self, key: &str, class: Class) -> ClassId {
        let id = self.classes.add(class);
        self.classes.by_name.insert(key.into(), id);
        id
    }

    pub(crate) fn primitive(&mut self, letter: u8) -> Option<ClassId> {
        let name = PRIMITIVES.iter().find(|primitive| primitive.0 == letter)?.1;
        // No class's name has a semicolon, so `int` the class and `int` the type stay apart.
        let key = format!("{name};");
        self.classes.by_name.get(&key).copied().or_else(|| {
            let (module, state) = (Some("java.base".into()), State::Initialised.into());
            let class = Class {
                name: name.into(),
                module,
                access: WITHOUT_FILE,
                primitive: Some(letter),
                state,
                ..Class::default()
            };
            Some(self.register(&key, class))
        })
    }

    /// 5.3.3.
    pub(crate) fn array_class(&mut self, component: ClassId) -> Result<ClassId> {
        let element = self.classes[component].clone();
        if let Some(known) = element.array.get() {
            return Ok(known);
        }
        let name = match (element.primitive, element.component) {
            (Some(letter), _) => format!("[{}", char::from(letter)),
            (_, Some(_)) => format!("[{}", element.name),
            _ => format!("[L{};", element.name),
        };
        let interfaces = vec![self.load("java/lang/Cloneable")?, self.load("java/io/Serializable")?];
        let class = Class {
            name,
            loader: element.loader,
            module: element.module.clone(),
            access: WITHOUT_FILE,
            superclass: Some(self.load("java/lang/Object")?),
            superinterfaces: interfaces.clone(),
            interfaces,
            component: Some(component),
            state: State::Initialised.into(),
            ..Class::default()
        };
        let array = self.classes.add(class);
        element.array.set(Some(array));
        Ok(array)
    }

    pub(crate) fn load(&mut self, name: &str) -> Result<ClassId> {
        if let Some(class) = self.find(name, false)? {
            return Ok(class);
        }
        let cause = self.construct_with_message("java/lang/ClassNotFoundException", name.replace('/', "."))?;
        let error =
            self.pinning(&[cause.into()], |vm| vm.construct_with_message("java/lang/NoClassDefFoundError", name))?;
        self.set_field_named(error, "cause", cause)?;
        Err(crate::Abrupt::Throw(error))
    }

    /// The class of a name in the JDK or on the class path, unless there is none.
    pub(crate) fn find(&mut self, name: &str, only_in_jdk: bool) -> Result<Option<ClassId>> {
        if let Some(&known) = self.classes.by_name.get(name) {
            return Ok(Some(known).filter(|&class| !only_in_jdk || self.classes[class].module.is_some()));
        }
        if let Some(descriptor) = name.strip_prefix('[') {
            let component = match descriptor.as_bytes() {
                [b'L', _, .., b';'] => self.find(&descriptor[1..descriptor.len() - 1], only_in_jdk)?,
                [b'[', ..] => self.find(descriptor, only_in_jdk)?,
                [letter] if *letter != b'V' => self.primitive(*letter),
                _ => None,
            };
            return component.map(|component| self.array_class(component)).transpose();
        }
        if self.classes.loading.iter().any(|loading| loading == name) {
            return Err(self.throw("java/lang/ClassCircularityError", name));
        }
        if !only_in_jdk && self.classes.forbidden.iter().any(|forbidden| forbidden == name) {
            let message = format!(
                "loader constraint violation: loader 'app' wants to load class {}. A different class with the same \
                 name was previously loaded by a loader that it must agree with",
                name.replace('/', ".")
            );
            return Err(self.throw("java/lang/LinkageError", message));
        }
        let found = self.environment.borrow_mut().find_class(name)?;
        let Some(StoredClass { bytes, module }) = found.filter(|class| !only_in_jdk || class.module.is_some()) else {
            return Ok(None);
        };
        self.totals.classes_loaded += 1;
        let file = self.parse(name, &bytes, true)?;
        self.classes.loading.push(name.into());
        let class = self.derive(file, module, None);
        self.classes.loading.pop();
        Ok(Some(self.register(name, class?)))
    }

    pub(crate) fn parse(&mut self, name: &str, bytes: &[u8], must_have_name: bool) -> Result<ClassFile> {
        match ClassFile::parse(bytes).and_then(|file| Ok((file.name()?.into_owned(), file))) {
            Ok((own, file)) if own == name || !must_have_name => Ok(file),
            Ok((own, _)) => Err(self.throw("java/lang/NoClassDefFoundError", format!("{name} (wrong name: {own})"))),
            Err(FormatError::Version(major)) => {
                let (oldest, newest) = VERSIONS.into_inner();
                let message = format!(
                    "{name} has class file version {major}.0, but Cezve runs versions {oldest} to {newest}. Compile it with --release {}",
                    newest - oldest + 1
                );
                Err(self.throw("java/lang/UnsupportedClassVersionError", message))
            }
            Err(FormatError::Truncated) => Err(self.throw("java/lang/ClassFormatError", "Truncated class file")),
            Err(FormatError::Magic(magic)) => Err(self
                .throw("java/lang/ClassFormatError", format!("Incompatible magic value {magic} in class file {name}"))),
            Err(other) => Err(self.throw("java/lang/ClassFormatError", other)),
        }
    }

    /// 5.3.5.
    pub(crate) fn derive(
        &mut self,
        file: ClassFile,
        module: Option<String>,
        loader: Option<Reference>,
    ) -> Result<Class> {
        let mut class = Class { name: file.name()?.into(), module, loader, access: file.access, ..Class::default() };
        if class.name != "java/lang/Object" {
            let id = self.load_with(loader, &file.class_name(file.super_class)?)?;
            let parent = self.classes[id].clone();
            if parent.access & (access::INTERFACE | access::FINAL) != 0 {
                let kind = if parent.is_interface() { "interface" } else { "final class" };
                return Err(self.incompatible(format!(
                    "class {} cannot inherit from {kind} {}",
                    class.java_name(),
                    parent.java_name()
                )));
            }
            class.superclass = Some(id);
            class.superinterfaces = parent.superinterfaces.clone();
            class.instance_fields = parent.instance_fields.clone();
        }
        for &index in &file.interfaces {
            let id = self.load_with(loader, &file.class_name(index)?)?;
            if !self.classes[id].is_interface() {
                let (own, other) = (class.java_name(), self.classes[id].java_name());
                return Err(
                    self.incompatible(format!("class {own} cannot implement {other}, because it is not an interface"))
                );
            }
            class.interfaces.push(id);
            for inherited in self.classes[id].superinterfaces.iter().chain([&id]) {
                if !class.superinterfaces.contains(inherited) {
                    class.superinterfaces.push(*inherited);
                }
            }
        }
        prepare(&mut class, ClassId(self.classes.all.len()), &file, self.options)?;
        class.file = Some(file);
        Ok(class)
    }
}

/// Makes the members of the class that will have an identifier.
fn prepare(class: &mut Class, id: ClassId, file: &ClassFile, options: &Options) -> Result {
    for member in &file.fields {
        let is_static = member.access & access::STATIC != 0;
        let field = Rc::new(Field {
            class: id,
            name: file.text(member.name)?.into(),
            descriptor: file.text(member.descriptor)?.into(),
            access: member.access,
            slot: if is_static { class.statics.get_mut().len() } else { class.instance_fields.len() },
            constant: file.attribute(&member.attributes, "ConstantValue").and_then(|index| shorts(index).pop()),
        });
        if is_static {
            class.statics.get_mut().push(Value::zero(field.letter()));
        } else {
            class.instance_fields.push(field.clone());
        }
        class.fields.push(field);
    }
    let substitutes = options.substitutes.iter().map(|pair| &pair.0).enumerate();
    let substitutes: Vec<_> =
        substitutes.filter(|(_, target)| target[0] == class.name && class.module.is_some()).collect();
    for member in &file.methods {
        let (name, descriptor) = (file.text(member.name)?.into_owned(), file.text(member.descriptor)?.into_owned());
        class.methods.push(Rc::new(Method {
            class: id,
            access: member.access,
            code: file.code(member)?.unwrap_or_default(),
            argument_slots: Signature::parse(&descriptor, member.access & access::STATIC != 0)?.argument_slots()
                as usize,
            result: split(&descriptor)?.1.as_bytes()[0],
            is_native: member.access & access::NATIVE != 0 || is_replaced(&class.name, &name, &descriptor),
            substitute: (substitutes.iter().find(|(_, target)| target[1] == name && target[2] == descriptor))
                .map(|&(which, _)| (which, Default::default())),
            selected: Default::default(),
            name,
            descriptor,
        }));
    }
    *class.resolved.get_mut() = vec![None; file.constants.len()];
    Ok(())
}
