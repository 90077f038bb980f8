//! `ClassFile` to bytes.

use crate::attributes::Code;
use crate::{Attribute, ClassFile, Constant, MAGIC, Member};

fn shorts(out: &mut Vec<u8>, values: &[u16]) {
    out.extend(values.iter().flat_map(|value| value.to_be_bytes()));
}

fn count(items: usize) -> u16 {
    items.try_into().expect("a class file counts in 16 bits")
}

fn block(out: &mut Vec<u8>, bytes: &[u8]) {
    out.extend((bytes.len() as u32).to_be_bytes());
    out.extend(bytes);
}

fn constant(out: &mut Vec<u8>, constant: &Constant) {
    let one = |index: &u16| index.to_be_bytes().to_vec();
    let two = |first: &u16, second: &u16| [one(first), one(second)].concat();
    let (tag, bytes) = match constant {
        Constant::Unusable => return,
        Constant::Utf8(bytes) => (1, [&one(&count(bytes.len()))[..], bytes].concat()),
        Constant::Integer(value) => (3, value.to_be_bytes().to_vec()),
        Constant::Float(bits) => (4, bits.to_be_bytes().to_vec()),
        Constant::Long(value) => (5, value.to_be_bytes().to_vec()),
        Constant::Double(bits) => (6, bits.to_be_bytes().to_vec()),
        Constant::Class(name) => (7, one(name)),
        Constant::String(text) => (8, one(text)),
        Constant::Field(class, member) => (9, two(class, member)),
        Constant::Method(class, member) => (10, two(class, member)),
        Constant::InterfaceMethod(class, member) => (11, two(class, member)),
        Constant::NameAndType(name, descriptor) => (12, two(name, descriptor)),
        Constant::MethodHandle(kind, member) => (15, [vec![*kind], one(member)].concat()),
        Constant::MethodType(descriptor) => (16, one(descriptor)),
        Constant::Dynamic(bootstrap, member) => (17, two(bootstrap, member)),
        Constant::InvokeDynamic(bootstrap, member) => (18, two(bootstrap, member)),
        Constant::Module(name) => (19, one(name)),
        Constant::Package(name) => (20, one(name)),
    };
    out.push(tag);
    out.extend(bytes);
}

fn attributes(out: &mut Vec<u8>, attributes: &[Attribute]) {
    shorts(out, &[count(attributes.len())]);
    for attribute in attributes {
        shorts(out, &[attribute.name]);
        block(out, &attribute.bytes);
    }
}

fn members(out: &mut Vec<u8>, members: &[Member]) {
    shorts(out, &[count(members.len())]);
    for member in members {
        shorts(out, &[member.access, member.name, member.descriptor]);
        attributes(out, &member.attributes);
    }
}

impl ClassFile {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = MAGIC.to_be_bytes().to_vec();
        shorts(&mut out, &[self.minor_version, self.major_version, count(self.constants.len())]);
        self.constants.iter().for_each(|entry| constant(&mut out, entry));
        shorts(&mut out, &[self.access, self.this_class, self.super_class, count(self.interfaces.len())]);
        shorts(&mut out, &self.interfaces);
        members(&mut out, &self.fields);
        members(&mut out, &self.methods);
        attributes(&mut out, &self.attributes);
        out
    }
}

impl Code {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        shorts(&mut out, &[self.max_stack, self.max_locals]);
        block(&mut out, &self.bytes);
        shorts(&mut out, &[count(self.handlers.len())]);
        for handler in &self.handlers {
            shorts(&mut out, &[handler.start, handler.end, handler.target, handler.class]);
        }
        attributes(&mut out, &self.attributes);
        out
    }
}
