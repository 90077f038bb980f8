//! The architecture: all that firmware and tools may know of the machine, whatever pipeline implements it.

pub mod config;
pub mod devices;
pub mod engine;
pub mod faults;
pub mod frames;
pub mod fused;
pub mod layout;
pub mod mailbox;
pub mod opcodes;
pub mod retirement;
pub mod traps;
pub mod wire;
