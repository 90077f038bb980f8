// The chip on a board with its SDRAM. The mailbox answers in the cycle after a request.
module board (
  input wire clock,
  input wire reset,
  input wire wake,
  output wire mailbox_request,
  output wire mailbox_writes,
  output wire [31:0] mailbox_register,
  output wire [31:0] mailbox_data,
  input wire [31:0] mailbox_reply,
  output wire [63:0] cycle,
  output wire [3:0] trace_activity,
  output wire trace_retires,
  output wire [27:0] trace_pc,
  output wire [8:0] trace_routine,
  output wire trace_folded,
  output wire [4:0] trace_fault,
  output wire [22:0] trace_sp,
  output wire trace_writes,
  output wire [11:0] trace_position,
  output wire [32:0] trace_result,
  output wire [7:0] trace_first_opcode,
  output wire [31:0] trace_frame,
  output wire [22:0] trace_low,
  output wire [2:0] trace_stored_bytes,
  output wire trace_accesses,
  output wire trace_misses,
  output wire [31:0] trace_address,
  output wire [31:0] trace_data,
  output wire transfer_valid,
  output wire transfer_is_write,
  output wire [31:0] transfer_address,
  output wire [31:0] transfer_data,
  output wire second_level_reads,
  output wire second_level_misses
);
  wire [2:0] command;
  wire [1:0] bank;
  wire [12:0] address;
  wire [31:0] to_sdram, from_sdram;
  wire drives, strobe;
  reg acknowledge = 0;
  reg [31:0] reply = 0;

  assign mailbox_request = strobe && !acknowledge;
  always @(posedge clock) begin
    acknowledge <= mailbox_request;
    reply <= mailbox_reply;
  end

  sdram_chip #(
    .COLUMN_BITS(`COLUMN_BITS), .DATA_BITS(`DATA_BITS), .MEGABYTES(`MEGABYTES), .PAD_CYCLES(`PAD_CYCLES)
  ) sdram (
    .clock(clock), .command(command), .bank(bank), .address(address),
    .data_in(drives ? to_sdram : 32'd0), .data_out(from_sdram)
  );

  cezve chip (
    .clock(clock), .reset(reset), .wake(wake),
    .sdram_command(command), .sdram_bank(bank), .sdram_address(address),
    .sdram_data(to_sdram), .sdram_drives(drives), .sdram_data_in(from_sdram),
    .mailbox_cyc(), .mailbox_stb(strobe), .mailbox_we(mailbox_writes), .mailbox_adr(mailbox_register),
    .mailbox_dat(mailbox_data), .mailbox_sel(), .mailbox_cti(),
    .mailbox_reply_ack(acknowledge), .mailbox_reply_dat(reply),
    .cycle(cycle),
    .trace_activity(trace_activity), .trace_retires(trace_retires), .trace_pc(trace_pc),
    .trace_routine(trace_routine), .trace_folded(trace_folded), .trace_fault(trace_fault), .trace_sp(trace_sp),
    .trace_writes(trace_writes), .trace_position(trace_position), .trace_result(trace_result),
    .trace_first_opcode(trace_first_opcode), .trace_frame(trace_frame), .trace_low(trace_low),
    .trace_stored_bytes(trace_stored_bytes), .trace_address(trace_address), .trace_data(trace_data),
    .trace_accesses(trace_accesses), .trace_misses(trace_misses),
    .second_level_reads(second_level_reads), .second_level_misses(second_level_misses),
    .transfer_valid(transfer_valid), .transfer_is_write(transfer_is_write),
    .transfer_address(transfer_address), .transfer_data(transfer_data)
  );
endmodule
