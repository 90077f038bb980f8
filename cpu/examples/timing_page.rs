//! Prints `docs/timing.md`, for `./dev generate`.

fn main() {
    print!("{}", cezve_cpu::timing::page());
}
