// Clocks the Verilated board, and counts what its trace pins show. `mod.rs` mirrors these structs.

#include <cstdint>
#include <cstring>

#include "Vboard.h"
#include "Vboard___024root.h"

// No working pipeline goes this long without a retirement, even if it waits for the alarm.
constexpr uint64_t STUCK_CYCLES = (1 << ALARM_BITS) + (1 << 17);

struct Sample {
    uint64_t cycle, result;
    uint32_t pc, sp, frame, low, position, address, data, transfer_address, transfer_data;
    uint16_t routine;
    uint8_t fault, first_opcode, stored_bytes;
    bool retires, folded, writes, transfers, transfer_is_write;
};

struct Totals {
    uint64_t cycle, program_cycles;
    // By activity: its cycles, and how often it began.
    uint64_t cycles[16], episodes[16];
    // By whether it is firmware, routine, whether it is folded, and fault.
    uint64_t retirements[2][512][2][16];
};

struct Callbacks {
    void* context;
    // Returns whether to stop.
    bool (*access)(void* context, const Totals*, uint32_t address, bool writes, uint32_t* data);
    // Null when nobody observes.
    void (*observe)(void* context, const Sample*);
};

struct Harness {
    VerilatedContext context;
    Vboard board{&context};
    Totals totals{};
    uint64_t last_retirement = 0;
    uint8_t last_activity = 0;
};

static void tick(Vboard& board) {
    board.clock = 0;
    board.eval();
    board.clock = 1;
    board.eval();
}

extern "C" {

Harness* cezve_create() {
    Harness* harness = new Harness;
    harness->board.reset = 1;
    tick(harness->board);
    harness->board.reset = 0;
    return harness;
}

void cezve_destroy(Harness* harness) {
    Verilated::threadContextp(&harness->context);
    delete harness;
}

uint8_t* cezve_memory(Harness* harness) {
    return reinterpret_cast<uint8_t*>(&harness->board.rootp->board__DOT__sdram__DOT__words[0]);
}

const Totals* cezve_totals(const Harness* harness) { return &harness->totals; }

void cezve_run(Harness* harness, uint64_t until, const Callbacks* callbacks) {
    Vboard& board = harness->board;
    Totals& totals = harness->totals;
    for (bool running = totals.cycle < until; running; tick(board)) {
        if (callbacks->observe &&
            (board.trace_retires | board.trace_writes | board.trace_stored_bytes | board.transfer_valid)) {
            const Sample sample{totals.cycle, board.trace_result, board.trace_pc, board.trace_sp, board.trace_frame,
                board.trace_low, board.trace_position, board.trace_address, board.trace_data, board.transfer_address,
                board.transfer_data, board.trace_routine, board.trace_fault, board.trace_first_opcode,
                board.trace_stored_bytes, !!board.trace_retires, !!board.trace_folded, !!board.trace_writes,
                !!board.transfer_valid, !!board.transfer_is_write};
            callbacks->observe(callbacks->context, &sample);
        }
        totals.cycle++;
        totals.cycles[board.trace_activity]++;
        totals.episodes[board.trace_activity] += board.trace_activity != harness->last_activity;
        harness->last_activity = board.trace_activity;
        if (board.mailbox_request) {
            uint32_t data = board.mailbox_data;
            if (callbacks->access(callbacks->context, &totals, board.mailbox_register, board.mailbox_writes, &data)) {
                until = 0;
            }
            board.mailbox_reply = data;
        }
        if (board.trace_retires) {
            const bool is_firmware = board.trace_pc & FIRMWARE_BIT;
            totals.retirements[is_firmware][board.trace_routine][board.trace_folded][board.trace_fault]++;
            totals.program_cycles += is_firmware ? 0 : totals.cycle - harness->last_retirement;
            harness->last_retirement = totals.cycle;
            running = totals.cycle < until;
        } else if (totals.cycle - harness->last_retirement > STUCK_CYCLES) {
            running = false;
        }
    }
}
}
