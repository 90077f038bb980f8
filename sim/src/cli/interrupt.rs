//! Turns the first Ctrl-C into a request to stop, so that files can be completed. A second one kills.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};

pub static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static SIGNAL: AtomicI32 = AtomicI32::new(0);

extern "C" fn note(signal: libc::c_int) {
    SIGNAL.store(signal, Relaxed);
    INTERRUPTED.store(true, Relaxed);
}

pub fn catch() {
    // SAFETY: a `sigaction` of zeros is valid, and the handler only stores to atomics.
    unsafe {
        // Without `SA_RESTART`, a wait for input ends too.
        let (sa_sigaction, sa_flags) = (note as *const () as libc::sighandler_t, libc::SA_RESETHAND);
        let action = libc::sigaction { sa_sigaction, sa_flags, ..std::mem::zeroed() };
        libc::sigaction(libc::SIGINT, &action, std::ptr::null_mut());
        // `timeout` sends this twice, so it stays caught.
        libc::sigaction(libc::SIGTERM, &libc::sigaction { sa_flags: 0, ..action }, std::ptr::null_mut());
    }
}

/// What a shell reports for a process that the signal has killed.
pub fn status() -> u8 {
    128 + SIGNAL.load(Relaxed) as u8
}

/// Standard input, whose readers would otherwise try again after the signal.
pub struct Input;

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if INTERRUPTED.load(Relaxed) {
            return Err(io::Error::other("interrupted"));
        }
        io::stdin().read(buffer)
    }
}
