//! Assembles classes from text, for tests of what javac never writes.
//!
//! A method is one instruction, `label:` or directive to a line or between `|`s:
//!
//! ```text
//! iload 300 | iinc 1 -200            wide forms are chosen by their operands
//! ldc 5 | ldc 1.5f | ldc2_w 7L | ldc2_w 0.5d | ldc "text" | ldc #12
//! getstatic java/lang/System out Ljava/io/PrintStream;
//! invokespecial interface Shape area ()I
//! new java/lang/Object | newarray 10 | multianewarray [[I 2
//! tableswitch DEFAULT LOW LABEL... | lookupswitch DEFAULT KEY LABEL...
//! invokedynamic (IJ)Ljava/lang/String;      joins its arguments into a string
//! .catch START END TARGET CLASS      the class may be `any`
//! ```
//!
//! No stack maps are written, so classes have version 49 unless told otherwise.

use crate::attributes::{Code, Handler};
use crate::descriptor::Signature;
use crate::{Attribute, ClassFile, Constant, Member, Opcode, access};
use std::collections::HashMap;
use std::str::FromStr;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("can't assemble `{0}`")]
pub struct AssemblyError(String);

pub struct Assembler {
    pub class: ClassFile,
}

/// A method's bytes so far. The first pass finds the labels, and the second uses them.
#[derive(Default)]
struct Pass<'a> {
    code: Code,
    labels: HashMap<&'a str, usize>,
    is_final: bool,
}

impl Pass<'_> {
    fn label(&self, name: &str) -> Option<usize> {
        if self.is_final { self.labels.get(name).copied() } else { Some(self.code.bytes.len()) }
    }

    fn offset(&self, label: &str) -> Option<i32> {
        Some(self.label(label)? as i32 - self.code.bytes.len() as i32)
    }
}

fn number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

impl Assembler {
    pub fn new(name: &str, parent: &str) -> Assembler {
        let (interfaces, fields, methods, attributes) = Default::default();
        let class = ClassFile {
            minor_version: 0,
            major_version: 49,
            constants: vec![Constant::Unusable],
            access: access::PUBLIC | access::SUPER,
            this_class: 0,
            super_class: 0,
            interfaces,
            fields,
            methods,
            attributes,
        };
        let mut assembler = Assembler { class };
        assembler.class.this_class = assembler.class_constant(name);
        assembler.class.super_class = assembler.class_constant(parent);
        assembler
    }

    /// The index of a constant, which is added if it is new.
    pub fn constant(&mut self, constant: Constant) -> u16 {
        let constants = &mut self.class.constants;
        let index = constants.iter().position(|known| *known == constant).unwrap_or(constants.len());
        if index == constants.len() {
            let padding = constant.takes_two_indices().then_some(Constant::Unusable);
            constants.extend([constant].into_iter().chain(padding));
        }
        index as u16
    }

    pub fn class_constant(&mut self, name: &str) -> u16 {
        let name = self.constant(Constant::text(name));
        self.constant(Constant::Class(name))
    }

    fn member(&mut self, access: u16, name: &str, descriptor: &str) -> Member {
        let (name, descriptor) = (self.constant(Constant::text(name)), self.constant(Constant::text(descriptor)));
        Member { access, name, descriptor, attributes: Vec::new() }
    }

    pub fn field(&mut self, access: u16, name: &str, descriptor: &str) {
        let field = self.member(access, name, descriptor);
        self.class.fields.push(field);
    }

    pub fn implement(&mut self, interface: &str) {
        let index = self.class_constant(interface);
        if !self.class.interfaces.contains(&index) {
            self.class.interfaces.push(index);
        }
    }

    pub fn abstract_method(&mut self, access: u16, name: &str, descriptor: &str) {
        let method = self.member(access, name, descriptor);
        self.class.methods.push(method);
    }

    /// Adds a method with `[max_stack, max_locals]`.
    pub fn method(
        &mut self,
        access: u16,
        name: &str,
        descriptor: &str,
        sizes: [u16; 2],
        text: &str,
    ) -> Result<(), AssemblyError> {
        let mut pass = Pass::default();
        for is_final in [false, true] {
            pass =
                Pass { code: Code { max_stack: sizes[0], max_locals: sizes[1], ..Code::default() }, is_final, ..pass };
            for line in text.split(['\n', '|']).map(str::trim).filter(|line| !line.is_empty()) {
                self.line(&mut pass, line).ok_or_else(|| AssemblyError(line.into()))?;
            }
        }
        let mut method = self.member(access, name, descriptor);
        method.attributes.push(Attribute { name: self.constant(Constant::text("Code")), bytes: pass.code.to_bytes() });
        self.class.methods.push(method);
        Ok(())
    }

