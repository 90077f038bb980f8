//! A generated program: a tree of choices, which shrinks well, and the classes that it stands for.

use super::hierarchy::{Listed, hierarchy};
use super::templates::{MIXERS, of_kind};
use crate::Program;
use cezve_classfile::access::{PUBLIC, STATIC};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Picks a piece of whatever kind its place needs. The children fill the piece's holes, as far as they last.
#[derive(Clone, Debug)]
struct Node {
    choice: u16,
    entropy: u64,
    children: Vec<Node>,
}

#[derive(Clone, Debug)]
pub struct Case {
    /// Each method's statements.
    methods: Vec<Vec<Node>>,
    /// Picks how far up the highest locals are.
    width: u8,
    /// One bit for each choice in the class hierarchy.
    features: u16,
}

/// A case's classes.
pub struct Generated {
    pub seed: u64,
    classes: Vec<(String, Vec<u8>)>,
    pub listing: String,
}

const METHOD_DESCRIPTOR: &str = "(IJL~Base;)I";
/// Where the second set of locals starts: near, past what a byte can name, or past the stack cache.
const HIGH_LOCALS: [u16; 8] = [22, 22, 22, 22, 22, 250, 300, 2100];
const MAX_STACK: u16 = 48;

fn node(depth: u32) -> BoxedStrategy<Node> {
    let children = if depth == 0 { Just(Vec::new()).boxed() } else { vec(node(depth - 1), 0..=3).boxed() };
    (children, any::<u16>(), any::<u64>())
        .prop_map(|(children, choice, entropy)| Node { choice, entropy, children })
        .boxed()
}

/// Spreads entropy over several holes. Zero stays zero, so that a shrunk case has the simplest of everything.
fn scramble(entropy: u64) -> u64 {
    (entropy ^ entropy >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31)
}

fn edge_long(entropy: u64) -> i64 {
    let (power, nearby) = (1_i64 << ((entropy >> 8) % 64), (entropy >> 16) as i64 % 3 - 1);
    match entropy % 4 {
        0 => (entropy >> 8) as i8 as i64,
        1 => power.wrapping_add(nearby),
        2 => power.wrapping_neg().wrapping_add(nearby),
        _ => scramble(entropy) as i64,
    }
}

fn edge_int(entropy: u64) -> i32 {
    let long = edge_long(entropy);
    if entropy & 4 == 0 { long as i32 } else { (long >> 32) as i32 ^ (long as i32 & 1) }
}

/// Zeros, subnormals, infinities, NaN, the edges of the integer ranges, and halfway cases.
fn edge_double(entropy: u64) -> f64 {
    const EDGES: [f64; 10] =
        [0.0, 1.0, 5e-324, f64::MIN_POSITIVE, f64::MAX, f64::INFINITY, f64::NAN, 1e-45, 3.4028235677973366e38, 0.1];
    let magnitude = match entropy % 4 {
        0 => EDGES[(entropy >> 8) as usize % EDGES.len()],
        1 => edge_long(entropy >> 3) as f64 + 0.5,
        2 => f32::from_bits(scramble(entropy) as u32).into(),
        _ => f64::from_bits(scramble(entropy)),
    };
    if entropy & 4 == 0 { magnitude } else { -magnitude }
}

/// Turns one method's nodes into text.
struct Expander {
    high: u16,
    next_method: String,
    labels: usize,
}

impl Expander {
    fn fill(&mut self, hole: &str, node: &Node, entropy: u64, depth: u16) -> String {
        let local = |near: u16, far: u16| if node.entropy >> 40 & 1 == 0 { near } else { self.high + far }.to_string();
        match hole {
            "int" => edge_int(entropy).to_string(),
            "long" => edge_long(entropy).to_string(),
            "byte" => (edge_int(entropy) as i8).to_string(),
            "short" => (edge_int(entropy) as i16).to_string(),
            "float" => format!("{:?}", edge_double(entropy) as f32),
            "double" => format!("{:?}", edge_double(entropy)),
            "i" => local(5 + (node.entropy >> 41 & 1) as u16, 0),
            "j" => local(7, 1),
            "f" => local(9, 3),
            "d" => local(10, 4),
            "a" => local(12, 6),
            "n" => (node.entropy >> 42 & 3).to_string(),
            "own" => (self.high + 7 + depth).to_string(),
            "pad" => "nop |".repeat(entropy as usize % 4),
            "next" => self.next_method.clone(),
            _ => {
                let texts: Vec<_> = hole.split(',').collect();
                texts[(node.entropy >> 44) as usize % texts.len()].into()
            }
        }
    }

