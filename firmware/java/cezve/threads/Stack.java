package cezve.threads;

import cezve.machine.Handles;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Observed;
import cezve.machine.Trap;
import cezve.memory.Blocks;
import cezve.memory.Bytes;
import cezve.memory.Heap;
import cezve.memory.Pool;
import cezve.runtime.Frames;

/**
 * The threads' stacks. Above the program's limit each has a reserve, for the firmware and for making errors.
 *
 * <p>The main thread's has its full size from the start. The others start small, and move to a block of twice the
 * size when they are full. So the firmware must not keep a slot's number across a call of the library or of
 * {@link #ensureRoom}.
 */
public final class Stack {
    /** How far past the limit the firmware may recurse. */
    private static final int FIRMWARE_SLOTS = 1024;
    /** How far the library may go while it constructs a StackOverflowError. */
    private static final int ERROR_SLOTS = 2048;
    /** With room above those for an operand stack and the collector. */
    private static final int RESERVE_SLOTS = 3584;
    /** A stack that can still grow needs only that room. */
    private static final int SMALL_RESERVE_SLOTS = 1152;
    private static final int FIRST_SLOTS = 512;
    /** A fill may reach the first frame's unwritten link and the slots below it, and must find no tags there. */
    private static final int PADDING_BYTES = Layout.SPILL_SLOTS * Layout.SLOT_BYTES;

    /** The running thread's. */
    private static int bottom;
    private static int defaultSlots;
    private static boolean overflowing;
    private static StackOverflowError spareError;

    private Stack() {}

    /** Adopts the stack that the chip starts on. */
    public static void setUp(int from, int to) {
        bottom = from / Layout.SLOT_BYTES;
        Magic.setStackLimit(to / Layout.SLOT_BYTES - RESERVE_SLOTS);
    }

    /** Gives that to the main thread, once it has a record. */
    public static void describeBootStack(int to) {
        Task main = Scheduler.running;
        main.bottom = bottom;
        main.limit = to / Layout.SLOT_BYTES - RESERVE_SLOTS;
        main.mostSlots = main.limit - bottom;
    }

    public static void prepareError() {
        spareError = new StackOverflowError();
        spareError.setStackTrace(new StackTraceElement[0]);
    }

    /** The frame of the first method, which has no link. */
    @NoAllocation
    public static int bottom() {
        return bottom;
    }

    /** A block for so many slots and their reserve, or 0. */
    private static int take(int slots, int mostSlots) {
        int reserve = slots < mostSlots ? SMALL_RESERVE_SLOTS : RESERVE_SLOTS;
        int block = Blocks.take(PADDING_BYTES + (slots + reserve) * Layout.SLOT_BYTES);
        if (block != 0) {
            Bytes.clear(block, block + 2 * PADDING_BYTES);
        }
        return block;
    }

    @NoAllocation
    private static void assign(Task task, int block, int slots) {
        task.block = block;
        task.bottom = (block + PADDING_BYTES) / Layout.SLOT_BYTES;
        task.limit = task.bottom + slots;
    }

    private static boolean provide(Task task, int slots, int mostSlots) {
        int block = take(slots, mostSlots);
        if (block != 0) {
            assign(task, block, slots);
            task.mostSlots = mostSlots;
            task.pc = Magic.loadInt(Pool.address(Trap.START));
            task.frame = task.bottom;
            task.stackPointer = task.bottom + Layout.LINK_SLOTS;
        }
        return block != 0;
    }

    /** Gives a new thread a stack that may grow to a size, or with 0 to the main thread's. */
    static boolean provide(Task task, long bytes) {
        int most = bytes <= 0 ? defaultSlots
                : (bytes >> Layout.ADDRESS_BITS != 0 ? 1 << Layout.ADDRESS_BITS : (int) bytes) / Layout.SLOT_BYTES;
        return provide(task, FIRST_SLOTS, most < FIRST_SLOTS ? FIRST_SLOTS : most);
    }

