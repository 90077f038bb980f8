// The CPU's data cache, write buffer and bus. The stages before memory are cut away, so any micro-ops may come.
module check_cpu (
  input wire clock, reset,
  input wire request_cyc, request_stb, request_we, response_ack,
  input wire [31:0] request_adr, request_dat, response_dat,
  input wire [2:0] request_cti,
  input wire [3:0] stage_1_uop_access, stage_3_uop_access,
  input wire [5:0] stage_1_uop_alu,
  input wire stage_1_uop_loads, stage_1_uop_stores,
  input wire [27:0] stage_1_group_pc,
  input wire [31:0] execute_address, execute_length_address, execute_outcome_address, execute_outcome_data,
  input wire stage_3_group_valid, commit_commits, commit_outcome_has_line,
  input wire [2:0] trace_stored_bytes,
  input wire [31:0] trace_address, trace_data,
  input wire [32:0] trace_result
);
  `include "constants.vh"
  // Enough for tags that share a hint.
  localparam ADDRESS_BITS = 11;
  localparam [2:0] WHOLE_LINE = 7;

  wire [ADDRESS_BITS-1:0] watched_byte = 11'h2b5;
  (* anyconst *) reg first_value;
  wire [31:0] watched_word = {watched_byte[ADDRESS_BITS-1:2], 2'd0};
  wire [4:0] watched_bit = {watched_byte[1:0], 3'd0};
  reg has_started = 0;
  always @(posedge clock) has_started <= 1;

  // What the microcode's ROM and execute promise.
  wire [3:0] access = stage_1_uop_access;
  always @* begin
    assume (reset == !has_started);
    assume (access <= ACCESS_PUBLISH);
    assume (stage_1_uop_loads == (access > ACCESS_NOTHING && access < ACCESS_BOUNDS));
    assume (stage_1_uop_stores == (access > ACCESS_BOUNDS && access < ACCESS_CLEAR_LINE));
    assume (stage_1_uop_alu < ALU_MUL || access == ACCESS_NOTHING);
    assume (execute_outcome_address == (access == ACCESS_BOUNDS ? execute_length_address : execute_address));
    assume (execute_outcome_address[30:ADDRESS_BITS] == 0 && stage_1_group_pc[26:ADDRESS_BITS-1] == 0);
    if (access == ACCESS_CLEAR_LINE) assume (execute_outcome_data == 0);
    if (access >= ACCESS_CLEAR_LINE) assume (!execute_outcome_address[31]);
    if (stage_3_group_valid && stage_3_uop_access == ACCESS_PUBLISH) assume (commit_outcome_has_line);
  end

  watched_memory memory (
    .clock, .stb(request_stb), .we(request_we), .ack(response_ack), .adr(request_adr), .watched(watched_word),
    .written(request_dat[watched_bit]), .read(response_dat[watched_bit]), .first_value
  );

`ifdef PROTOCOL
  wire is_kept;
  bus_rules #(.WRAPS(`WRAPS)) rules (
    .clock, .reset, .cyc(request_cyc), .stb(request_stb), .we(request_we), .ack(response_ack), .adr(request_adr),
    .cti(request_cti), .data(request_dat[0]), .is_kept
  );
  always @* assert (is_kept);
`else
  reg is_stored = 0, stored = 0;
  wire [31:0] apart = trace_address ^ watched_byte;
  wire covers = trace_stored_bytes == WHOLE_LINE ? apart < 32 : apart < trace_stored_bytes;
  wire new_value = trace_stored_bytes != WHOLE_LINE && trace_data[watched_bit];
  always @(posedge clock) if (covers) {is_stored, stored} <= {1'b1, new_value};
  always @* if (commit_commits && stage_3_uop_access == ACCESS_LOAD_BYTE && apart == 0)
    assert (trace_result[0] == (is_stored ? stored : first_value));
`endif
endmodule
