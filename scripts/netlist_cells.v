// The two ECP5 cells that Yosys has no models of, in the modes that it uses. netlist.sh defines the lists of bits.

// DP16KD, with one clock and no output registers. A read of what the other port is writing gives wrong data.
module block_ram #(
  parameter [319:0] `INITVAL_PARAMETERS,
  parameter DATA_WIDTH_A = 18, DATA_WIDTH_B = 18,
  parameter REGMODE_A = "", REGMODE_B = "", WRITEMODE_A = "", WRITEMODE_B = "", CSDECODE_A = "", CSDECODE_B = "",
  parameter CLKAMUX = "", CLKBMUX = "", RESETMODE = "", ASYNC_RESET_RELEASE = "", GSR = ""
) (
  input wire `DIA, `ADA, CLKA, CEA, OCEA, WEA, RSTA, CSA0, CSA1, CSA2,
  input wire `DIB, `ADB, CLKB, CEB, OCEB, WEB, RSTB, CSB0, CSB1, CSB2,
  output wire `DOA, `DOB
);
  localparam [20479:0] CONTENTS = {`INITVALS};

  // A port is one, two or four of these wide. A port of 36 bits has the other's data pins too.
  reg [8:0] bytes [0:2047];
  reg [35:0] from_a = 0, from_b = 0;
  wire [35:0] to_a = {`DIB, `DIA}, to_b = {18'd0, `DIB};
  wire [13:0] address_a = {`ADA}, address_b = {`ADB};
  integer index;

  assign {`DOB, `DOA} = DATA_WIDTH_B == 36 ? from_b : {from_b[17:0], from_a[17:0]};

  initial begin
    if (DATA_WIDTH_A < 9 || DATA_WIDTH_B < 9) $fatal(1, "block RAMs narrower than 9 bits have no model");
    for (index = 0; index < 2048; index = index + 1) bytes[index] = CONTENTS[index / 2 * 20 + index % 2 * 9 +: 9];
  end

  // The lowest bits of a wide port's address are its byte enables.
  function automatic [10:0] place(input [13:0] address, input integer width, input integer lane);
    place = address[13:3] / (width / 9) * (width / 9) + lane;
  endfunction

  function automatic writes(input enabled, input [13:0] address, input integer width, input integer lane);
    writes = enabled && lane < width / 9 && (width == 9 || address[lane]);
  endfunction

  function automatic [8:0] read(input [10:0] at, input other_writes, input [13:0] other_address, input integer width);
    read = bytes[at] ^ {9{at / (width / 9) == other_address[13:3] / (width / 9)
      && writes(other_writes, other_address, width, at % (width / 9))}};
  endfunction

  genvar lane;
  for (lane = 0; lane < 4; lane = lane + 1) begin : lanes
    wire [10:0] at_a = place(address_a, DATA_WIDTH_A, lane), at_b = place(address_b, DATA_WIDTH_B, lane);

    always @(posedge CLKA) begin
      if (CEA && lane < DATA_WIDTH_A / 9)
        from_a[9 * lane +: 9] <= RSTA ? 0 : read(at_a, CEB && WEB, address_b, DATA_WIDTH_B);
      if (CEB && lane < DATA_WIDTH_B / 9)
        from_b[9 * lane +: 9] <= RSTB ? 0 : read(at_b, CEA && WEA, address_a, DATA_WIDTH_A);
      if (writes(CEA && WEA, address_a, DATA_WIDTH_A, lane)) bytes[at_a] <= to_a[9 * lane +: 9];
      if (writes(CEB && WEB, address_b, DATA_WIDTH_B, lane)) bytes[at_b] <= to_b[9 * lane +: 9];
    end
  end
endmodule

// MULT18X18D, with no registers.
module multiplier (
  input wire `A, `B, `C, SIGNEDA, SIGNEDB, SOURCEA, SOURCEB,
  output wire `P
);
  assign {`P} = {{18{SIGNEDA && A17}}, `A} * {{18{SIGNEDB && B17}}, `B};
endmodule