    fn line<'a>(&mut self, pass: &mut Pass<'a>, line: &'a str) -> Option<()> {
        let (mnemonic, rest) = line.split_once(' ').unwrap_or((line, ""));
        if let Some(label) = line.strip_suffix(':') {
            pass.labels.insert(label, pass.code.bytes.len());
        } else if let (".catch", [start, end, target, class]) =
            (mnemonic, &rest.split_whitespace().collect::<Vec<_>>()[..])
        {
            let [start, end, target] = [start, end, target].map(|label| pass.label(label).map(|at| at as u16));
            let class = if *class == "any" { 0 } else { self.class_constant(class) };
            pass.code.handlers.push(Handler { start: start?, end: end?, target: target?, class });
        } else {
            let bytes = self.instruction(pass, mnemonic, rest)?;
            pass.code.bytes.extend(bytes);
        }
        Some(())
    }

    fn literal(&mut self, text: &str) -> Option<u16> {
        let constant = match text.split_at_checked(text.len().checked_sub(1)?)? {
            _ if text.starts_with('#') => return number(&text[1..]),
            (quoted, "\"") => Constant::String(self.constant(Constant::text(quoted.strip_prefix('"')?))),
            (digits, "L") => Constant::Long(number(digits)?),
            (digits, "f") => Constant::Float(number::<f32>(digits)?.to_bits()),
            (digits, "d") => Constant::Double(number::<f64>(digits)?.to_bits()),
            _ => Constant::Integer(number(text)?),
        };
        Some(self.constant(constant))
    }

    fn reference(&mut self, make: fn(u16, u16) -> Constant, [class, name, descriptor]: [&str; 3]) -> [u8; 2] {
        let (class, Member { name, descriptor, .. }) = (self.class_constant(class), self.member(0, name, descriptor));
        let member = self.constant(Constant::NameAndType(name, descriptor));
        self.constant(make(class, member)).to_be_bytes()
    }

    /// A call site, and the class's one bootstrap method.
    fn concatenation(&mut self, descriptor: &str) -> u16 {
        const FACTORY: [&str; 3] = [
            "java/lang/invoke/StringConcatFactory",
            "makeConcat",
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;",
        ];
        const INVOKE_STATIC: u8 = 6;
        let factory = u16::from_be_bytes(self.reference(Constant::Method, FACTORY));
        let handle = self.constant(Constant::MethodHandle(INVOKE_STATIC, factory));
        let name = self.constant(Constant::text("BootstrapMethods"));
        self.class.attributes = vec![Attribute { name, bytes: [1, handle, 0].map(u16::to_be_bytes).concat() }];
        let Member { name, descriptor, .. } = self.member(0, "concatenate", descriptor);
        let site = self.constant(Constant::NameAndType(name, descriptor));
        self.constant(Constant::InvokeDynamic(0, site))
    }

    fn instruction(&mut self, pass: &Pass, mnemonic: &str, rest: &str) -> Option<Vec<u8>> {
        let code = Opcode::named(mnemonic)? as u8;
        let words: Vec<&str> = rest.split_whitespace().collect();
        let widened = |operands: &[[u8; 2]]| Some([&[Opcode::wide as u8, code], operands.as_flattened()].concat());
        let table = |entries: Vec<Option<i32>>| {
            let words = entries.into_iter().collect::<Option<Vec<_>>>()?.into_iter().flat_map(i32::to_be_bytes);
            Some(vec![0; 3 - pass.code.bytes.len() % 4].into_iter().chain(words).collect::<Vec<u8>>())
        };
        let operands: Vec<u8> = match (mnemonic, &words[..]) {
            (_, []) => vec![],
            ("ldc", _) => match self.literal(rest)?.try_into() {
                Ok(index) => vec![index],
                Err(_) => return self.instruction(pass, "ldc_w", rest),
            },
            ("ldc_w" | "ldc2_w", _) => self.literal(rest)?.to_be_bytes().into(),
            ("bipush" | "newarray", [value]) => number::<i8>(value)?.to_be_bytes().into(),
            ("sipush", [value]) => number::<i16>(value)?.to_be_bytes().into(),
            ("goto_w" | "jsr_w", [label]) => pass.offset(label)?.to_be_bytes().into(),
            (_, [label]) if mnemonic.starts_with("if") || matches!(mnemonic, "goto" | "jsr") => {
                i16::try_from(pass.offset(label)?).ok()?.to_be_bytes().into()
            }
            ("new" | "anewarray" | "checkcast" | "instanceof", [class]) => {
                self.class_constant(class).to_be_bytes().into()
            }
            ("multianewarray", [class, count]) => {
                [&self.class_constant(class).to_be_bytes()[..], &[number(count)?]].concat()
            }
            ("iinc", [local, by]) => match (number::<u8>(local), number::<i8>(by)) {
                (Some(local), Some(by)) => vec![local, by as u8],
                _ => return widened(&[number::<u16>(local)?.to_be_bytes(), number::<i16>(by)?.to_be_bytes()]),
            },
            ("tableswitch", [default, low, labels @ ..]) => {
                let high = number::<i32>(low)?.checked_add(labels.len() as i32 - 1);
                table(
                    [pass.offset(default), number(low), high]
                        .into_iter()
                        .chain(labels.iter().map(|label| pass.offset(label)))
                        .collect(),
                )?
            }
            ("lookupswitch", [default, pairs @ ..]) => {
                let entries = pairs
                    .chunks(2)
                    .flat_map(|pair| [number(pair[0]), pair.get(1).and_then(|label| pass.offset(label))]);
                table([pass.offset(default), Some(pairs.len() as i32 / 2)].into_iter().chain(entries).collect())?
            }
            ("invokedynamic", [descriptor]) => [self.concatenation(descriptor).to_be_bytes(), [0, 0]].concat(),
            ("invokespecial" | "invokestatic", &["interface", class, name, descriptor]) => {
                self.reference(Constant::InterfaceMethod, [class, name, descriptor]).into()
            }
            ("invokeinterface", &[class, name, descriptor]) => {
                let slots = Signature::parse(descriptor, false).ok()?.argument_slots() as u8;
                [self.reference(Constant::InterfaceMethod, [class, name, descriptor]), [slots, 0]].concat()
            }
            (_, &[class, name, descriptor]) => {
                let make = if mnemonic.starts_with("invoke") { Constant::Method } else { Constant::Field };
                self.reference(make, [class, name, descriptor]).into()
            }
            (_, [local]) => match number::<u8>(local) {
                Some(local) => vec![local],
                None => return widened(&[number::<u16>(local)?.to_be_bytes()]),
            },
            _ => return None,
        };
        Some([vec![code], operands].concat())
    }
}
