package cezve.memory;

import cezve.machine.Bytes;
import cezve.machine.Fused;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.metadata.FusedCode;

/** For one fused frame: which slot has each value of its bytecode frames, and which slots are needed. */
@NoAllocation
final class FusedSlots {
    static final int BYTES = 2 * Fused.FRAME_SLOTS;

    /** Each has a byte for each slot. */
    private static int sources;
    private static int kept;

    private FusedSlots() {}

    static void place(int scratch) {
        sources = scratch;
        kept = scratch + Fused.FRAME_SLOTS;
    }

    static void begin(int record) {
        for (int slot = 0; slot < Fused.FRAME_SLOTS; slot++) {
            Magic.storeByte(sources + slot, slot);
        }
        Bytes.clear(kept, kept + Fused.FRAME_SLOTS);
        noteAbsent(record + Fused.RECORD_ABSENT, Bytes.u1(record + Fused.RECORD_ABSENT_COUNT));
        for (int scope = FusedCode.scopeOf(record); scope != 0; scope = FusedCode.callerOf(scope)) {
            noteAbsent(scope + Fused.SCOPE_ABSENT, Bytes.u1(scope + Fused.SCOPE_ABSENT_COUNT));
        }
    }

    private static void noteAbsent(int absent, int count) {
        for (; count > 0; count--, absent += Fused.ABSENT_BYTES) {
            int slot = Magic.loadByte(absent + Fused.ABSENT_SLOT);
            Magic.storeByte(sources + slot, Magic.loadByte(absent + Fused.ABSENT_SOURCE));
        }
    }

    /** It is negative for a constant. */
    static int sourceOf(int slot) {
        return Magic.loadByte(sources + slot);
    }

    static void keep(int source) {
        if (source >= 0) {
            Magic.storeByte(kept + source, 1);
        }
    }

    static boolean isKept(int slot) {
        return Magic.loadByte(kept + slot) != 0;
    }
}
