//! The Rust API for calls into Java and native methods.

use crate::support::{MACHINE, compile};
use cezve::{CallError, Console, Embedded, EngineKind, JavaException, Program, Value};
use rayon::prelude::*;
use std::cell::RefCell;
use std::sync::LazyLock;

static PROGRAM: LazyLock<Program> = LazyLock::new(|| {
    compile(
        r#"package demo;
        public class Main {
            static int total;
            static native double sense(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t);
            synchronized native String[] fill(int[] numbers, byte[][] rows);
            static native void unbound();
            static int add(int amount) { return total += amount; }
            static Object echo(Object value) { return value; }
            private static long[] lengths(String[] texts) {
                return java.util.Arrays.stream(texts).mapToLong(text -> text == null ? -1 : text.length()).toArray();
            }
            static double probe() { return sense(true, (byte) -1, '€', (short) -2, -3, 1L << 40, 0.5f, -0.25, "é"); }
            static String filled() {
                int[] numbers = {1, 2};
                byte[][] rows = {{3}};
                byte[] row = rows[0];
                String[] names = new Main().fill(numbers, rows);
                return names[0] + names[1] + numbers[1] + row[0];
            }
            static String guarded() {
                try { return "" + probe(); } catch (IllegalStateException e) { return "caught " + e.getMessage(); }
            }
            static void callUnbound() { unbound(); }
            static int spin(int turns) { int sum = 0; while (turns-- != 0) sum += turns; return sum; }
            static void quit() { System.exit(7); }
        }"#,
    )
});
const SENSE: &str = "(ZBCSIJFDLjava/lang/String;)D";

fn start(engine: EngineKind) -> Embedded<'static> {
    Embedded::new(&MACHINE, engine, &PROGRAM, Console::silent()).unwrap()
}

fn thrown(outcome: Result<Value, CallError>) -> JavaException {
    match outcome {
        Err(CallError::Thrown(exception)) => exception,
        other => panic!("{other:?}"),
    }
}

#[test]
fn values_go_in_and_come_out() {
    let mut java = start(EngineKind::Model);
    let values = [
        true.into(),
        (-1_i8).into(),
        0xffff_u16.into(),
        (-2_i16).into(),
        i64::MIN.into(),
        (-1.5_f32).into(),
        "é 🙂".into(),
        Value::Null,
        vec![true, false].into(),
        vec![0.1_f64; 3000].into(),
        Value::Objects(vec![vec![-1_i16].into(), Value::Null, 5.into()]),
    ];
    for value in values {
        let echoed =
            java.call("demo.Main", "echo", "(Ljava/lang/Object;)Ljava/lang/Object;", std::slice::from_ref(&value));
        assert_eq!(echoed.unwrap(), value);
    }
    let texts = Value::Objects(vec!["four".into(), Value::Null]);
    assert_eq!(java.call("demo/Main", "lengths", "([Ljava/lang/String;)[J", &[texts]).unwrap(), vec![4_i64, -1].into());
    assert_eq!(java.call("java.lang.Math", "abs", "(D)D", &[(-2).into()]).unwrap(), Value::Double(2.0));
}

#[test]
fn closures_are_native_methods() {
    let seen = RefCell::new(Vec::new());
    let mut java = Embedded::new(&MACHINE, EngineKind::Model, &PROGRAM, Console::silent()).unwrap();
    java.register("demo.Main", "sense", SENSE, |arguments| {
        seen.replace(arguments.to_vec());
        Ok(1.5.into())
    });
    java.register("demo.Main", "fill", "([I[[B)[Ljava/lang/String;", |arguments| {
        arguments[0] = vec![8, 9].into();
        arguments[1] = Value::Objects(vec![vec![-4_i8].into()]);
        Ok(Value::Objects(vec!["a".into(), "b".into()]))
    });
    assert_eq!(java.call("demo.Main", "probe", "()D", &[]).unwrap(), Value::Double(1.5));
    let expected = "[Boolean(true), Byte(-1), Char(8364), Short(-2), Int(-3), Long(1099511627776), Float(0.5), \
                    Double(-0.25), String(\"é\")]";
    assert_eq!(format!("{:?}", seen.borrow()), expected);
    assert_eq!(java.call("demo.Main", "filled", "()Ljava/lang/String;", &[]).unwrap(), "ab9-4".into());

    java.register("demo.Main", "sense", SENSE, |_| Err(JavaException::new("java.lang.IllegalStateException", "no")));
    assert_eq!(java.call("demo.Main", "guarded", "()Ljava/lang/String;", &[]).unwrap(), "caught no".into());
    let exception = thrown(java.call("demo.Main", "probe", "()D", &[]));
    assert_eq!(exception.to_string(), "java.lang.IllegalStateException: no");
    assert!(exception.trace.contains("at demo.Main.probe(Main.java:12)"), "{}", exception.trace);
}

#[test]
fn a_mistake_is_an_exception_and_the_machine_goes_on() {
    let mut java = start(EngineKind::Model);
    java.register("demo.Main", "sense", SENSE, |_| Ok("text".into()));
    let mistakes = [
        ("demo.Absent", "add", "(I)I", vec![], "ClassNotFoundException: demo.Absent"),
        ("demo.Main", "add", "(J)I", vec![], "NoSuchMethodError: demo.Main.add(J)I"),
        ("demo.Main", "add", "(I)I", vec![], "wrong number of arguments"),
        ("demo.Main", "add", "(I)I", vec![0.5.into()], "argument type mismatch"),
        ("demo.Main", "toString", "()Ljava/lang/String;", vec![], "not a static method"),
        ("demo.Main", "callUnbound", "()V", vec![], "no closure is registered for demo.Main.unbound()V"),
        ("demo.Main", "probe", "()D", vec![], "returned a java.lang.String"),
        ("java.lang.Thread", "currentThread", "()Ljava/lang/Thread;", vec![], "can't be passed to the host"),
    ];
    for ((class, name, descriptor, arguments, words), total) in mistakes.into_iter().zip(1..) {
        let exception = thrown(java.call(class, name, descriptor, &arguments)).to_string();
        assert!(exception.contains(words), "{exception}");
        assert_eq!(java.call("demo.Main", "add", "(I)I", &[1.into()]).unwrap(), Value::Int(total));
    }
    for _ in 0..2 {
        assert!(matches!(java.call("demo.Main", "quit", "()V", &[]), Err(CallError::Exited(7))));
    }
    let mut java = start(EngineKind::Model);
    java.limit_calls_to(20_000_000);
    assert!(matches!(java.call("demo.Main", "spin", "(I)I", &[(-1).into()]), Err(CallError::OutOfCycles)));
    assert!(matches!(java.call("demo.Main", "add", "(I)I", &[1.into()]), Err(CallError::OutOfCycles)));
}

#[test]
fn machines_run_side_by_side_in_equal_cycles() {
    let engines = [EngineKind::Model, EngineKind::Rtl, EngineKind::Model];
    let measure = |&engine: &EngineKind| {
        let mut java = start(engine);
        let mut spin =
            |turns: i32| java.call("demo.Main", "spin", "(I)I", &[turns.into()]).map(|_| java.last_call_cycles());
        let [_, short, long] = [1, 1000, 11_000].map(|turns| spin(turns).unwrap());
        assert!((50_000..150_000).contains(&(long - short)), "{short} {long}");
        (java.call("demo.Main", "add", "(I)I", &[1.into()]).unwrap(), long, java.cycles())
    };
    let results: Vec<_> = engines.par_iter().map(measure).collect();
    assert!(results.iter().all(|result| *result == results[0] && result.0 == Value::Int(1)), "{results:?}");
}
