//! `--dir`.

use crate::support::{Folder, compile};
use std::fs;
use std::os::unix::fs::symlink;

const USES_FILES: &str = r#"
import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.Callable;

public class Main {
    static void attempt(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) throws Exception {
        Path folder = Files.createDirectories(Path.of("data/é/deep"));
        Path text = Files.write(folder.resolve("a b.txt"), List.of("één", "twee"));
        Files.writeString(text, "drie\r\n", StandardOpenOption.APPEND);
        try (PrintWriter writer = new PrintWriter(new FileWriter(text.toFile(), true))) {
            writer.print(4);
        }
        System.out.println(Files.readAllLines(text) + " " + Files.size(text) + " " + text.toFile().length());
        try (Scanner scanner = new Scanner(text.toFile()); var lines = Files.lines(text)) {
            System.out.println(scanner.next() + " " + lines.count() + " " + Files.readString(text.toAbsolutePath()).length());
        }
        byte[] large = new byte[100_000];
        new Random(1).nextBytes(large);
        Path copy = Files.copy(Files.write(folder.resolve("large"), large), folder.resolve("copy"));
        try (FileInputStream in = new FileInputStream(copy.toFile());
                OutputStream out = new FileOutputStream(folder + "/third")) {
            System.out.println(in.skip(10) + " " + in.available() + " " + in.transferTo(out));
        }
        try (RandomAccessFile file = new RandomAccessFile(copy.toFile(), "rw"); FileChannel channel = file.getChannel()) {
            file.seek(99_999);
            file.writeInt(7);
            ByteBuffer buffer = ByteBuffer.allocateDirect(8);
            System.out.println(channel.read(buffer, 99_999) + " " + buffer.getInt(0) + " " + file.getFilePointer());
            file.setLength(100_000);
        }
        System.out.println(Arrays.mismatch(large, Files.readAllBytes(Files.move(copy, folder.resolveSibling("moved")))));
        Files.setLastModifiedTime(text, java.nio.file.attribute.FileTime.fromMillis(86_400_123));
        System.out.println(text.toFile().lastModified() + " " + new File("data/é/../é/x").getCanonicalPath().endsWith("/data/é/x"));
        attempt(() -> new FileReader("data/missing"));
        attempt(() -> new FileReader("data"));
        attempt(() -> Files.readString(Path.of("data/missing/file")));
        attempt(() -> Files.createFile(text));
        attempt(() -> Files.deleteIfExists(folder));
        attempt(() -> text.toFile().createNewFile() + " " + new TreeSet<>(List.of(folder.toFile().list())));
        attempt(() -> Files.deleteIfExists(Files.createTempFile(folder, "a", "b")));
        try (var all = Files.walk(Path.of("data/é"))) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                System.out.println(path + " " + Files.isDirectory(path) + " " + path.toFile().delete());
            }
        }
    }
}"#;

/// For each argument, what reading and then writing it comes to, by `java.io` and by `java.nio.file`.
const PROBES: &str = r#"
import java.io.*;
import java.nio.file.*;
import java.util.concurrent.Callable;

public class Main {
    static void attempt(Callable<?> action) {
        try {
            action.call();
            System.out.print("done ");
        } catch (Exception e) {
            System.out.print(e instanceof IOException && e.getMessage().contains("--dir") ? "refused " : "failed ");
        }
    }

    public static void main(String[] args) {
        for (String name : args) {
            attempt(() -> new FileInputStream(name).read());
            attempt(() -> Files.readAllBytes(Path.of(name)));
            attempt(() -> new FileOutputStream(name));
            attempt(() -> Files.writeString(Path.of(name), "changed"));
            System.out.println(new File(name).exists());
        }
    }
}"#;

#[test]
fn files_work_in_a_granted_folder() {
    let folder = Folder::new();
    folder.write_classes(&compile(USES_FILES)).write("data/kept", "kept");
    folder.runs_like_java("--dir data", "Main");
    assert_eq!(folder.path("data").read_dir().unwrap().count(), 1);
}

#[test]
fn nothing_else_can_be_reached() {
    let folder = Folder::new();
    folder.write_classes(&compile(PROBES)).write("data/own", "own").write("data2/secret", "secret");
    let links = [
        ("../data2/secret", "data/to-file"),
        ("../data2", "data/to-folder"),
        ("../data2/new", "data/dangling"),
        ("../data/own", "data/round"),
        ("data", "shortcut"),
    ];
    links.iter().for_each(|(target, link)| symlink(target, folder.path(link)).unwrap());
    let outside = "data2/secret data/../data2/secret data/to-file data/to-folder/secret data/dangling data2/../data/own \
                   data/to-folder/../new Main.class /cezve/jdk/release /cezve/jdk/conf/security/policy/../../../release";
    let refusal = "refused refused refused refused false\n";
    for engine in ["model", "reference"] {
        let run = |options: &str, names: &str| folder.cezve(&format!("run --engine {engine} {options} Main {names}"));
        run("--dir data", outside).prints(&refusal.repeat(outside.split_whitespace().count()));
        run("", "data/own").prints(refusal);
        run("--dir data", "/cezve/jdk/conf/logging.properties").prints("done done refused refused true\n");
        run("--dir shortcut --dir data2/..//data", "shortcut/own data/round")
            .prints(&"done done done done true\n".repeat(2));
    }
    assert_eq!(fs::read_to_string(folder.path("data2/secret")).unwrap(), "secret");
    assert!(!folder.path("data2/new").exists() && !folder.path("new").exists());
    folder.cezve("run --dir missing Main").fails(2, &["--dir missing", "No such file"]);
    folder.cezve("run --dir data/own Main").fails(2, &["--dir data/own", "Not a directory"]);
}

#[test]
fn two_engines_in_lock_step_touch_a_file_once() {
    let folder = Folder::new();
    let appends =
        r#"void main() throws Exception { try (var out = new FileOutputStream("log", true)) { out.write('x'); } }"#;
    folder.write_classes(&compile(appends));
    for engines in ["reference,model", "model,rtl"] {
        folder.cezve(&format!("diff --engines {engines} --dir . Main")).prints("");
    }
    assert_eq!(fs::read_to_string(folder.path("log")).unwrap(), "xx");
}