    /** Leaves the boot stack for a new one, where the handler of {@code Trap.START} runs. */
    public static void startOnNew(int bytes) {
        defaultSlots = bytes / Layout.SLOT_BYTES;
        if (!provide(Scheduler.running, defaultSlots, defaultSlots)) {
            throw Heap.exhausted(true);
        }
        enter(Scheduler.running);
    }

    @NoAllocation
    private static void enter(Task task) {
        bottom = task.bottom;
        Magic.setStackLimit(task.limit);
        Magic.switchStack(task.pc, task.frame, task.stackPointer);
    }

    /** Writes the stack cache to memory, and notes that the thread goes on with the return from a frame. */
    @NoAllocation
    private static void suspend(Task task, int frameWord) {
        int frame = Frames.pointer(frameWord);
        task.pc = Frames.callSite(frame) + 1;
        task.frame = Frames.callerWord(frame);
        int end = Frames.firstArgument(frameWord);
        task.stackPointer = end;
        task.hasRun = true;
        for (int slot = Magic.lowestCached(); slot < end; slot++) {
            Magic.storeLong(slot * Layout.SLOT_BYTES, Magic.loadSlot(slot));
        }
    }

    /** It returns when another thread changes back. */
    @NoAllocation
    static void exchange(Task from, Task to) {
        suspend(from, Magic.frame());
        enter(to);
    }

    /** It returns on the new block. */
    @NoAllocation
    private static void move(Task task, int block, int slots) {
        suspend(task, Magic.frame());
        assign(task, block, slots);
        int distance = task.bottom - bottom;
        Bytes.copy(bottom * Layout.SLOT_BYTES, task.bottom * Layout.SLOT_BYTES,
                (task.stackPointer - bottom) * Layout.SLOT_BYTES);
        task.stackPointer += distance;
        task.frame += distance;
        for (int frame = Frames.pointer(task.frame); frame != task.bottom; ) {
            int link = (frame + Layout.LINK_FRAME) * Layout.SLOT_BYTES;
            Magic.storeInt(link, Magic.loadInt(link) + distance);
            frame = Frames.pointer(Magic.loadInt(link));
        }
        enter(task);
    }

    /** It returns false at the full size. If memory runs out before, there is no room to make an error. */
    private static boolean grow() {
        Task task = Scheduler.running;
        int slots = task.limit - task.bottom;
        if (slots == task.mostSlots) {
            return false;
        }
        slots = 2 * slots < task.mostSlots ? 2 * slots : task.mostSlots;
        int old = task.block;
        int block = take(slots, task.mostSlots);
        if (block == 0) {
            throw exhausted(false);
        }
        move(task, block, slots);
        Blocks.release(old);
        return true;
    }

    /** The hardware doesn't check the firmware's frames, so its recursion must. */
    public static void ensureRoom() {
        if (!overflowing && Frames.pointer(Magic.frame()) > Scheduler.running.limit && !grow()
                && Frames.pointer(Magic.frame()) > Scheduler.running.limit + FIRMWARE_SLOTS) {
            throw exhausted(true);
        }
    }

    @Handles(Trap.STACK_OVERFLOW)
    static void overflow(int pc) {
        if (!grow()) {
            throw exhausted(!overflowing);
        }
        Frames.returnTo(Frames.pointer(Magic.frame()), pc);
    }

    @Observed("StackExhausted")
    private static StackOverflowError exhausted(boolean hasReserve) {
        if (!hasReserve) {
            return spareError;
        }
        overflowing = true;
        Scheduler.holds++;
        Magic.setStackLimit(Scheduler.running.limit + ERROR_SLOTS);
        try {
            return new StackOverflowError();
        } catch (OutOfMemoryError heapIsFullToo) {
            return spareError;
        } finally {
            overflowing = false;
            Scheduler.holds--;
            Magic.setStackLimit(Scheduler.running.limit);
        }
    }
}
