//! Creation and loading (5.3).

use crate::class::State;
use crate::format::{self, Refusal};
use crate::preparation::prepare;
use crate::weak::Strength;
use crate::{Class, ClassId, Result, Vm, malformed};
use cezve_classfile::{ClassFile, FormatError, MAX_HIERARCHY_DEPTH, PREVIEW_VERSION, StoredClass, VERSIONS, access};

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
            lives_with: element.lives_with.clone(),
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
        let file = self.parse(name, &bytes, true, module.is_some())?;
        self.require_depth(name, self.classes.loading.len() as u32)?;
        self.classes.loading.push(name.into());
        let class = self.derive(file, Class { is_trusted: module.is_some().into(), module, ..Class::default() });
        self.classes.loading.pop();
        Ok(Some(self.register(name, class?)))
    }

    pub(crate) fn parse(
        &mut self,
        name: &str,
        bytes: &[u8],
        must_have_name: bool,
        is_trusted: bool,
    ) -> Result<ClassFile> {
        let file = ClassFile::parse(bytes).map_err(|error| self.unparsed(name, error))?;
        if !is_trusted && !self.takes_preview && (file.major_version, file.minor_version) == PREVIEW_VERSION {
            let (major, minor) = PREVIEW_VERSION;
            let message = format!(
                "{name} uses preview features (class file version {major}.{minor}). \
                 Run it with --enable-preview, which takes those of version {major}"
            );
            return Err(self.throw("java/lang/UnsupportedClassVersionError", message));
        }
        if !is_trusted {
            self.check_format(&file)?;
        }
        match file.name()? {
            own if own == name || !must_have_name => Ok(file),
            own => Err(self.throw("java/lang/NoClassDefFoundError", format!("{name} (wrong name: {own})"))),
        }
    }

    fn unparsed(&mut self, name: &str, error: FormatError) -> crate::Abrupt {
        let message = match error {
            FormatError::Version(major, minor) => {
                let (oldest, newest) = VERSIONS.into_inner();
                let message = format!(
                    "{name} has class file version {major}.{minor}, but Cezve runs versions {oldest} to {newest}. \
                     Compile it with --release {}",
                    newest - oldest + 1
                );
                return self.throw("java/lang/UnsupportedClassVersionError", message);
            }
            FormatError::Truncated => format!("Truncated class file {name}"),
            FormatError::Magic(magic) => format!("Incompatible magic value {magic} in class file {name}"),
            FormatError::Tag(tag) => format!("Unknown constant tag {tag} in class file {name}"),
            other => format!("{other} in class file {name}"),
        };
        self.throw("java/lang/ClassFormatError", message)
    }

    pub(crate) fn check_format(&mut self, file: &ClassFile) -> Result {
        let name = file.name().unwrap_or_default();
        format::check(file).map_err(|refusal| match refusal {
            Refusal::Malformed(reason) => {
                self.throw("java/lang/ClassFormatError", format!("{reason} in class file {name}"))
            }
            Refusal::NotAClass => {
                self.throw("java/lang/NoClassDefFoundError", format!("{name} is not a class because ACC_MODULE is set"))
            }
        })
    }

    fn require_depth(&mut self, name: &str, depth: u32) -> Result {
        let message =
            || format!("{} is in a chain of more than {MAX_HIERARCHY_DEPTH} supertypes", name.replace('/', "."));
        if depth > MAX_HIERARCHY_DEPTH { Err(self.throw("java/lang/LinkageError", message())) } else { Ok(()) }
    }

    fn load_supertype(&mut self, class: &mut Class, name: &str) -> Result<ClassId> {
        let id = self.load_with(class.loader, name)?;
        let parent = self.classes[id].clone();
        class.depth = class.depth.max(parent.depth + 1);
        if !class.is_trusted.get() {
            self.check_class_access(class, id)?;
            self.require_depth(&class.name, class.depth)?;
            self.check_permitted(class, &parent)?;
        }
        Ok(id)
    }

    /// 5.3.5. `origin` has what the file doesn't say.
    pub(crate) fn derive(&mut self, file: ClassFile, origin: Class) -> Result<Class> {
        let mut class = Class { name: file.name()?.into(), access: file.access, ..origin };
        class.needs_verifying.set(!class.is_trusted.get());
        if !class.is_trusted.get() && class.name.starts_with("java/") {
            let message = format!("Prohibited package name for {}", class.java_name());
            return Err(self.throw("java/lang/SecurityException", message));
        }
        if class.name != "java/lang/Object" {
            let id = self.load_supertype(&mut class, &file.class_name(file.super_class)?)?;
            let parent = self.classes[id].clone();
            if (parent.access & (access::INTERFACE | access::FINAL)) != 0 {
                let kind = if parent.is_interface() { "interface" } else { "final class" };
                return Err(self.incompatible(format!(
                    "class {} cannot inherit from {kind} {}",
                    class.java_name(),
                    parent.java_name()
                )));
            }
            class.superclass = Some(id);
            class.strength = Strength::of(&class, parent.strength);
            class.superinterfaces = parent.superinterfaces.clone();
            class.instance_fields = parent.instance_fields.clone();
        }
        for &index in &file.interfaces {
            let id = self.load_supertype(&mut class, &file.class_name(index)?)?;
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
        if !class.is_trusted.get() {
            self.check_overriding(&class)?;
        }
        class.file = Some(file);
        Ok(class)
    }
}
