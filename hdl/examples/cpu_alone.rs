//! Prints the default machine's CPU, for `./dev place-and-route`.

fn main() {
    print!("{}", cezve_hdl::cpu_verilog(&Default::default()));
}
