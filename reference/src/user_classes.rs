//! Classes that come as bytes from the program or the VM. The support library has their loaders' namespaces.

use crate::{Class, ClassId, Reference, Result, Vm};
use cezve_classfile::ClassFile;

impl Vm<'_> {
    /// 5.3.2: what a name means to a class with a loader of the program's own, or else with none.
    pub(crate) fn load_with(&mut self, loader: Option<Reference>, name: &str) -> Result<ClassId> {
        match (loader, name.strip_prefix('[')) {
            (_, Some(inner)) if inner.starts_with('[') => {
                self.load_with(loader, inner).and_then(|class| self.array_class(class))
            }
            (_, Some(inner)) if let Some(element) = inner.strip_prefix('L').and_then(|rest| rest.strip_suffix(';')) => {
                self.load_with(loader, element).and_then(|class| self.array_class(class))
            }
            (Some(loader), None) => {
                let arguments = [loader.into(), self.string(&name.replace('/', "."))?.into()];
                let descriptor = "(Ljava/lang/ClassLoader;Ljava/lang/String;)Ljava/lang/Class;";
                let mirror = self.linking(false, |vm| {
                    vm.call_named("cezve/library/loading/Loaders", "resolve", descriptor, &arguments)
                })?;
                self.mirrored(mirror)
            }
            _ => self.load(name),
        }
    }

    /// Runs work that is, or is not, part of linking.
    pub(crate) fn linking<T>(&mut self, is_linking: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.context.is_linking, is_linking);
        let result = work(self);
        self.context.is_linking = before;
        result
    }

    /// 5.3.4: makes two classes' loaders agree on the types in the descriptor of a member that they share.
    pub(crate) fn constrain(&mut self, user: ClassId, owner: ClassId, name: &str, descriptor: &str) -> Result {
        if self.classes[user].loader == self.classes[owner].loader {
            return Ok(());
        }
        let arguments = [self.mirror(user)?, self.mirror(owner)?, self.string(name)?, self.string(descriptor)?];
        let signature = "(Ljava/lang/Class;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)V";
        self.linking(true, |vm| {
            vm.call_named("cezve/library/loading/Constraints", "impose", signature, &arguments.map(Into::into))
        })
        .map(drop)
    }

    /// Defines a class for a call site in another.
    pub(crate) fn generate(&mut self, host: ClassId, file: ClassFile) -> Result<ClassId> {
        let Class { module, loader, is_trusted, .. } = &*self.classes[host];
        let (module, loader, is_trusted) = (module.clone(), *loader, is_trusted.clone());
        if !is_trusted.get() {
            self.check_format(&file)?;
        }
        let origin = Class { module, loader, is_trusted, is_hidden: true, is_generated: true, ..Class::default() };
        let id = self.derive(file, origin).map(|class| self.classes.add(class))?;
        self.classes[id].lives_with.set(self.classes[host].lives_with.get());
        // What a site's arguments say goes into its code, so that is no more sound than they are.
        if self.classes[id].needs_verifying.get() {
            self.verify(id, host)?;
            self.classes[id].needs_verifying.set(false);
            self.classes[id].is_trusted.set(true);
        }
        Ok(id)
    }

    pub(crate) fn define(
        &mut self,
        loader: Option<Reference>,
        name: Option<&str>,
        bytes: &[u8],
        is_hidden: bool,
    ) -> Result<ClassId> {
        let file = self.parse(name.unwrap_or("<Unknown>"), bytes, name.is_some() && !is_hidden, loader.is_none())?;
        let (name, module) = (file.name()?.into_owned(), loader.is_none().then(|| "java.base".into()));
        if file.class_name(file.super_class).is_ok_and(|parent| parent == name) {
            return Err(self.throw("java/lang/ClassCircularityError", name));
        }
        let own_loader = loader.filter(|_| loader != self.classes.app_loader);
        let origin =
            Class { module, loader: own_loader, is_hidden, is_trusted: loader.is_none().into(), ..Class::default() };
        if own_loader.is_some() || is_hidden {
            let class = self.derive(file, origin)?;
            self.classes.defined += 1;
            let id = self.classes.add(Class { serial: self.classes.defined, ..class });
            self.classes[id].lives_with.set(Some(id));
            return Ok(id);
        }
        if self.classes.by_name.contains_key(&name) || self.find(&name, true)?.is_some() {
            let (loader, name) = (if loader.is_some() { "app" } else { "bootstrap" }, name.replace('/', "."));
            let message = format!("loader '{loader}' attempted duplicate class definition for {name}.");
            return Err(self.throw("java/lang/LinkageError", message));
        }
        self.derive(file, origin).map(|class| self.register(&name, class))
    }
}
