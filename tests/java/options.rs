//! The options of `java` that people paste.

use crate::support::{Folder, MACHINE, Outcome, compile};

const SHOWS: &str = r#"public class Main {
    public static void main(String[] arguments) {
        System.out.println(System.getProperty("a") + "|" + System.getProperty("b") + "|" + java.util.List.of(arguments));
    }
}"#;

#[test]
fn an_argument_file_is_read_as_java_reads_it() {
    let folder = Folder::new();
    let text = "# a comment\r\n-Da=\"x y\\tz\"'#1' # more\r\n-Db=\"é\\\r\n    joined\" Main 'first one' @not";
    folder.write_classes(&compile(SHOWS)).write("plain", text).write("marked", format!("\u{feff}{text}"));
    let expected = "x y\tz#1|éjoined|[first one, @not, @last]\n";
    Outcome::of(folder.command(MACHINE.jdk.tool("java")).env("LC_ALL", "C.UTF-8").args(["@plain", "@last"]))
        .prints(expected);
    for name in ["plain", "marked"] {
        folder.cezve(&format!("run @{name} @last")).prints(expected);
    }
    folder.cezve("run @absent").fails(2, &["can't read @absent"]);
}

#[test]
fn options_come_from_the_environment_and_tunings_are_passed_over() {
    let folder = Folder::new();
    let line = "run -server -XX:+UseG1GC --add-modules java.sql -Xlog:gc*:stdout -Db=own Main.java";
    let mut command = folder.write("Main.java", SHOWS).cezve_command(line);
    let outcome =
        Outcome::of(command.env("JAVA_TOOL_OPTIONS", "-Da=1 -Xmx2m").env("JDK_JAVA_OPTIONS", "-Da='2 3' -Db=4"));
    outcome.prints("2 3|own|[]\n");
    assert!(
        outcome.err.contains("picked up JAVA_TOOL_OPTIONS") && outcome.err.contains("HotSpot: -server -XX:+UseG1GC\n")
    );
    Outcome::of(command.env("JDK_JAVA_OPTIONS", "-Da='")).fails(2, &["JDK_JAVA_OPTIONS", "quote"]);
    folder.cezve("run --add-exports java.base/sun.nio.ch=ALL-UNNAMED Main").fails(2, &["not support --add-exports"]);
}

#[test]
fn opened_packages_can_be_reflected_on_but_for_their_ways_to_raw_memory() {
    let folder = Folder::new();
    let packages = "java.lang java.util java.nio java.lang.invoke java.util.concurrent jdk.internal.misc".split(' ');
    let options: String = packages.map(|name| format!("--add-opens java.base/{name}=ALL-UNNAMED ")).collect();
    let closed = folder.compile_own("Opened", &[]).runs_like_java("", "Opened");
    let open = folder.runs_like_java("", &format!("{options}Opened"));
    assert!(!closed.contains("works") && open.matches("refused").count() == 1, "{closed}{open}");

    let expected = folder.java(&format!("{options}Opened raw")).out;
    assert!(!expected.contains("refused"), "{expected}");
    folder.cezve(&format!("run {options}Opened raw")).prints(&expected.replace("works", "refused"));

    folder.write("manifest", "Main-Class: Opened\nAdd-Opens: java.base/java.lang java.base/java.util\n");
    Outcome::of(folder.command(MACHINE.jdk.tool("jar")).args(["cfm", "app.jar", "manifest", "."])).prints("");
    folder.cezve("run -jar app.jar").prints(&open);
    folder.cezve("run --add-opens java.lang Opened").fails(2, &["java.lang is not of the form"]);
}

#[test]
fn only_the_variables_that_are_named_are_passed() {
    let folder = Folder::new();
    folder.write_classes(&compile("void main() { IO.println(new TreeMap<>(System.getenv())); }"));
    for start in ["run", "diff"] {
        let mut command = folder.cezve_command(&format!("{start} --env A=1 --env A=b=é --env OWN --env ABSENT Main"));
        Outcome::of(command.env("OWN", "mine").env("OTHER", "secret")).prints("{A=b=é, OWN=mine}\n");
    }
}

#[test]
fn assertions_are_chosen_by_package_and_class() {
    let source = "package a.b; public class Main {
        static class Inner {}
        public static void main(String[] arguments) {
            for (var type : new Class<?>[] {Main.class, Inner.class, java.util.BitSet.class}) IO.println(type.desiredAssertionStatus());
            Main.class.getClassLoader().setClassAssertionStatus(\"Other\", true);
            IO.println(Main.class.desiredAssertionStatus());
        }
    }";
    let folder = Folder::new();
    folder.write_classes(&compile(source));
    for options in
        ["-ea:a...", "-ea -da:a... -ea:a.b.Main$Inner", "-ea:a.b... -da:a... -esa", "-ea:... -ea:java.util..."]
    {
        folder.runs_like_java("", &format!("{options} a.b.Main"));
    }
}

#[test]
fn the_version_is_the_jdks() {
    let [short, long] = ["-version", "--version"].map(|option| Folder::new().cezve(&format!("run {option}")));
    assert!(short.out.is_empty() && short.err.contains(" version \"25") && short.err.contains("\nCezve "), "{short:?}");
    assert!(long.status == 0 && long.out.contains(" 25"), "{long:?}");
}

#[test]
fn preview_features_and_scripts_need_their_options() {
    let folder = Folder::new();
    let source = "void main() { IO.println(((Object) 3) instanceof int whole && whole instanceof byte); }";
    folder.write("Main.java", source).write("my-script", format!("#!/usr/bin/env java\n{source}"));
    folder.cezve("run --enable-preview --source 25 my-script").prints("true\n");
    let javac = ["--enable-preview", "--release", "25", "Main.java"];
    Outcome::of(folder.command(MACHINE.jdk.tool("javac")).args(javac)).prints("");
    folder.runs_like_java("", "--enable-preview Main");
    for engine in ["model", "reference"] {
        folder.cezve(&format!("run --engine {engine} Main")).fails(1, &["Run it with --enable-preview"]);
    }
}

#[test]
fn a_module_path_runs_with_its_services() {
    let folder = Folder::new();
    let main = "package p; public class Main implements Runnable {
        public void run() { IO.println(\"provided\"); }
        public static void main(String[] arguments) { java.util.ServiceLoader.load(Runnable.class).forEach(Runnable::run); }
    }";
    folder.write("src/p/Main.java", main);
    folder.write("src/module-info.java", "module app { uses Runnable; provides Runnable with p.Main; }");
    let tool = |name, line: &str| Outcome::of(folder.command(MACHINE.jdk.tool(name)).args(line.split(' '))).prints("");
    tool("javac", "-d built/app src/module-info.java src/p/Main.java");
    tool("jar", "--create --file jars/app.jar --main-class p.Main -C built/app .");
    folder.runs_like_java("", "-p built -m app/p.Main");
    folder.runs_like_java("", "--module-path=jars --module app");
    folder.cezve("run -p built -m app").fails(2, &["-m app/CLASS"]);
}
