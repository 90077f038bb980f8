package cezve.runtime;

import cezve.machine.Handles;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Observed;
import cezve.machine.Trap;
import cezve.memory.Bytes;
import cezve.memory.Metaspace;
import cezve.memory.Pool;

/** The stack's extent. Above the program's limit is a reserve, for the firmware and for making errors. */
public final class Stack {
    /** How far past the limit the firmware may recurse. */
    private static final int FIRMWARE_SLOTS = 1024;
    /** How far the library may go while it constructs a StackOverflowError. */
    private static final int ERROR_SLOTS = 2048;
    /** With room above those for an operand stack and the collector. */
    private static final int RESERVE_SLOTS = 3584;

    private static int bottom;
    private static int limit;
    private static int scrubbedSlots;
    private static boolean overflowing;
    private static StackOverflowError spareError;

    private Stack() {}

    /** Adopts the stack that the chip starts on. */
    public static void setUp(int from, int to, int stackCacheSlots) {
        scrubbedSlots = stackCacheSlots;
        use(from / Layout.SLOT_BYTES, to / Layout.SLOT_BYTES - RESERVE_SLOTS);
    }

    public static void prepareError() {
        spareError = new StackOverflowError();
        spareError.setStackTrace(new StackTraceElement[0]);
    }

    private static void use(int first, int last) {
        bottom = first;
        limit = last;
        Magic.setStackLimit(last);
    }

    /** The frame of the first method, which has no link. */
    @NoAllocation
    public static int bottom() {
        return bottom;
    }

    /** Leaves the boot stack for a new one, where the handler of {@code Trap.START} runs. */
    public static void startOnNew(int bytes) {
        // A fill may reach the first frame's unwritten link and the slots below it, and must find no tags there.
        int padding = Layout.SPILL_SLOTS * Layout.SLOT_BYTES;
        int start = Metaspace.takeLines(padding + bytes + (RESERVE_SLOTS + scrubbedSlots) * Layout.SLOT_BYTES);
        Bytes.clear(start, start + 2 * padding);
        int first = (start + padding) / Layout.SLOT_BYTES;
        use(first, first + bytes / Layout.SLOT_BYTES);
        Magic.resume(Magic.loadInt(Pool.address(Trap.START)), first, first + Layout.LINK_SLOTS);
    }

    /** The hardware doesn't check the firmware's frames, so its recursion must. */
    public static void ensureRoom() {
        if (!overflowing && Frames.pointer(Magic.frame()) > limit + FIRMWARE_SLOTS) {
            overflow(0);
        }
    }

    @Handles(Trap.STACK_OVERFLOW)
    @Observed("StackExhausted")
    static void overflow(int pc) {
        if (overflowing) {
            throw spareError;
        }
        StackOverflowError error;
        overflowing = true;
        Magic.setStackLimit(limit + ERROR_SLOTS);
        try {
            error = new StackOverflowError();
        } catch (OutOfMemoryError heapIsFullToo) {
            error = spareError;
        } finally {
            overflowing = false;
            Magic.setStackLimit(limit);
        }
        throw error;
    }
}
