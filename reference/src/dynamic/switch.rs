//! A pattern switch's search: the first label from an index on that a value matches, or -1 for null.

use super::conversion::class_name;
use super::{Bootstrap, TARGET, Writer, text_of};
use crate::{Result, malformed};
use cezve_classfile::access::STATIC;
use cezve_classfile::descriptor::split;
use cezve_classfile::{ClassFile, Constant};

/// Code that goes on if the value matches a label, and else to `next`.
fn test(writer: &mut Writer, file: &ClassFile, site: &Bootstrap, label: u16, next: &str) -> Result<String> {
    let mut equals = |string: u16, value: &str| {
        let &Constant::String(text) = file.constant(string) else { return Err(malformed("a label is not a string")) };
        let push = writer.push(file.constant(text).clone());
        Ok(format!("{push} | {value} | invokevirtual java/lang/String equals (Ljava/lang/Object;)Z | ifeq {next}"))
    };
    let (enumeration, constant) = match file.constant(label) {
        Constant::Class(_) => return Ok(format!("aload_0 | instanceof {} | ifeq {next}", text_of(file, label)?)),
        Constant::Integer(value) => {
            return Ok(format!(
                "aload_0 | instanceof java/lang/Character | ifeq number_{next}
                 aload_0 | checkcast java/lang/Character
                 invokevirtual java/lang/Character charValue ()C | goto compare_{next}
                 number_{next}: | aload_0 | checkcast java/lang/Number
                 invokevirtual java/lang/Number intValue ()I
                 compare_{next}: | ldc {value} | if_icmpne {next}"
            ));
        }
        // It is EnumDesc.of(ClassDesc.of(class name), constant name), each as the arguments after a method.
        Constant::Dynamic(..) => {
            let constant = Bootstrap::read(file, label)?;
            let class = text_of(file, Bootstrap::read(file, constant.argument(1)?)?.argument(1)?)?;
            (class.replace('.', "/"), constant.argument(2)?)
        }
        _ if site.method == "enumSwitch" => {
            (class_name(split(&site.descriptor)?.0.first().unwrap_or(&"")).into(), label)
        }
        _ => return equals(label, "aload_0"),
    };
    let has_name = equals(
        constant,
        "aload_0 | checkcast java/lang/Enum | invokevirtual java/lang/Enum name ()Ljava/lang/String;",
    )?;
    Ok(format!("aload_0 | instanceof {enumeration} | ifeq {next} | {has_name}"))
}

pub fn write(writer: &mut Writer, file: &ClassFile, site: &Bootstrap) -> Result {
    let mut code = "aload_0 | ifnonnull present | iconst_m1 | ireturn | present: |".to_string();
    for (index, &label) in site.arguments.iter().enumerate() {
        let next = format!("after{index}");
        let test = test(writer, file, site, label, &next)?;
        code += &format!("iload_1 | sipush {index} | if_icmpgt {next} | {test} | sipush {index} | ireturn | {next}: |");
    }
    writer.method(STATIC, TARGET, &site.descriptor, &format!("{code} sipush {} | ireturn", site.arguments.len()))
}
