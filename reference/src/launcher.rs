//! Start-up (5.2) and exit (5.7).

use crate::{Abrupt, ClassId, Environment, Halt, Method, Options, Reference, Result, Totals, Value, Vm};
use cezve_classfile::access::{ABSTRACT, PRIVATE, STATIC};
use std::rc::Rc;

const FAILURE: i32 = 1;
const FIRST_FREE_THREAD_ID: i64 = 4;

/// Boots the library, and runs a program to its end.
pub fn run(options: &Options, environment: &mut dyn Environment) -> (Halt, Totals) {
    let mut vm = Vm {
        environment,
        options,
        classes: Default::default(),
        heap: Default::default(),
        frames: Vec::new(),
        stack_slots: 0,
        upcalls: 0,
        pinned: Vec::new(),
        interned: Default::default(),
        call_sites: Default::default(),
        thread: None,
        next_thread_id: FIRST_FREE_THREAD_ID,
        slept: 0,
        is_exhausted: false,
        is_booted: false,
        totals: Totals::default(),
    };
    let halt = match vm.boot().and_then(|()| vm.launch()) {
        Ok(status) => Halt::Exit(status),
        Err(Abrupt::Halt(halt)) => halt,
        Err(Abrupt::Throw(exception)) => Halt::Malformed(format!("the library failed with {}", vm.summary(exception))),
    };
    (halt, vm.totals)
}

impl Vm<'_> {
    /// An exception's class and message, read without running Java.
    fn summary(&self, exception: Reference) -> String {
        let message = self.field_named(exception, "detailMessage").and_then(Value::to::<Option<Reference>>);
        let message = message.ok().flatten().and_then(|message| self.text(message).ok());
        [self.classes[self.heap[exception].class].java_name()].into_iter().chain(message).collect::<Vec<_>>().join(": ")
    }

    fn refuse(&mut self, message: String) -> Result<i32> {
        self.environment.write(2, format!("Error: {message}\n").as_bytes())?;
        Ok(FAILURE)
    }

    fn launch(&mut self) -> Result<i32> {
        (self.is_booted, self.totals) = (true, Totals::default());
        let name = self.options.main_class.replace('/', ".");
        let cause = match self.find(&self.options.main_class) {
            Ok(Some(class)) => return self.launch_class(class),
            Ok(None) => format!("java.lang.ClassNotFoundException: {name}"),
            Err(Abrupt::Throw(error)) if self.is_instance_of(error, "java/lang/NoClassDefFoundError")? => {
                self.summary(error)
            }
            Err(Abrupt::Throw(error)) => {
                return self.refuse(format!(
                    "LinkageError occurred while loading main class {name}\n\t{}",
                    self.summary(error)
                ));
            }
            Err(halt) => return Err(halt),
        };
        self.refuse(format!(
            "Could not find or load main class {name}\nCaused by: {cause}\n\
             Give the class's full name, and with -cp the folders or jars that hold its package."
        ))
    }

    /// JLS 12.1.4.
    fn launch_class(&mut self, class: ClassId) -> Result<i32> {
        let usable =
            |name, descriptor| self.look_up_method(class, name, descriptor).filter(|method| !method.is(PRIVATE));
        let constructor = usable("<init>", "()V").filter(|_| self.classes[class].access & ABSTRACT == 0);
        let name = self.classes[class].java_name();
        let outcome = match (usable("main", "([Ljava/lang/String;)V").or_else(|| usable("main", "()V")), constructor) {
            (None, _) => {
                let cure = "please define the main method as:\n   public static void main(String[] args)";
                return self.refuse(format!("Main method not found in class {name}, {cure}"));
            }
            (Some(main), _) if main.is(STATIC) => self.run_main(class, main, None),
            (Some(_), None) => {
                return self.refuse(format!("{name} needs a constructor without parameters, or a static main"));
            }
            (Some(main), constructor) => self.run_main(class, main, constructor),
        };
        self.is_exhausted = true;
        let status = match outcome {
            Ok(()) => 0,
            Err(Abrupt::Throw(uncaught)) => {
                let arguments = [self.thread.into(), uncaught.into()];
                match self.call_named(
                    "java/lang/Thread",
                    "dispatchUncaughtException",
                    "(Ljava/lang/Throwable;)V",
                    &arguments,
                ) {
                    Ok(_) | Err(Abrupt::Throw(_)) => FAILURE,
                    Err(halt) => return Err(halt),
                }
            }
            Err(halt) => return Err(halt),
        };
        self.call_named("java/lang/Shutdown", "shutdown", "()V", &[])?;
        Ok(status)
    }

    fn run_main(&mut self, class: ClassId, main: Rc<Method>, constructor: Option<Rc<Method>>) -> Result {
        self.initialise(class)?;
        let mut arguments = Vec::new();
        if let Some(constructor) = constructor {
            arguments.push(self.new_instance(class)?.into());
            self.pinning(&arguments, |vm| vm.call(constructor, &arguments))?;
        }
        if main.descriptor != "()V" {
            let strings =
                self.options.arguments.iter().map(|text| self.string(text).map(Some)).collect::<Result<_>>()?;
            arguments.push(self.array_of("java/lang/String", strings)?.into());
        }
        self.call(main, &arguments).map(drop)
    }
}
