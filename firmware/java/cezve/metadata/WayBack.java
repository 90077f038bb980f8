package cezve.metadata;

import cezve.machine.Bytes;
import cezve.machine.Fused;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;

/**
 * Turns a fused frame of the running thread into the frames that bytecode would have. Each inlined method already has
 * its slots, so only the links and the absent values are written.
 */
@NoAllocation
public final class WayBack {
    private WayBack() {}

    /** Goes on in bytecode, from the state of a record. It doesn't return. */
    public static void leave(int record, int frameWord) {
        Magic.resume(FusedCode.bytecodeOf(record), restore(record, frameWord),
                Frames.firstArgument(frameWord) + FusedCode.topOf(record));
    }

    /** Gives a frame whose caller is fused a caller in bytecode, for an exception to be caught in. */
    public static void leaveBelow(int callee) {
        int returnAddress = Frames.callSite(callee) + 1;
        int frameWord = restore(FusedCode.recordAt(returnAddress), Frames.callerWord(callee));
        Frames.returnTo(callee, FusedCode.waitingAt(returnAddress) + 1);
        Magic.storeSlot(callee + Layout.LINK_FRAME, frameWord, 0);
    }

    /** Returns the innermost frame's word. */
    private static int restore(int record, int frameWord) {
        int base = Frames.firstArgument(frameWord);
        int innermost = FusedCode.scopeOf(record);
        fetchAbsent(base, record + Fused.RECORD_ABSENT, Bytes.u1(record + Fused.RECORD_ABSENT_COUNT));
        for (int scope = innermost; FusedCode.callerOf(scope) != 0; scope = FusedCode.callerOf(scope)) {
            fetchAbsent(base, scope + Fused.SCOPE_ABSENT, Bytes.u1(scope + Fused.SCOPE_ABSENT_COUNT));
            int frame = Frames.pointer(FusedCode.frameWord(scope, base));
            Frames.returnTo(frame, FusedCode.returnAddressOf(scope));
            Magic.storeSlot(frame + Layout.LINK_FRAME, FusedCode.frameWord(FusedCode.callerOf(scope), base), 0);
            Magic.storeSlot(frame + Layout.LINK_CONSTANTS, FusedCode.constantsOf(scope), 0);
        }
        return FusedCode.frameWord(innermost, base);
    }

    /** No source is absent itself, so the order doesn't matter. */
    private static void fetchAbsent(int base, int absent, int count) {
        for (; count > 0; count--, absent += Fused.ABSENT_BYTES) {
            int source = Magic.loadByte(absent + Fused.ABSENT_SOURCE);
            int slot = base + Magic.loadByte(absent + Fused.ABSENT_SLOT);
            if (source < 0) {
                Magic.storeSlot(slot, Magic.loadInt(absent + Fused.ABSENT_CONSTANT), 0);
            } else {
                Frames.copy(base + source, slot);
            }
        }
    }
}
