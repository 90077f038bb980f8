//! Class files survive parsing and writing, and damaged ones are errors.

use cezve_classfile::assembler::Assembler;
use cezve_classfile::class_path::ClassPath;
use cezve_classfile::descriptor::{Kind, Signature};
use cezve_classfile::jdk::Jdk;
use cezve_classfile::{ClassFile, Constant, FormatError, VERSIONS};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::collections::HashSet;
use std::sync::LazyLock;

static SAMPLE: LazyLock<Vec<u8>> =
    LazyLock::new(|| Jdk::find().unwrap().find_class("java/util/Optional").unwrap().unwrap().bytes);

/// Reads all that is parsed on request too.
fn parse_fully(bytes: &[u8]) -> Result<ClassFile, FormatError> {
    let class = ClassFile::parse(bytes)?;
    for method in &class.methods {
        Signature::parse(&class.text(method.descriptor)?, true)?;
        class.annotations(&method.attributes)?;
        if let Some(code) = class.code(method)? {
            assert_eq!(class.attribute(&method.attributes, "Code"), Some(&code.to_bytes()[..]));
        }
    }
    Ok(class)
}

#[test]
fn the_jdks_classes_round_trip() {
    let jdk = Jdk::find().unwrap();
    assert_eq!(jdk.find_class("java/util/logging/Logger").unwrap().unwrap().module.unwrap(), "java.logging");
    let (mut names, mut seen) = (vec!["java/lang/Object".to_string()], HashSet::new());
    while let Some(name) = names.pop() {
        let Some(found) = seen.insert(name.clone()).then(|| jdk.find_class(&name).unwrap()).flatten() else { continue };
        let class = parse_fully(&found.bytes).unwrap();
        assert!(class.name().unwrap() == name && class.to_bytes() == found.bytes, "{name}");
        names.extend(
            (0..class.constants.len() as u16).filter_map(|index| class.class_name(index).ok().map(String::from)),
        );
    }
    assert!(seen.len() > 3000);
}

#[test]
fn only_versions_45_to_69_parse() {
    let mut class = Assembler::new("A", "java/lang/Object").class;
    for version in 44..=70 {
        class.major_version = version;
        let expected =
            if VERSIONS.contains(&version) { Ok(class.clone()) } else { Err(FormatError::Version(version, 0)) };
        assert_eq!(ClassFile::parse(&class.to_bytes()), expected);
    }
}

#[test]
fn every_prefix_is_truncated() {
    assert!((0..SAMPLE.len()).all(|length| ClassFile::parse(&SAMPLE[..length]) == Err(FormatError::Truncated)));
    assert_eq!(ClassFile::parse(&[&SAMPLE[..], &[0]].concat()), Err(FormatError::ExtraBytes(1)));
}

#[test]
fn descriptors_give_kinds() {
    let signature = Signature::parse("(I[[JLa/B;D)[Z", false).unwrap();
    assert_eq!(signature.arguments, [Kind::Reference, Kind::Word, Kind::Reference, Kind::Reference, Kind::Pair]);
    assert_eq!((signature.argument_slots(), signature.result), (6, Kind::Reference));
    assert!(["", "(", "(La)V", "()", "(Q)V"].iter().all(|bad| Signature::parse(bad, true).is_err()));
}

#[test]
fn the_assembler_encodes_and_refuses() {
    let mut class = Assembler::new("A", "java/lang/Object");
    class.method(0, "m", "()V", [1, 2], "top: | iinc 1 200 | iload 256 | ldc \"é\0\" | ifeq top").unwrap();
    let file = &class.class;
    let code = file.code(&file.methods[0]).unwrap().unwrap().bytes;
    assert_eq!(code, [196, 132, 0, 1, 0, 200, 196, 21, 1, 0, 18, 6, 153, 255, 244]);
    assert_eq!(file.constant(5), &Constant::Utf8(vec![0xc3, 0xa9, 0xc0, 0x80]));
    assert!(["jump", "goto nowhere", "bipush 128"].iter().all(|bad| class.method(0, "m", "()V", [0, 0], bad).is_err()));
}

#[test]
fn a_class_name_cannot_leave_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("inner")).unwrap();
    std::fs::write(folder.path().join("Outer.class"), "found").unwrap();
    let mut inner = ClassPath::open(&[folder.path().join("inner")]).unwrap();
    for name in ["../Outer".into(), folder.path().join("Outer").display().to_string()] {
        assert!(inner.find(&name).unwrap().is_none());
    }
    assert_eq!(ClassPath::open(&[folder.path().into()]).unwrap().find("Outer").unwrap().unwrap().0, b"found");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 2000, failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_parses_after_damage_is_written_back_unchanged(changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let mut bytes = SAMPLE.clone();
        changes.iter().for_each(|(at, value)| *at.get_mut(&mut bytes) = *value);
        if let Ok(class) = parse_fully(&bytes) {
            prop_assert_eq!(class.to_bytes(), bytes);
        }
    }
}
