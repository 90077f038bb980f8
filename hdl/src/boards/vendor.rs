//! The vendors' cells in a top module: the PLL, and the outputs of clocks.

use super::{Board, Fpga};

/// The clock is the oscillator's × `feedback` / `input`, and the VCO runs `output` times as fast as that.
pub struct Dividers {
    input: u32,
    feedback: u32,
    output: u32,
}

impl Dividers {
    pub fn find(board: &Board, clock_mhz: u32) -> Option<Dividers> {
        let (most_input, vco_mhz, outputs) = match board.fpga {
            // The phase detectors need 3.125 and 3 MHz.
            Fpga::Ecp5 { .. } => (board.oscillator_mhz * 8 / 25, 400..=800, (2..=128).collect()),
            Fpga::Gowin { .. } => {
                (board.oscillator_mhz / 3, 500..=1250, vec![2, 4, 8, 16, 32, 48, 64, 80, 96, 112, 128])
            }
        };
        let input = (1..=most_input).find(|input| (clock_mhz * input).is_multiple_of(board.oscillator_mhz))?;
        let middle = (vco_mhz.start() + vco_mhz.end()) / 2;
        let outputs = outputs.into_iter().filter(|output| vco_mhz.contains(&(output * clock_mhz)));
        let output = outputs.min_by_key(|output| (output * clock_mhz).abs_diff(middle))?;
        Some(Dividers { input, feedback: clock_mhz * input / board.oscillator_mhz, output })
    }
}

/// It makes `clock` and `locked` from `oscillator`.
pub fn pll(board: &Board, clock_mhz: u32) -> String {
    let Dividers { input, feedback, output } = Dividers::find(board, clock_mhz).expect("the board allows the clock");
    let oscillator_mhz = board.oscillator_mhz;
    match board.fpga {
        Fpga::Ecp5 { .. } => format!(
            r#"(* FREQUENCY_PIN_CLKI = "{oscillator_mhz}", FREQUENCY_PIN_CLKOP = "{clock_mhz}" *)
(* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
EHXPLLL #(
  .CLKI_DIV({input}), .CLKFB_DIV({feedback}), .CLKOP_DIV({output}), .CLKOP_CPHASE({}),
  .CLKOP_ENABLE("ENABLED"), .FEEDBK_PATH("CLKOP")
) pll (
  .CLKI(oscillator), .CLKFB(clock), .CLKOP(clock), .LOCK(locked), .RST(1'b0), .STDBY(1'b0), .ENCLKOP(1'b0),
  .PHASESEL0(1'b0), .PHASESEL1(1'b0), .PHASEDIR(1'b1), .PHASESTEP(1'b1), .PHASELOADREG(1'b1), .PLLWAKESYNC(1'b0)
);"#,
            output - 1
        ),
        Fpga::Gowin { family, .. } => format!(
            r#"rPLL #(
  .FCLKIN("{oscillator_mhz}"), .IDIV_SEL({}), .FBDIV_SEL({}), .ODIV_SEL({output}), .DEVICE("{family}")
) pll (
  .CLKIN(oscillator), .CLKOUT(clock), .LOCK(locked), .CLKFB(1'b0), .RESET(1'b0), .RESET_P(1'b0),
  .FBDSEL(6'd0), .IDSEL(6'd0), .ODSEL(6'd0), .PSDA(4'd0), .DUTYDA(4'd0), .FDLY(4'd0)
);"#,
            input - 1,
            feedback - 1
        ),
    }
}

/// It puts the inverse of `clock` on a port, with the delay of any other output.
pub fn inverted_clock(fpga: Fpga, port: &str) -> String {
    match fpga {
        Fpga::Ecp5 { .. } => {
            format!("ODDRX1F sdram_clock_output (.SCLK(clock), .RST(1'b0), .D0(1'b0), .D1(1'b1), .Q({port}));")
        }
        Fpga::Gowin { .. } => format!(
            "wire unused;\n\
             ODDR sdram_clock_output (.CLK(clock), .TX(1'b0), .D0(1'b0), .D1(1'b1), .Q0({port}), .Q1(unused));"
        ),
    }
}

/// The way to the flash's clock, if that is not a port.
pub fn flash_clock(fpga: Fpga, signal: &str) -> Option<String> {
    matches!(fpga, Fpga::Ecp5 { .. })
        .then(|| format!("USRMCLK flash_clock_output (.USRMCLKI({signal}), .USRMCLKTS(1'b0));"))
}
