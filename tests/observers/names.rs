//! A program's names and source stay text, whatever is in them.

use super::viewers::ask_chromium;
use super::waveform::Waveform;
use super::{open_in_gtkwave, read, run};
use crate::support::{Folder, Outcome, program_of};
use cezve_classfile::Constant;
use cezve_classfile::access::{PUBLIC, STATIC};
use cezve_classfile::assembler::Assembler;

const CLASS: &str = "<script>$end \"größe\" 名";
const METHOD: &str = "it's a\\b &amp $end 12";

#[test]
fn odd_names_stay_text() {
    let mut class = Assembler::new("Odd", "java/lang/Object");
    let count = "sipush 500 | istore_0 | again: | iinc 0 -1 | iload_0 | ifgt again | return";
    class.method(STATIC, "odd", "()V", [1, 1], count).unwrap();
    class.method(STATIC, "two", "()V", [0, 0], "return").unwrap();
    let main = "invokestatic Odd two ()V | invokestatic Odd odd ()V | return";
    class.method(PUBLIC | STATIC, "main", "([Ljava/lang/String;)V", [0, 1], main).unwrap();
    for (plain, odd) in [("Odd", CLASS), ("odd", METHOD), ("two", "two\nlines")] {
        let named = class.class.constants.iter_mut().filter(|constant| **constant == Constant::text(plain));
        named.for_each(|constant| *constant = Constant::text(odd));
    }
    let (folder, name) = (Folder::new(), format!("{CLASS}.{METHOD}"));
    folder.write_classes(&program_of(&[class.class]));
    for (option, file) in [("--vcd", "my \"é\" $HOME.vcd"), ("--fst", "w.fst")] {
        Outcome::of(folder.cezve_command("run").args([option, file, "--from", &name, CLASS])).prints("");
        assert_eq!(Waveform::read(&folder.path(file), &[]).signal("cezve.java.method")[0], name);
        assert_eq!(open_in_gtkwave(&folder, file)["cezve.java.method"], name);
    }
    Outcome::of(folder.cezve_command("run --profile p --trace t.txt").arg(CLASS)).prints("");
    assert!(read(&folder, "t.txt").contains(&name) && read(&folder, "t.txt").contains("two\\nlines"));
    let texts = "const texts = query => [...document.querySelectorAll(query)].map(node => node.textContent.trim());
        return [texts('script').length, document.title, texts('td.text'), texts('#frames title')];";
    let page = ask_chromium(&folder, "p/index.html", texts);
    let has = |list: usize| {
        page[list].as_array().unwrap().iter().any(|text| text.as_str().unwrap().starts_with(&format!("{name}()")))
    };
    // The test's own script, and the flame graph's.
    assert!(page[0] == 2 && page[1] == format!("Profile of {CLASS}") && has(2) && has(3), "{page}");
}

#[test]
fn source_lines_stay_text() {
    let folder = Folder::new();
    let line = r#"for (int i = 0; i < 9999; i++) text = "</td><script>alert('\\ é')</script>";"#;
    folder.write(
        "Main.java",
        format!("class Main {{ static String text; public static void main(String[] args) {{\n\t{line}\n}} }}"),
    );
    run(&folder, "--vcd w.vcd --profile p Main.java");
    assert_eq!(open_in_gtkwave(&folder, "w.vcd")["cezve.java.source"], line);
    let cells = "return [...document.querySelectorAll('td')].map(cell => cell.textContent.trim());";
    assert!(ask_chromium(&folder, "p/index.html", cells).as_array().unwrap().contains(&line.into()));
}
