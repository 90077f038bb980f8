//! A record's `toString`, `hashCode` or `equals`.

use super::conversion::{OBJECT, is_primitive, wrapper};
use super::{Bootstrap, TARGET, Writer, handle, text_of};
use crate::Result;
use cezve_classfile::access::STATIC;
use cezve_classfile::{ClassFile, Constant};

const BUILDER: &str = "java/lang/StringBuilder";

fn append(kind: &str) -> String {
    format!("invokevirtual {BUILDER} append ({})L{BUILDER};", if matches!(kind, "B" | "S") { "I" } else { kind })
}

/// The static arguments are the record's class, the components' names, and then a getter for each.
pub fn write(writer: &mut Writer, file: &ClassFile, site: &Bootstrap, simple_name: &str) -> Result {
    let (record, names) = (text_of(file, site.argument(0)?)?, text_of(file, site.argument(1)?)?);
    // How to get each component, and its type, with Object for every reference.
    let mut components = Vec::new();
    for &getter in &site.arguments[2..] {
        let (_, _, field) = handle(file, getter)?;
        let kind = if is_primitive(&field.descriptor) { field.descriptor.to_string() } else { OBJECT.into() };
        components
            .push((format!("checkcast {0} | getfield {0} {1} {2}", field.class, field.name, field.descriptor), kind));
    }
    let mut append_text =
        |text: String| format!("{} | {} |", writer.push(Constant::text(&text)), append("Ljava/lang/String;"));
    let code = match site.name.as_str() {
        "toString" => {
            let mut code = format!(
                "new {BUILDER} | dup | invokespecial {BUILDER} <init> ()V | {}",
                append_text(format!("{simple_name}["))
            );
            for (index, ((get, kind), name)) in components.iter().zip(names.split(';')).enumerate() {
                let label = append_text(format!("{}{name}=", if index > 0 { ", " } else { "" }));
                code += &format!("{label} aload_0 | {get} | {} |", append(kind));
            }
            format!(
                "{code} {} invokevirtual {BUILDER} toString ()Ljava/lang/String; | areturn",
                append_text("]".into())
            )
        }
        "hashCode" => {
            let steps = components.iter().map(|(get, kind)| {
                let owner = if is_primitive(kind) { wrapper(kind) } else { "java/util/Objects".into() };
                format!("bipush 31 | imul | aload_0 | {get} | invokestatic {owner} hashCode ({kind})I | iadd |")
            });
            format!("iconst_0 | {} ireturn", steps.collect::<String>())
        }
        _ => {
            let steps = components.iter().map(|(get, kind)| match is_primitive(kind) {
                true => format!("aload_0 | {get} | aload_1 | {get} | invokestatic {} compare ({kind}{kind})I | ifne no |", wrapper(kind)),
                false => format!("aload_0 | {get} | aload_1 | {get} | invokestatic java/util/Objects equals ({kind}{kind})Z | ifeq no |"),
            });
            format!(
                "aload_1 | instanceof {record} | ifeq no | {} iconst_1 | ireturn | no: | iconst_0 | ireturn",
                steps.collect::<String>()
            )
        }
    };
    writer.method(STATIC, TARGET, &site.descriptor, &code)
}
