//! End-to-end tests, through the `cezve` command and the library.

mod assembled;
mod bad_input;
mod caches;
mod disassemble;
mod firmware;
mod fuzz;
mod java;
mod launcher;
mod lock_step;
mod observers;
mod programs;
mod reference;
mod support;
mod timing;
mod tutorials;
mod verilog;
