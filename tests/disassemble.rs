//! `cezve disassemble`.

use crate::observers::Waveform;
use crate::support::*;
use cezve::disassemble::listing;
use cezve_classfile::ClassFile;
use std::collections::BTreeSet;

const FORMS: &str = r#"
class Forms {
    boolean z; byte b; char c; short s; int i; long j; Object o;
    static boolean sz; static byte sb; static char sc; static short ss;
    static float sf; static double sd; static int[] sa;
    void all(int n) {
        z = z; b++; c++; s++; i += 100000; j += 7; o = o; o = new Object[1][n]; o = "a \"text\"";
        sz = sz; sb++; sc++; ss++; sf += 2.5f; sd += 3; sa = sa;
        n += 1000;
        ((Runnable) () -> {}).run();
        z = o instanceof String; o = new String[((String) o).length()]; o = new Object();
    }

    public static void main(String[] args) { for (int i = 0; i < 2; i++) new Forms().all(1); }
}"#;

/// The bytecodes of a listing's method, with single spaces.
fn rows_of(listing: &str, method: &str) -> Vec<String> {
    let rows = listing.lines().skip_while(|line| !line.starts_with(method)).skip(2).take_while(|line| !line.is_empty());
    rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn it_names_the_quick_forms_that_the_firmware_chooses() {
    let folder = Folder::new();
    folder.write_classes(&compile(FORMS)).cezve("run --vcd w.vcd --from Forms.all#2 Forms").prints("");
    let waves = Waveform::read(&folder.path("w.vcd"), &[]);
    let [methods, offsets, groups] =
        ["java.method", "java.offset", "pipeline.commit"].map(|name| waves.signal(&format!("cezve.{name}")));
    let own =
        (0..groups.len()).filter(|&cycle| methods[cycle] == "Forms.all" && !groups[cycle].starts_with(['-', '(']));
    let own: BTreeSet<_> = own.map(|cycle| (offsets[cycle].parse::<u32>().unwrap(), &groups[cycle])).collect();
    let ran: Vec<_> = own.iter().flat_map(|group| group.1.split('+')).collect();
    let rows = rows_of(&folder.cezve("disassemble Forms.class").out, "Forms.all");
    assert!(ran.iter().collect::<BTreeSet<_>>().len() > 40 && rows.len() == ran.len());
    for (row, ran) in rows.iter().zip(ran) {
        assert!(
            row.ends_with(&format!(" -> {ran}")) || (!row.contains(" -> ") && row.split(' ').any(|word| word == ran)),
            "{row}: {ran}"
        );
    }
}

#[test]
fn it_shows_tiers_cycles_and_folds() {
    let folder = Folder::new();
    folder.write("Forms.java", FORMS).write("plain.toml", "folding = false\nfpu = false");
    let rows = rows_of(&folder.cezve("disassemble Forms.java").out, "Forms.all");
    let expected = [
        "7 1 hardware 0 first aload_0",
        "7 2 hardware 1, or 2 if used at once second getfield Forms.z -> getfield_byte",
        "hardware 5, or 6 if used at once fadd",
        "trap 8 + handler multianewarray [[Ljava.lang.Object; 2",
        r#"ldc "a \"text\"" -> ldc_reference"#,
        "hardware 1 iinc_w 1 1000 -> wide_iinc",
        "microcode 16 invokeinterface java.lang.Runnable.run()V -> invokeinterface_quick",
    ];
    expected.iter().for_each(|end| assert!(rows.iter().any(|row| row.ends_with(end)), "{end}: {rows:#?}"));
    let unfolded = folder.cezve("disassemble --config plain.toml Forms.java").out;
    assert_eq!(rows_of(&unfolded, "Forms.all")[1], "7 1 hardware 1 aload_0");
    assert!(rows_of(&unfolded, "Forms.all").iter().any(|row| row.ends_with("trap 8 + handler fadd")));
}

#[test]
fn it_finds_the_offsets_and_mnemonics_that_javap_does() {
    let (folder, class) = (Folder::new(), "java.util.regex.Pattern");
    let javap = Outcome::of(folder.command(MACHINE.jdk.tool("javap")).args(["-c", "-p", class])).out;
    let expected = javap.lines().filter_map(|line| {
        let (offset, rest) = line.trim().split_once(": ")?;
        Some((offset.parse::<u32>().ok()?, rest.split(' ').next()?))
            .filter(|row| row.1.starts_with(char::is_alphabetic))
    });
    let ours = folder.cezve(&format!("disassemble {class}")).out;
    let rows: Vec<_> = ours.lines().filter(|line| line.starts_with("   ") && !line.contains("Line Offset")).collect();
    assert!(rows.len() > 5000 && rows.len() == expected.clone().count());
    for (row, (offset, mnemonic)) in rows.iter().zip(expected) {
        let words: Vec<_> = row.split_whitespace().collect();
        assert!(words[1] == offset.to_string() && words.contains(&mnemonic), "{row}: {offset} {mnemonic}");
    }
}

#[test]
fn what_is_no_class_is_refused() {
    let (folder, bytes) = (Folder::new(), &compile(FORMS).classes["Forms"]);
    folder.write("Short.class", &bytes[..200]).cezve("disassemble Short.class").fails(1, &["Short.class", "truncated"]);
    folder.cezve("disassemble Absent.class").fails(1, &["can't read Absent.class"]);
    folder.cezve("disassemble no.such.Thing").fails(1, &["no.such.Thing"]);
    let is_refused = |position: &usize| {
        let mut damaged = bytes.clone();
        damaged[*position] ^= 0xa5;
        ClassFile::parse(&damaged).is_ok_and(|class| listing(&class, &MACHINE.config).is_err())
    };
    assert!((0..bytes.len()).filter(is_refused).count() > 100);
}