    fn expand(&mut self, kind: &str, node: &Node, depth: u16) -> String {
        let pieces = of_kind(kind)[usize::from(!node.children.is_empty() || depth == 0)];
        self.labels += 1;
        // Scaled, not divided, so that a smaller choice is a simpler piece.
        let piece = pieces[(usize::from(node.choice) * pieces.len()) >> 16].replace('@', &format!("L{}", self.labels));
        let (mut parts, mut children, mut entropy) = (piece.split('{'), node.children.iter(), node.entropy);
        let mut text = parts.next().unwrap_or_default().to_string();
        for part in parts {
            let (hole, rest) = part.split_once('}').expect("braces pair up");
            entropy = scramble(entropy);
            text += &match hole {
                "I" | "J" | "F" | "D" | "A" | "S" | "index" => {
                    let leaf = Node { choice: (entropy >> 20) as u16, entropy, children: Vec::new() };
                    self.expand(hole, children.next().unwrap_or(&leaf), depth + 1)
                }
                _ => self.fill(hole, node, entropy, depth),
            };
            text += rest;
        }
        text
    }

    /// Sets every local, runs each statement under a handler, and folds the locals into the result.
    fn method(&mut self, statements: &[Node]) -> String {
        let high = self.high;
        let mut text = "getstatic ~Main fuel I | iconst_1 | isub | dup | putstatic ~Main fuel I | ifge start | iload_0 | ireturn\nstart:\n".to_string();
        for [i, j, f, d, a] in [[5, 7, 9, 10, 12], [0, 1, 3, 4, 6].map(|local| high + local)] {
            text += &format!(
                "iload_0 | istore {i} | lload_1 | lstore {j} | fconst_2 | fstore {f} | dconst_1 | dstore {d} | aload_3 | astore {a}\n"
            );
        }
        text.extend((4..12).map(|code| format!("iconst_4 | newarray {code} | astore {} | ", code + 9)));
        text += "iconst_4 | anewarray ~Base | astore 21 | iconst_m1 | istore 6\n";
        for (number, statement) in statements.iter().enumerate() {
            let code = self.expand("S", statement, 0);
            text += &format!(
                "try{number}: | {code}\nend{number}: | goto next{number} | catch{number}: | MIX_A | next{number}:\n"
            );
            text += &format!(".catch try{number} end{number} catch{number} any\n");
        }
        text + &format!(
            "lload 7 | lload {} | lxor | dload 10 | d2l | ladd | l2i | iload 5 | ixor | iload 6 | iadd | iload {high} | isub | ireturn",
            high + 1
        )
    }
}

