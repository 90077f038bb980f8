//! The classes that a case's code calls into. Which of them declare which methods varies.
//!
//! ```text
//! Shape ◄─ Base ◄─ other/Middle ◄─ Leaf ─► Round ─► Shape
//!          Base ◄─ Late
//! ```

use cezve_classfile::access::*;
use cezve_classfile::assembler::Assembler;

/// The first version with `invokedynamic` and default methods. Its methods have no branches, so need no stack maps.
const JAVA_8: u16 = 52;

/// A class being assembled, and its text. In all names, `~` stands for the package.
pub struct Listed {
    package: String,
    assembler: Assembler,
    pub listing: String,
}

impl Listed {
    pub fn new(package: &str, name: &str, parent: &str) -> Listed {
        let [name, parent] = [name, parent].map(|name| name.replace('~', package));
        Listed {
            package: package.into(),
            assembler: Assembler::new(&name, &parent),
            listing: format!("class {name} extends {parent}\n"),
        }
    }

    fn in_package(&self, text: &str) -> String {
        text.replace('~', &self.package)
    }

    pub fn field(&mut self, access: u16, name: &str, descriptor: &str) {
        self.assembler.field(PUBLIC | access, name, &self.in_package(descriptor));
    }

    pub fn method(&mut self, access: u16, name: &str, descriptor: &str, sizes: [u16; 2], code: &str) {
        let (descriptor, code) = (self.in_package(descriptor), self.in_package(code));
        self.assembler.method(access, name, &descriptor, sizes, &code).expect("the templates assemble");
        self.listing += &format!("  {name}{descriptor}\n");
        self.listing.extend(code.lines().map(|line| format!("    {}\n", line.trim())));
    }

    pub fn finish(&self) -> (String, Vec<u8>) {
        let class = &self.assembler.class;
        (class.name().expect("the class is named").into(), class.to_bytes())
    }

    fn modern(package: &str, name: &str, parent: Option<&str>, interfaces: &[&str]) -> Listed {
        let mut class = Listed::new(package, name, parent.unwrap_or("java/lang/Object"));
        class.assembler.class.major_version = JAVA_8;
        interfaces.iter().for_each(|interface| class.assembler.implement(&interface.replace('~', package)));
        match parent {
            Some(parent) => class.method(
                PUBLIC,
                "<init>",
                "()V",
                [1, 1],
                &format!("aload_0 | invokespecial {parent} <init> ()V | return"),
            ),
            None => class.assembler.class.access = PUBLIC | INTERFACE | ABSTRACT,
        }
        class
    }

    /// A method from int to int whose result tells it from all others, after calling one if `first` does.
    fn step(&mut self, access: u16, name: &str, first: Option<&str>) {
        let start = first.map_or("iload_1".into(), |call| format!("aload_0 | iload_1 | {call} (I)I"));
        let code = format!(
            "{start} | bipush 31 | imul | sipush {} | iadd | ireturn",
            self.listing.len() - self.listing.matches(&self.package).count() * self.package.len()
        );
        self.method(access, name, "(I)I", [2, 2], &code);
    }

    /// An initialiser that shows when it runs, and then divides by a number.
    fn initialiser(&mut self, mark: u8, divisor: u8) {
        let code =
            format!("bipush {mark} | invokestatic ~Main mix (I)V | iconst_1 | bipush {divisor} | idiv | pop | return");
        self.method(STATIC, "<clinit>", "()V", [2, 0], &code);
    }
}

pub fn hierarchy(package: &str, features: u16) -> [Listed; 6] {
    let has = |bit: u16| ((features >> bit) & 1) != 0;
    let mut shape = Listed::modern(package, "~Shape", None, &[]);
    shape.assembler.abstract_method(PUBLIC | ABSTRACT, "area", "(I)I");
    shape.step(PUBLIC, "inherited", None);
    shape.initialiser(1, 1);

    let mut round = Listed::modern(package, "~Round", None, &["~Shape"]);
    round.initialiser(2, 1);
    match (has(0), has(1)) {
        (true, false) => round.step(PUBLIC, "inherited", Some("invokespecial interface ~Shape inherited")),
        (true, true) => round.assembler.abstract_method(PUBLIC | ABSTRACT, "inherited", "(I)I"),
        (false, true) => round.step(PUBLIC, "area", None),
        (false, false) => {}
    }

    let mut base = Listed::modern(package, "~Base", Some("java/lang/Object"), &["~Shape"]);
    ["Z", "J", "B", "L~Base;", "C", "D", "S", "I", "F"].iter().for_each(|kind| base.field(0, "own", kind));
    base.step(PUBLIC, "open", None);
    base.step(PUBLIC | SYNCHRONIZED, "locked", Some("invokevirtual ~Base open"));
    base.step(PRIVATE, "secret", None);
    base.step(PUBLIC, "hidden", Some("invokespecial ~Base secret"));
    base.step(0, "local", None);
    base.step(PUBLIC, "quiet", None);
    base.method(
        PUBLIC | STATIC,
        "join",
        "(IJF)Ljava/lang/String;",
        [4, 4],
        "iload_0 | lload_1 | fload_3 | invokedynamic (IJF)Ljava/lang/String; | areturn",
    );

    let mut middle = Listed::modern(package, "~other/Middle", Some("~Base"), &[]);
    middle.field(0, "own", "I");
    middle.initialiser(3, ((features >> 12) != 15).into());
    let mut leaf = Listed::modern(package, "~Leaf", Some("~other/Middle"), &["~Round"]);
    leaf.initialiser(4, 1);

    // Only a call of `make` loads it, which may come when `quiet` has long been inlined.
    let mut late = Listed::modern(package, "~Late", Some("~Base"), &[]);
    late.step(PUBLIC, "quiet", None);
    late.method(
        PUBLIC | STATIC,
        "make",
        "()L~Base;",
        [2, 0],
        "new ~Late | dup | invokespecial ~Late <init> ()V | areturn",
    );

    let mut classes = [base, middle, leaf];
    let optional = [
        (0, PUBLIC, "area", None),
        (1, PUBLIC, "area", None),
        (1, PUBLIC, "open", Some("invokespecial ~Base open")),
        (2, PUBLIC, "open", Some("invokespecial ~Base open")),
        (1, if has(11) { PUBLIC } else { 0 }, "local", None),
        (2, 0, "local", None),
        (1, PUBLIC, "inherited", None),
        (2, PUBLIC, "secret", None),
        (2, PUBLIC, "locked", Some("invokespecial ~other/Middle locked")),
    ];
    for (bit, (class, access, name, first)) in (2..).zip(optional) {
        if has(bit) {
            classes[class].step(access, name, first);
        }
    }
    let [base, middle, leaf] = classes;
    [shape, round, base, middle, leaf, late]
}
