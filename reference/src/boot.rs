//! Starts `java.base` without the module system, in place of `System.initPhase1` to 3.

use crate::{Result, Value, Vm, malformed};

const PROPERTIES: &str = "java.class.path= java.home=/ java.io.tmpdir=/tmp user.home=/ user.dir=/ user.name=cezve \
    user.language=en user.country=US os.name=Cezve os.arch=cezve os.version=1 file.separator=/ path.separator=: \
    line.separator=\n file.encoding=UTF-8 native.encoding=UTF-8 sun.jnu.encoding=UTF-8 stdin.encoding=UTF-8 \
    stdout.encoding=UTF-8 stderr.encoding=UTF-8 java.vm.name=Cezve java.vm.vendor=Cezve java.vm.version=1 \
    java.vm.specification.version=25 sun.arch.data.model=32 sun.cpu.endian=little";
const SYSTEM: &str = "java/lang/System";
const VM: &str = "jdk/internal/misc/VM";
const RUNNABLE: i32 = 5;
const MAX_PRIORITY: i32 = 10;
const BOOTED: i32 = 4;

impl Vm<'_> {
    /// Initialises a class, and then replaces one of its statics, or only reads it.
    pub(crate) fn exchange_static(&mut self, class: &str, name: &str, value: Option<Value>) -> Result<Value> {
        let id = self.load(class)?;
        self.pinning(value.as_slice(), |vm| vm.initialise(id))?;
        let field = self.classes[id].fields.iter().find(|field| field.name == name);
        let slot = field.ok_or_else(|| malformed(format!("{class} has no field {name}")))?.slot;
        let variable = &mut self.classes[id].statics.borrow_mut()[slot];
        Ok(std::mem::replace(variable, value.unwrap_or(*variable)))
    }

    fn set_static(&mut self, class: &str, name: &str, value: impl Into<Value>) -> Result {
        self.exchange_static(class, name, Some(value.into())).map(drop)
    }

    fn start_main_thread(&mut self) -> Result {
        let (system, name) = (self.construct("java/lang/ThreadGroup", "()V", &[])?, self.interned_string("main")?);
        let arguments = [system.into(), name.into(), MAX_PRIORITY.into(), false.into()];
        let group =
            self.construct("java/lang/ThreadGroup", "(Ljava/lang/ThreadGroup;Ljava/lang/String;IZ)V", &arguments)?;
        let class = self.load("java/lang/Thread")?;
        // The constructor asks for the current thread.
        let thread = self.blank_instance(class);
        self.thread = Some(thread);
        let descriptor = "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V";
        self.call_named("java/lang/Thread", "<init>", descriptor, &[thread.into(), group.into(), name.into()])?;
        self.set_field_named(thread, "eetop", 1_i64)?;
        let holder = self.field_named(thread, "holder")?.to()?;
        self.non_null(holder).and_then(|holder| self.set_field_named(holder, "threadStatus", RUNNABLE))
    }

    fn set_properties(&mut self) -> Result {
        let map = self.construct("java/util/HashMap", "()V", &[])?.into();
        self.pinning(&[map], |vm| {
            for (key, value) in PROPERTIES.split(' ').filter_map(|pair| pair.split_once('=')) {
                let arguments = [map, vm.interned_string(key)?.into(), vm.interned_string(value)?.into()];
                vm.call_named(
                    "java/util/HashMap",
                    "put",
                    "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;",
                    &arguments,
                )?;
            }
            vm.call_named("java/lang/VersionProps", "init", "(Ljava/util/Map;)V", &[map])?;
            vm.call_named(VM, "saveProperties", "(Ljava/util/Map;)V", &[map])?;
            let properties =
                vm.call_named(SYSTEM, "createProperties", "(Ljava/util/Map;)Ljava/util/Properties;", &[map])?;
            vm.set_static(SYSTEM, "props", properties)
        })?;
        self.interned_string("\n").and_then(|newline| self.set_static(SYSTEM, "lineSeparator", newline))
    }

    fn open_stream(&mut self, name: &str) -> Result<Value> {
        let descriptor = self.exchange_static("java/io/FileDescriptor", name, None)?;
        let class = if name == "in" { "java/io/FileInputStream" } else { "java/io/FileOutputStream" };
        let file = self.construct(class, "(Ljava/io/FileDescriptor;)V", &[descriptor])?.into();
        let stream = if name == "in" {
            self.construct("java/io/BufferedInputStream", "(Ljava/io/InputStream;)V", &[file])?.into()
        } else {
            let arguments = [file, self.interned_string("UTF-8")?.into()];
            self.call_named(
                SYSTEM,
                "newPrintStream",
                "(Ljava/io/OutputStream;Ljava/lang/String;)Ljava/io/PrintStream;",
                &arguments,
            )?
        };
        self.set_static(SYSTEM, name, stream).map(|()| stream)
    }

    pub(crate) fn boot(&mut self) -> Result {
        for name in ["java/lang/String", "java/lang/Class"] {
            self.load(name).and_then(|class| self.initialise(class))?;
        }
        self.set_static("jdk/internal/misc/UnsafeConstants", "ADDRESS_SIZE0", 4)?;
        self.set_static("jdk/internal/misc/UnsafeConstants", "PAGE_SIZE", 4096)?;
        self.call_named(SYSTEM, "setJavaLangAccess", "()V", &[])?;
        self.start_main_thread()?;
        self.set_properties()?;
        self.open_stream("in").and_then(|stream| self.set_static(SYSTEM, "initialIn", stream))?;
        self.open_stream("out")?;
        self.open_stream("err").and_then(|stream| self.set_static(SYSTEM, "initialErr", stream))?;
        self.call_named(VM, "initLevel", "(I)V", &[BOOTED.into()])?;
        for (key, value) in &self.options.properties {
            let arguments = [self.string(key)?.into(), self.string(value)?.into()];
            self.call_named(
                SYSTEM,
                "setProperty",
                "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;",
                &arguments,
            )?;
        }
        Ok(())
    }
}
