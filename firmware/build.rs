//! Fingerprints the code that shapes a zygote, so that a cached one is never used after that changes.

use std::hash::{DefaultHasher, Hash, Hasher};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The Java sources are embedded, and a new one must rebuild the crate too.
    println!("cargo::rerun-if-changed=java");
    let mut hasher = DefaultHasher::new();
    for folder in ["src", "../cpu/src", "../classfile/src"] {
        println!("cargo::rerun-if-changed={folder}");
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                std::fs::read(entry.path())?.hash(&mut hasher);
            }
        }
    }
    println!("cargo::rustc-env=LINKER_FINGERPRINT={:016x}", hasher.finish());
    Ok(())
}
