// A 16-bit SDRAM with four banks and bursts of one. It is for simulation only.
module sdram_chip #(
  parameter COLUMN_BITS = 9,
  parameter MEGABYTES = 32
) (
  input wire clock,
  input wire [2:0] command,  // RAS#, CAS#, WE#
  input wire [1:0] bank,
  input wire [12:0] address,
  input wire [15:0] data_in,
  output wire [15:0] data_out
);
  localparam [2:0] SET_MODE = 3'b000, ACTIVATE = 3'b011, WRITE = 3'b100, READ = 3'b101;
  localparam HALFWORD_BITS = $clog2(MEGABYTES) + 19;

  // Four halfwords to an entry keep event-driven simulators small.
  reg [63:0] words [0:MEGABYTES * 131072 - 1] /*verilator public_flat_rw*/;
  reg [12:0] open_row [0:3];
  reg [2:0] cas_latency = 0;
  reg [47:0] returning = 0;

  wire [HALFWORD_BITS-1:0] halfword =
    {open_row[bank][HALFWORD_BITS-COLUMN_BITS-3:0], bank, address[COLUMN_BITS-1:0]};
  reg [15:0] found;

  assign data_out = cas_latency == 3 ? returning[47:32] : returning[31:16];

  always @(posedge clock) begin
    /* verilator lint_off BLKSEQ */
    found = 0;
    case (command)
      SET_MODE: cas_latency <= address[6:4];
      ACTIVATE: open_row[bank] <= address;
      WRITE: words[halfword[HALFWORD_BITS-1:2]][16 * halfword[1:0] +: 16] <= data_in;
      READ: found = words[halfword[HALFWORD_BITS-1:2]][16 * halfword[1:0] +: 16];
      default: ;
    endcase
    /* verilator lint_on BLKSEQ */
    // What was never written reads as zero, as it does in the model.
    returning <= {returning[31:0], ^found === 1'bx ? 16'd0 : found};
  end
endmodule
