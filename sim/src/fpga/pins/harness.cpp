// Evaluates the Verilated bench. `PINS` lists its ports, which `bench.rs` has as a struct of the same order.

#include <cstdint>

#include "Vbench.h"

struct Pins {
#define INPUT(name) uint32_t name;
#define OUTPUT(name) uint32_t name;
    PINS
#undef INPUT
#undef OUTPUT
};

struct Harness {
    VerilatedContext context;
    Vbench bench{&context, "bench"};
};

extern "C" {

Harness* bench_create() { return new Harness; }

void bench_destroy(Harness* harness) {
    Verilated::threadContextp(&harness->context);
    delete harness;
}

void bench_evaluate(Harness* harness, Pins* pins) {
#define INPUT(name) harness->bench.name = pins->name;
#define OUTPUT(name)
    PINS
#undef INPUT
#undef OUTPUT
    harness->bench.eval();
#define INPUT(name)
#define OUTPUT(name) pins->name = harness->bench.name;
    PINS
}
}
