//! What Cezve doesn't have is an error that names it.

use crate::support::{Folder, compile};

const ATTEMPTS: [(&str, &str); 14] = [
    (
        r#"MethodHandles.lookup().findStatic(Math.class, "abs", MethodType.methodType(int.class, int.class))"#,
        "method handles",
    ),
    (r#"MethodHandles.lookup().unreflect(Object.class.getMethod("toString"))"#, "method handles"),
    (r#"(int) MethodHandles.constant(int.class, 1).invokeExact()"#, "method handles"),
    (r#"{ System.loadLibrary("oven"); return 0; }"#, "JNI libraries, such as oven"),
    (r#"new Socket(InetAddress.getLoopbackAddress(), 1)"#, "sockets"),
    (r#"java.nio.channels.SocketChannel.open()"#, "sockets"),
    (r#"new Inflater()"#, "Inflater"),
    (r#"new GZIPOutputStream(new ByteArrayOutputStream())"#, "Deflater"),
    (r#"String.format(Locale.GERMANY, "%.1f", 0.5)"#, "the locale de_DE"),
    (r#"Month.MAY.getDisplayName(TextStyle.FULL, Locale.FRENCH)"#, "the locale fr"),
    (r#"new SimpleDateFormat("MMM", Locale.UK).format(new java.util.Date())"#, "the locale en_GB"),
    (r#"Runtime.getRuntime().exec(new String[] {"true"})"#, "starting processes"),
    (r#"ModuleLayer.boot()"#, "module layers"),
    (
        r#"{ Field f = sun.misc.Unsafe.class.getDeclaredField("theUnsafe"); f.setAccessible(true);
             return ((sun.misc.Unsafe) f.get(null)).getInt(0L); }"#,
        "sun.misc.Unsafe",
    ),
];

#[test]
fn each_missing_feature_is_named() {
    let attempts: String = ATTEMPTS.iter().map(|(code, _)| format!("attempt(() -> {code});")).collect();
    let source = format!(
        "interface Action {{ Object call() throws Throwable; }}
        void attempt(Action action) {{
            try {{
                IO.println(\"gave \" + action.call());
            }} catch (Throwable e) {{
                while (e.getCause() != null) e = e.getCause();
                IO.println(e.getMessage());
            }}
        }}
        void main() {{ {attempts} }}"
    );
    let folder = Folder::new();
    folder.write_classes(&compile(&source));
    for engine in ["model", "reference"] {
        let output = folder.cezve(&format!("run --engine {engine} Main")).out;
        assert_eq!(output.lines().count(), ATTEMPTS.len(), "{output}");
        for (line, (code, name)) in output.lines().zip(ATTEMPTS) {
            assert!(line.contains("Cezve does not support") && line.contains(name), "{code}: {line}");
        }
    }
}

#[test]
fn a_default_locale_without_data_is_not_ignored() {
    let folder = Folder::new();
    folder.write_classes(&compile(r#"void main() { System.out.printf("%.1f", 0.5); }"#));
    let outcome = folder.cezve("run -Duser.language=de -Duser.country=DE Main");
    assert!(outcome.status == 1 && outcome.err.contains("the locale de_DE"), "{outcome:?}");
}