/// The methods that every case's main class has: name, descriptor, locals and code.
const HELPERS: &[(&str, &str, u16, &str)] = &[
    ("mix", "(I)V", 1, "iload_0 | i2l | MIX_J | return"),
    ("mixLong", "(J)V", 2, "getstatic ~Main result J | ldc2_w 1000003L | lmul | lload_0 | lxor | putstatic ~Main result J | return"),
    (
        "mixObject",
        "(Ljava/lang/Object;)V",
        1,
        "aload_0 | ifnull none | aload_0 | invokevirtual java/lang/Object getClass ()Ljava/lang/Class;
         invokevirtual java/lang/Class getName ()Ljava/lang/String; | invokevirtual java/lang/String hashCode ()I | MIX_I | none: | return",
    ),
    ("narrow", "(I)Z", 1, "iload_0 | ireturn"),
    ("narrow", "(I)B", 1, "iload_0 | ireturn"),
    ("narrow", "(I)C", 1, "iload_0 | ireturn"),
    ("narrow", "(I)S", 1, "iload_0 | ireturn"),
    ("same", "(J)J", 2, "lload_0 | lreturn"),
    ("same", "(F)F", 1, "fload_0 | freturn"),
    ("same", "(D)D", 2, "dload_0 | dreturn"),
    ("same", "(L~Base;)L~Base;", 1, "aload_0 | areturn"),
    ("last", METHOD_DESCRIPTOR, 4, "iload_0 | ireturn"),
    ("litter", "()V", 0, "sipush 5000 | newarray 11 | pop | return"),
    ("endless", "()V", 200, "invokestatic ~Main endless ()V | return"),
    // Its references are spilled while it allocates, and used after they are filled.
    (
        "descend",
        METHOD_DESCRIPTOR,
        9,
        "iload_0 | ifle bottom | iconst_1 | newarray 10 | astore 8 | aload 8 | iconst_0 | iload_0 | iastore
         lload_1 | iload_0 | iconst_1 | isub | lload_1 | ldc2_w 4294967297L | ladd | aload_3 | invokestatic ~Main descend (IJL~Base;)I
         i2l | lxor | l2i | aload 8 | iconst_0 | iaload | iadd | ireturn
         bottom: | aload_3 | instanceof ~Leaf | ireturn",
    ),
    (
        "run",
        "()J",
        0,
        "bipush 6 | putstatic ~Main fuel I
         iconst_3 | ldc2_w -4294967296L | new ~Base | dup | invokespecial ~Base <init> ()V | invokestatic ~Main m0 (IJL~Base;)I | MIX_I
         getstatic ~Main result J | lreturn",
    ),
];

impl Case {
    /// The case of a seed, and the way to its simpler versions.
    pub fn tree(seed: u64) -> impl ValueTree<Value = Case> {
        let cases = (vec(vec(node(3), 0..=7), 1..=2), any::<u8>(), any::<u16>());
        let mut runner =
            TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() });
        let cases = cases.prop_map(|(methods, width, features)| Case { methods, width, features });
        cases.new_tree(&mut runner).expect("no case is rejected")
    }

    pub fn generate(&self, seed: u64) -> Generated {
        let package = format!("case{seed}/");
        let mut main = Listed::new(&package, "~Main", "java/lang/Object");
        main.field(STATIC, "fuel", "I");
        main.field(STATIC, "result", "J");
        ["Z", "B", "C", "S", "I", "J", "F", "D", "L~Base;"].iter().for_each(|kind| main.field(STATIC, "shared", kind));
        let high = HIGH_LOCALS[(usize::from(self.width) * HIGH_LOCALS.len()) >> 8];
        let mut add = |name: &str, descriptor, locals, code: &str| {
            let code = MIXERS.iter().fold(code.to_string(), |code, (word, call)| code.replace(word, call));
            main.method(PUBLIC | STATIC, name, descriptor, [MAX_STACK, locals], &code);
        };
        for (number, statements) in self.methods.iter().enumerate() {
            let next_method = if number + 1 < self.methods.len() { format!("m{}", number + 1) } else { "last".into() };
            add(
                &format!("m{number}"),
                METHOD_DESCRIPTOR,
                high + 12,
                &Expander { high, next_method, labels: 0 }.method(statements),
            );
        }
        HELPERS.iter().for_each(|&(name, descriptor, locals, code)| add(name, descriptor, locals, code));
        let classes: Vec<_> = [main].into_iter().chain(hierarchy(&package, self.features)).collect();
        let listing = classes.iter().map(|class| class.listing.as_str()).collect();
        Generated { seed, classes: classes.iter().map(Listed::finish).collect(), listing }
    }
}

/// A program that prints each case's result.
pub fn program_of(cases: &[Generated]) -> Program {
    let print = |case: &Generated| {
        let call = format!("invokestatic case{}/Main run ()J", case.seed);
        format!(
            "getstatic java/lang/System out Ljava/io/PrintStream; | {call} | invokevirtual java/io/PrintStream println (J)V\n"
        )
    };
    let mut driver = Listed::new("", "Fuzz", "java/lang/Object");
    driver.method(
        PUBLIC | STATIC,
        "main",
        "([Ljava/lang/String;)V",
        [3, 1],
        &(cases.iter().map(print).collect::<String>() + "return"),
    );
    let classes = cases.iter().flat_map(|case| case.classes.iter().cloned()).chain([driver.finish()]).collect();
    Program { main_class: "Fuzz".into(), classes, ..Program::default() }
}
