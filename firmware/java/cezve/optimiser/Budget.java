package cezve.optimiser;

import cezve.machine.Magic;
import cezve.machine.Protocol;

/**
 * The cycles that the optimiser may spend: a small share of the run, and part of what fused code has saved. So a
 * program that ends soon, or that has no hot code, loses little.
 */
final class Budget {
    /** It gets one in so many of all cycles. */
    private static final int SHARE = 128;
    /** It gets so many eighths of the cycles in fused code, which would take about twice as long as bytecode. */
    private static final int FUSED_EIGHTHS = 6;
    /** It pays for the first few samples, which find the loop of a program that has only one. */
    private static final int FIRST_CYCLES = 12_000;
    private static final int MOST_CYCLES = 20_000_000;

    private static int cycles;
    private static int start;

    private Budget() {}

    static void open() {
        cycles = FIRST_CYCLES;
    }

    static void earn(int elapsed, int fused) {
        cycles += elapsed / SHARE + (fused >> 3) * FUSED_EIGHTHS;
        cycles = cycles < MOST_CYCLES ? cycles : MOST_CYCLES;
    }

    static boolean isLeft() {
        return cycles >= 0;
    }

    static void begin() {
        start = Magic.loadInt(Protocol.CYCLES_LOW);
    }

    /** Pays for the cycles since {@link #begin}. */
    static void pay() {
        cycles -= Sampler.isStressed ? 0 : Magic.loadInt(Protocol.CYCLES_LOW) - start;
    }
}
