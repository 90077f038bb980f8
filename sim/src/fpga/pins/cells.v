// Stand-ins for the vendors' cells in a board's top module. They are for simulation only.
//
// The bench clocks a PLL's input at the speed of its output, which it works out from `MULTIPLIER` and `DIVISOR`.

module pll_model (
  input wire clock,
  output wire locked
);
  reg [6:0] cycles = 0;
  assign locked = &cycles;
  always @(posedge clock) if (!locked) cycles <= cycles + 7'd1;
endmodule

module EHXPLLL #(
  parameter CLKI_DIV = 1, CLKFB_DIV = 1, CLKOP_DIV = 8, CLKOP_CPHASE = 0, CLKOP_ENABLE = "", FEEDBK_PATH = ""
) (
  input wire CLKI, CLKFB, RST, STDBY, ENCLKOP, PHASESEL0, PHASESEL1, PHASEDIR, PHASESTEP, PHASELOADREG, PLLWAKESYNC,
  output wire CLKOP, LOCK
);
  localparam MULTIPLIER = CLKFB_DIV, DIVISOR = CLKI_DIV;
  assign CLKOP = CLKI;
  pll_model model (.clock(CLKI), .locked(LOCK));
endmodule

module rPLL #(
  parameter FCLKIN = "", IDIV_SEL = 0, FBDIV_SEL = 0, ODIV_SEL = 8, DEVICE = ""
) (
  input wire CLKIN, CLKFB, RESET, RESET_P,
  input wire [5:0] FBDSEL, IDSEL, ODSEL,
  input wire [3:0] PSDA, DUTYDA, FDLY,
  output wire CLKOUT, LOCK
);
  localparam MULTIPLIER = FBDIV_SEL + 1, DIVISOR = IDIV_SEL + 1;
  assign CLKOUT = CLKIN;
  pll_model model (.clock(CLKIN), .locked(LOCK));
endmodule

// These two are right for constant inputs, which is all that they get.
module ODDRX1F (input wire SCLK, RST, D0, D1, output wire Q);
  assign Q = SCLK ? D0 : D1;
endmodule

module ODDR (input wire CLK, TX, D0, D1, output wire Q0, Q1);
  assign Q0 = CLK ? D0 : D1;
  assign Q1 = TX;
endmodule

module USRMCLK (input wire USRMCLKI, USRMCLKTS);
  wire pad = USRMCLKI && !USRMCLKTS;
endmodule
