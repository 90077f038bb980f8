//! Compiles the firmware and its generated constants with `javac -Xlint:all -Werror`, for `./dev lint`.

use cezve_classfile::jdk::Jdk;
use cezve_firmware::Sources;

fn main() -> anyhow::Result<()> {
    let classes = Sources::embedded().compile(&Jdk::find()?, &["-Werror"])?;
    println!("javac has no warnings for the firmware's {} classes", classes.len());
    Ok(())
}
