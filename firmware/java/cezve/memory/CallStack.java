package cezve.memory;

import cezve.machine.Bytes;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.machine.NoAllocation;
import cezve.machine.Trap;
import cezve.metadata.Frames;

/**
 * A thread's stack, as the collector scans and moves it. Above the program's limit it has a reserve, for the firmware
 * and for making errors.
 *
 * <p>The main thread's has its full size from the start, and stays where it is. The others are {@link Blocks}, which
 * move and shrink. So the firmware must not keep a slot's number across anything that allocates. When memory is short,
 * a suspended one is <i>folded</i>: it keeps only its frames, and gets its room back before it runs again.
 */
@NoAllocation
public final class CallStack extends Metadata {
    public static final int FIRST_SLOTS = 512;
    /** How far past the limit the library may go while it constructs a StackOverflowError. */
    private static final int ERROR_SLOTS = 2048;
    /** It has room above the error's slots for an operand stack and the collector. */
    private static final int RESERVE_SLOTS = 3584;
    /** A stack that can still grow makes no error. */
    private static final int SMALL_RESERVE_SLOTS = 1152;
    /** A fill may reach the first frame's unwritten link and the slots below it, and must find no tags there. */
    private static final int PADDING_BYTES = Layout.SPILL_SLOTS * Layout.SLOT_BYTES;
    /** The references that a thread's record needs lie in so many bytes at {@link #roots}. */
    static final int ROOT_BYTES = 8;

    public static CallStack running;
    /** The running stack's {@link #bottom}, where observers find it. */
    private static int runningBottom;
    /** All that belong to live threads. */
    public static CallStack newest;
    /** The most that the operands of any linked method may take beyond what a reserve has room for. */
    private static int widestReach;
    private static boolean isOverflowing;

    /** The {@code threads.Task} that runs on it. */
    public final Metadata thread;
    public final int roots;
    public CallStack older;
    private CallStack newer;
    /** Since the last collection, so that it may refer to the nursery. */
    boolean hasRun;
    /** Since the last major collection, so that its frames may have other dead locals. */
    boolean hasRunSinceMajor;
    /** Its thread reports an exception or ends, and may use the {@link Reserves} for that. */
    public boolean isEnding;
    boolean isFolded;
    /** Where it goes on, while another runs. */
    private int pc;
    public int frame;
    int stackPointer;
    /** Its memory. It is null for the main thread's. */
    public Block block;
    /** The frame of its first method, which has no link. */
    public int bottom;
    /** The last slot that a frame may take. */
    public int limit;
    /** How many slots it may grow to. */
    public int mostSlots;

    public CallStack(Metadata thread) {
        this.thread = thread;
        roots = Metaspace.allocate(ROOT_BYTES);
    }

    /** Sets the limit of the stack that the chip starts on, which has no record at first. */
    public static void limitBootStack(int from, int to) {
        runningBottom = from / Layout.SLOT_BYTES;
        Magic.setStackLimit(to / Layout.SLOT_BYTES - RESERVE_SLOTS);
    }

    /** Becomes the record of the stack that the chip starts on. */
    public void adoptBootStack(int to) {
        running = this;
        bottom = runningBottom;
        limit = to / Layout.SLOT_BYTES - RESERVE_SLOTS;
        mostSlots = limit - bottom;
    }

    /** From now on the collector scans it. */
    public void enlist() {
        older = newest;
        newer = null;
        if (newest != null) {
            newest.newer = this;
        }
        newest = this;
        hasRun = true;
        isEnding = false;
    }

    public void retire() {
        if (newer == null) {
            newest = older;
        } else {
            newer.older = older;
        }
        if (older != null) {
            older.newer = newer;
        }
    }

    /** A slot as {@code Magic.loadSlot} gives it. A suspended stack is all in memory. */
    public long slot(int slot) {
        return this == running ? Magic.loadSlot(slot) : Magic.loadLong(slot * Layout.SLOT_BYTES);
    }

    /** Puts a number in a slot. */
    void setSlot(int slot, int value) {
        if (this == running) {
            Magic.storeSlot(slot, value, 0);
        } else {
            Magic.storeInt(slot * Layout.SLOT_BYTES, value);
            Magic.storeInt(slot * Layout.SLOT_BYTES + 4, 0);
        }
    }

