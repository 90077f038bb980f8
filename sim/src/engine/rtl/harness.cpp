// Clocks the Verilated board, and counts what its trace pins show. `build.rs` puts the constants, and the structs of
// `interface.rs`, in front of this file.

#include "Vboard.h"
#include "Vboard___024root.h"
#include <vector>
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

// No working pipeline goes this long without a retirement, even if it waits for the alarm.
constexpr uint64_t STUCK_CYCLES = (1 << ALARM_BITS) + (1 << 17);

// A faulty design may show any number on its pins.
template <class Entry, size_t LENGTH>
static Entry& entry_for(std::array<Entry, LENGTH>& table, size_t pins) {
    return table[pins % LENGTH];
}

static Sample sample_pins(const Vboard& board) {
    Sample sample;
#define COPY(pin) sample.pin = board.pin;
    FIELDS_OF_Sample(COPY)
    return sample;
}

static void follow_writes(Mirror& mirror, const Vboard& board) {
    if (board.trace_writes) mirror.stack_cache[board.trace_position] = board.trace_result;
    const unsigned bytes = board.trace_stored_bytes == WHOLE_LINE ? LINE_BYTES : board.trace_stored_bytes;
    if (bytes && board.trace_address < IO_BASE) {
        for (unsigned byte = 0; byte < bytes; byte++) {
            mirror.memory[(board.trace_address & -bytes) + byte] = board.trace_data >> (8 * (byte % 4));
        }
    }
}

static RetiredGroup follow_retirement(Mirror& mirror, const Vboard& board) {
    RetiredGroup group{};
    group.pc = board.trace_pc;
    group.frame = mirror.frame;
    group.routine = board.trace_routine;
    group.producer = board.trace_folded ? board.trace_first_opcode : 0;
    group.fault = board.trace_fault;
    mirror.frame = board.trace_frame;
    mirror.low = board.trace_low;
    return group;
}

// The last stage now has the next group, or after a fault only bubbles.
static void follow_end(Mirror& mirror, const RetiredGroup& group, const Vboard& board) {
    mirror.cycle = board.cycle;
    if (group.fault) return;
    mirror.pc = board.trace_pc;
    mirror.stack_pointer = board.trace_sp;
}

#if VM_TRACE
struct Dump : VerilatedVcdFile {
    // Null unless the present run has recorded something.
    const Callbacks* callbacks = nullptr;
    void* listeners = nullptr;
    VerilatedVcdC vcd{this};

    bool open(const std::string&) override { return true; }
    void close() override {}
    ssize_t write(const char* text, ssize_t length) override {
        if (callbacks) callbacks->dump(listeners, text, length);
        return length;
    }

    void attach(Vboard& board) {
        board.contextp()->traceEverOn(true);
        board.trace(&vcd, 99);
    }
    void record(const Request* request, const Callbacks* table, void* context, uint64_t cycle, bool is_second_half) {
        if (cycle < request->dump_start || cycle >= request->dump_end) return;
        callbacks = table;
        listeners = context;
        if (!vcd.isOpen()) vcd.open("design");
        vcd.dump(cycle * TIME_PER_CYCLE + is_second_half * TIME_PER_CYCLE / 2);
    }
    void flush() {
        if (callbacks) vcd.flush();
        callbacks = nullptr;
    }
};
#else
struct Dump {
    void attach(Vboard&) {}
    void record(const Request*, const Callbacks*, void*, uint64_t, bool) {}
    void flush() {}
};
#endif

struct Harness {
    VerilatedContext context;
    Vboard board{&context, "rtl"};
    Dump dump;
    Totals totals{};
    uint64_t group_start = 0;
    // For each word of memory, the weight that it would give as a note. The SDRAM lacks what is only in a cache.
    std::vector<uint8_t> weights = std::vector<uint8_t>(ADDRESS_MASK / 4 + 1);

    uint8_t& weight_at(uint32_t address) { return weights[(address & ADDRESS_MASK) / 4]; }
};

static void set_clock(Vboard& board, bool level) {
    board.clock = level;
    board.eval();
}

extern "C" {

Harness* cezve_create() {
    Harness* harness = new Harness;
    harness->dump.attach(harness->board);
    harness->totals.wake_cycle = UINT64_MAX;
    harness->board.reset = 1;
    harness->board.wake = 0;
    set_clock(harness->board, 0);
    set_clock(harness->board, 1);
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

// `mirror` is null unless it is to be kept.
void cezve_run(Harness* harness, const Request* request, Mirror* mirror, const Callbacks* callbacks, void* listeners) {
    Vboard& board = harness->board;
    Totals& totals = harness->totals;
    uint64_t until = request->until;
    RetiredGroup group{};
    bool has_retired = false, serves_program = false;
    for (bool running = totals.cycle < until; running;) {
        harness->dump.record(request, callbacks, listeners, totals.cycle, false);
        if (request->wants_every_cycle) {
            const Sample sample = sample_pins(board);
            callbacks->observe(listeners, totals.cycle, &sample);
        }
        if (mirror) follow_writes(*mirror, board);
        if (board.trace_stored_bytes == 4 && board.trace_address < IO_BASE) {
            harness->weight_at(board.trace_address) = board.trace_data >> WEIGHT_SHIFT;
        }
        totals.cycle++;
        entry_for(totals.cycles, board.trace_activity)++;
        totals.data_cache_accesses += board.trace_accesses;
        totals.data_cache_misses += board.trace_misses;
        totals.second_level_reads += board.second_level_reads;
        totals.second_level_misses += board.second_level_misses;
        if (board.mailbox_request) {
            uint32_t data = board.mailbox_data;
            if (callbacks->access(listeners, &totals, board.mailbox_register, board.mailbox_writes, &data)) {
                until = 0;
            }
            board.mailbox_reply = data;
        }
        const bool retires = board.trace_retires;
        const size_t routine = board.trace_routine;
        if (retires) {
            has_retired = true;
            if (mirror) group = follow_retirement(*mirror, board);
            const bool is_firmware = board.trace_pc & FIRMWARE_BIT;
            serves_program = !is_firmware || (board.trace_pc >= GENERATED_START && board.trace_pc < FUSED_BIT);
            auto& of_routine = entry_for(totals.retirements[is_firmware], routine);
            entry_for(of_routine[board.trace_folded], board.trace_fault)++;
            if (routine >= FIRST_FUSED_ROUTINE && !is_firmware && !board.trace_fault) {
                totals.fused_bytecodes += harness->weight_at(board.trace_pc + NOTE_DISTANCE);
            }
        }
        board.wake = totals.cycle >= totals.wake_cycle;
        set_clock(board, 0);
        harness->dump.record(request, callbacks, listeners, totals.cycle - 1, true);
        set_clock(board, 1);
        if (retires && board.trace_activity == BRANCH) entry_for(totals.redirections, routine)++;
        if (has_retired && board.trace_activity != BRANCH) {
            has_retired = false;
            totals.program_cycles += serves_program ? totals.cycle - harness->group_start : 0;
            harness->group_start = totals.cycle;
            if (mirror) follow_end(*mirror, group, board);
            const bool stops = mirror && (request->wants_every_group || group.frame != mirror->frame) &&
                callbacks->end_group(listeners, &group, mirror);
            running = !stops && totals.cycle < until;
        } else if (totals.cycle - harness->group_start > STUCK_CYCLES) {
            running = false;
        }
    }
    harness->dump.flush();
}
}
