//! Where a board's ports are, in its vendor's format.

use super::{Board, Fpga, Role};

impl Board {
    /// The file's name and text.
    pub fn constraints(&self) -> (&'static str, String) {
        let mut text = String::new();
        for port in self.ports() {
            let pull = port.pull.map_or("NONE", |up| if up { "UP" } else { "DOWN" });
            let slew = if port.name.starts_with("sdram") { " SLEWRATE=FAST" } else { "" };
            for (bit, site) in port.bits() {
                text += &match self.fpga {
                    Fpga::Ecp5 { .. } => format!(
                        "LOCATE COMP \"{bit}\" SITE \"{site}\";\n\
                         IOBUF PORT \"{bit}\" IO_TYPE=LVCMOS33 PULLMODE={pull}{slew};\n"
                    ),
                    Fpga::Gowin { .. } => {
                        format!("IO_LOC \"{bit}\" {site};\nIO_PORT \"{bit}\" IO_TYPE=LVCMOS33 PULL_MODE={pull};\n")
                    }
                };
            }
            if let (Role::Oscillator, Fpga::Ecp5 { .. }) = (port.role, self.fpga) {
                text += &format!("FREQUENCY PORT \"{}\" {} MHZ;\n", port.name, self.oscillator_mhz);
            }
        }
        match self.fpga {
            // The flash's pins are the design's only if configuration lets go of them.
            Fpga::Ecp5 { .. } => ("cezve.lpf", text + "SYSCONFIG CONFIG_IOVOLTAGE=3.3 MASTER_SPI_PORT=DISABLE;\n"),
            Fpga::Gowin { .. } => ("cezve.cst", text),
        }
    }
}
