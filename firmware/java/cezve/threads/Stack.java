package cezve.threads;

import cezve.machine.CriticalSection;
import cezve.machine.Handles;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Observed;
import cezve.machine.Trap;
import cezve.memory.Block;
import cezve.memory.Blocks;
import cezve.memory.CallStack;
import cezve.memory.Metaspace;
import cezve.metadata.Frames;
import cezve.metadata.FusedCode;
import cezve.metadata.WayBack;

/**
 * Gives threads their stacks. All but the main thread's start small, and move to a block of twice the size when they
 * are full. So the firmware must not keep a slot's number across a call of {@link #ensureRoom}.
 */
public final class Stack {
    /** How far past the limit the firmware may recurse. */
    private static final int FIRMWARE_SLOTS = 1024;

    private static int defaultSlots;
    private static StackOverflowError spareError;

    private Stack() {}

    public static void prepareError() {
        spareError = new StackOverflowError();
        spareError.setStackTrace(new StackTraceElement[0]);
    }

    /** Gives a new thread a stack that may grow to a size, or with 0 to the main thread's. */
    static boolean provide(CallStack stack, long bytes) {
        int possibleBytes = (bytes >> Layout.ADDRESS_BITS) != 0 ? 1 << Layout.ADDRESS_BITS : (int) bytes;
        int most = bytes <= 0 ? defaultSlots : possibleBytes / Layout.SLOT_BYTES;
        most = most < CallStack.FIRST_SLOTS ? CallStack.FIRST_SLOTS : most;
        stack.block = Blocks.take(CallStack.bytesFor(CallStack.FIRST_SLOTS, most), stack);
        if (stack.block != null) {
            stack.begin(stack.block.address, CallStack.FIRST_SLOTS, most);
        }
        return stack.block != null;
    }

    /** Leaves the boot stack for the main thread's own. */
    public static void startOnNew(int bytes) {
        defaultSlots = bytes / Layout.SLOT_BYTES;
        int address = Metaspace.takeLines(CallStack.bytesFor(defaultSlots, defaultSlots));
        CallStack.running.begin(address, defaultSlots, defaultSlots);
        CallStack.running.enter();
    }

    /** It returns false at the full size. If memory runs out before, there is no room to make an error. */
    private static boolean grow() {
        CallStack stack = CallStack.running;
        int slots = stack.limit - stack.bottom;
        if (slots == stack.mostSlots) {
            return false;
        }
        slots = 2 * slots < stack.mostSlots ? 2 * slots : stack.mostSlots;
        Block old = stack.block;
        Block block = Blocks.take(CallStack.bytesFor(slots, stack.mostSlots), stack);
        if (block == null) {
            throw exhausted(false);
        }
        stack.move(block, slots);
        Blocks.release(old);
        return true;
    }

    /** The hardware doesn't check the firmware's frames, so its recursion must. */
    public static void ensureRoom() {
        if (Frames.pointer(Magic.frame()) > CallStack.running.limit && !CallStack.isOverflowing() && !grow()
                && Frames.pointer(Magic.frame()) > CallStack.running.limit + FIRMWARE_SLOTS) {
            throw exhausted(true);
        }
    }

    @Handles(Trap.STACK_OVERFLOW)
    static void overflow(int pc) {
        if (FusedCode.hasRecords(pc)) {
            WayBack.leave(FusedCode.recordAt(pc), Frames.callerWord(Frames.pointer(Magic.frame())));
        }
        if (!grow()) {
            throw exhausted(!CallStack.isOverflowing());
        }
        Frames.returnTo(Frames.pointer(Magic.frame()), pc);
    }

    @Observed("StackExhausted")
    private static StackOverflowError exhausted(boolean hasReserve) {
        if (!hasReserve) {
            return spareError;
        }
        CriticalSection.enter();
        CallStack.setOverflowing(true);
        try {
            return new StackOverflowError();
        } catch (OutOfMemoryError heapIsFullToo) {
            return spareError;
        } finally {
            CallStack.setOverflowing(false);
            CriticalSection.leave();
        }
    }
}