    /** Takes note of a method's reach, in slots. */
    public static void allowFor(int reach) {
        widestReach = reach > widestReach ? reach : widestReach;
    }

    public static boolean isOverflowing() {
        return isOverflowing;
    }

    /** Opens the part of the reserve in which a StackOverflowError is made, or closes it. */
    public static void setOverflowing(boolean isOpen) {
        isOverflowing = isOpen;
        Magic.setStackLimit(isOpen ? running.limit + ERROR_SLOTS : running.limit);
    }

    /** The size of the memory for so many slots and their reserve. */
    public static int bytesFor(int slots, int mostSlots) {
        return PADDING_BYTES + (slots + (slots < mostSlots ? SMALL_RESERVE_SLOTS : RESERVE_SLOTS)) * Layout.SLOT_BYTES;
    }

    /** Lays it out at an address, with the handler of {@code Trap.START} about to run. */
    public void begin(int address, int slots, int most) {
        Bytes.clear(address, address + PADDING_BYTES + Layout.LINK_SLOTS * Layout.SLOT_BYTES);
        bottom = (address + PADDING_BYTES) / Layout.SLOT_BYTES;
        limit = bottom + slots;
        mostSlots = most;
        pc = Magic.loadInt(Pool.address(Trap.START));
        frame = bottom;
        stackPointer = bottom + Layout.LINK_SLOTS;
    }

    /** Goes on where it was suspended. It doesn't return. */
    public void enter() {
        running = this;
        runningBottom = bottom;
        Magic.setStackLimit(isOverflowing ? limit + ERROR_SLOTS : limit);
        Magic.switchStack(pc, frame, stackPointer);
    }

    /** Writes the stack cache to memory, and notes that the stack goes on with the return from a frame. */
    void suspend(int frameWord) {
        int callee = Frames.pointer(frameWord);
        pc = Frames.callSite(callee) + 1;
        frame = Frames.callerWord(callee);
        int end = Frames.firstArgument(frameWord);
        stackPointer = end;
        hasRun = hasRunSinceMajor = true;
        for (int slot = Magic.lowestCached(); slot < end; slot++) {
            Magic.storeLong(slot * Layout.SLOT_BYTES, Magic.loadSlot(slot));
        }
    }

    /** Leaves the running stack for this one. It returns when a thread changes back. */
    public void takeOver() {
        running.suspend(Magic.frame());
        enter();
    }

    /** Moves it, while it is suspended, to other memory, which may overlap its own. */
    void relocate(int address) {
        int distance = (address + PADDING_BYTES) / Layout.SLOT_BYTES - bottom;
        Bytes.copy(bottom * Layout.SLOT_BYTES, address + PADDING_BYTES, (stackPointer - bottom) * Layout.SLOT_BYTES);
        Bytes.clear(address, address + PADDING_BYTES);
        bottom += distance;
        limit += distance;
        stackPointer += distance;
        frame += distance;
        for (int callee = Frames.pointer(frame); callee != bottom; ) {
            int link = (callee + Layout.LINK_FRAME) * Layout.SLOT_BYTES;
            Magic.storeInt(link, Magic.loadInt(link) + distance);
            callee = Frames.pointer(Magic.loadInt(link));
        }
    }

    /** Lowers the limit of a suspended stack that uses little of its room, and returns the bytes that it now needs. */
    int shrink() {
        int slots = FIRST_SLOTS;
        while (slots < 2 * (stackPointer - bottom + widestReach)) {
            slots *= 2;
        }
        if (bottom + slots < limit && !isOverflowing) {
            limit = bottom + slots;
        }
        return isFolded ? PADDING_BYTES + (stackPointer - bottom) * Layout.SLOT_BYTES : unfoldedBytes();
    }

    int unfoldedBytes() {
        return bytesFor(limit - bottom, mostSlots);
    }

    /** Gives it its room back, if it is folded. That moves the other stacks too, but collects nothing. */
    public void unfold() {
        if (isFolded) {
            Blocks.unfold(block);
        }
    }

    /** Moves the running stack to a block with room for so many slots, and returns there. */
    public void move(Block larger, int slots) {
        suspend(Magic.frame());
        relocate(larger.address);
        block = larger;
        limit = bottom + slots;
        enter();
    }
}
