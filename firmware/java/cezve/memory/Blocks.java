package cezve.memory;

import cezve.board.Panic;
import cezve.machine.Bytes;
import cezve.machine.Frequent;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;

/**
 * Memory outside the heap that is given back: threads' stacks, and {@link NativeMemory}. It lies between the heap and
 * the metaspace, and grows down. Blocks slide together over those that were released, and out of the metaspace's way,
 * so nothing that stays can keep the heap from what was freed.
 */
public final class Blocks {
    /** What is left above them for the metaspace to grow into before they must move. */
    private static final int GAP_BYTES = Spaces.METASPACE_RESERVE;
    /** No block is given out that would leave less than this for objects and classes. */
    private static final int KEPT_FREE = 1 << 20;
    /** What is kept once the reserves are open, since a shutdown hook needs a stack. */
    private static final int KEPT_FREE_AT_THE_END = Reserves.HEAP_BYTES / 2;
    /** Stacks that take less than this in all are never folded. */
    private static final int LEAST_SLACK = 256 << 10;
    /** With less than this free, a thread that has been unfolded has the garbage collected. */
    private static final int KEPT_FOR_UNFOLDING = Reserves.MEMORY_BYTES + (64 << 10);

    /** The size of all together, and the part of it that folding would save. */
    static int used;
    private static int slack;
    /** The next packing folds all that it can. */
    private static boolean mustFold;
    /** The last unfolding has left little room. */
    private static boolean isCramped;
    private static Block highest;
    private static Block lowest;

    private Blocks() {}

    /** An address, or that of the lowest block if that is lower. */
    @NoAllocation
    @Frequent
    static int below(int address) {
        return lowest != null && lowest.address < address ? lowest.address : address;
    }

    @NoAllocation
    private static int gap() {
        return Metaspace.bottom - highest.address - highest.bytes;
    }

    /** A block of whole cache lines, or null. A stack must move to its block before anything else is allocated. */
    public static Block take(int bytes, CallStack stack) {
        bytes = Bytes.roundUp(bytes, Layout.LINE_BYTES);
        int kept = Reserves.areOpen() ? KEPT_FREE_AT_THE_END : KEPT_FREE;
        if (isCrowded() || (Heap.spareAbove(Spaces.oldTop) < bytes + kept && canFold())) {
            foldAll();
        }
        if (!Heap.canYield(bytes + kept)) {
            return null;
        }
        Block block = Block.take();
        if (lowest != null && (lowest.address - bytes < Spaces.zeroedEnd() + kept / 2 || isMostlyHoles())) {
            pack(topFor(GAP_BYTES, bytes));
        }
        block.stack = stack;
        addLowest(block, (lowest == null ? topFor(GAP_BYTES, bytes) : lowest.address) - bytes, bytes);
        return block;
    }

    @NoAllocation
    private static void addLowest(Block block, int address, int bytes) {
        FileCache.clearFrom(address);
        block.address = address;
        block.bytes = bytes;
        block.higher = lowest;
        block.lower = null;
        if (lowest == null) {
            highest = block;
        } else {
            lowest.lower = block;
        }
        lowest = block;
        used += bytes;
        slack += block.slack();
    }

    @NoAllocation
    static boolean canFold() {
        return slack > LEAST_SLACK;
    }

    /** Whether the stacks' unused room is more than all the memory that is left. */
    @NoAllocation
    private static boolean isCrowded() {
        return canFold() && slack > Heap.spareAbove(Spaces.oldTop);
    }

    @NoAllocation
    private static void foldAll() {
        mustFold = true;
        pack(Metaspace.bottom - (gap() < GAP_BYTES ? gap() : GAP_BYTES));
    }

    /** Moves a folded stack below the others, into the room that the heap always leaves. */
    @NoAllocation
    static void unfold(Block block) {
        int bytes = Bytes.roundUp(block.stack.unfoldedBytes(), Layout.LINE_BYTES);
        if (isCrowded() || lowest.address - bytes < Spaces.zeroedEnd() + Reserves.HEAP_BYTES) {
            mustFold = true;
            pack(topFor(GAP_BYTES, bytes + KEPT_FOR_UNFOLDING));
        }
        int address = lowest.address - bytes;
        if (address < Spaces.zeroedEnd()) {
            Panic.halt(Magic.utf8("The threads' stacks have filled the memory, so that none of them can go on.\n"));
        }
        vacate(block);
        block.stack.isFolded = false;
        addLowest(block, address, bytes);
        block.stack.relocate(address);
        isCramped = Heap.spareAbove(Spaces.zeroedEnd()) < KEPT_FOR_UNFOLDING;
    }

    /** For a thread that has just resumed. Stacks can deepen without allocating, and then need the garbage's room. */
    public static void restoreRoom() {
        if (isCramped) {
            isCramped = false;
            Heap.canYield(KEPT_FOR_UNFOLDING);
        }
    }

    /** Waiting for that keeps the copying in proportion to what has been released. */
    private static boolean isMostlyHoles() {
        return Metaspace.bottom - lowest.address > 2 * (used + GAP_BYTES);
    }

    /** Gives back a block's memory, unless that has been done, and keeps its record. */
    @NoAllocation
    static void vacate(Block block) {
        if (block.bytes == 0) {
            return;
        }
        used -= block.bytes;
        slack -= block.slack();
        block.bytes = 0;
        if (block.higher == null) {
            highest = block.lower;
        } else {
            block.higher.lower = block.lower;
        }
        if (block.lower == null) {
            lowest = block.higher;
        } else {
            block.lower.higher = block.higher;
        }
    }

    public static void release(Block block) {
        vacate(block);
        block.recycle();
    }

    /** After the metaspace has grown. The more there is to move, the longer it is until the next time. */
    static void makeWay() {
        if (highest != null && gap() < 0) {
            pack(topFor(GAP_BYTES + used / 8, 0));
        }
    }

    /** Leaves no memory free above or among the blocks. */
    static void squeeze() {
        pack(Metaspace.bottom);
    }

    /** After a major collection, gives the heap all that the blocks can spare. Under stress they move and fold. */
    @NoAllocation
    static void tighten(boolean isLastResort) {
        mustFold = Collector.stressInterval != 0 || isCrowded() || (isLastResort && canFold());
        if (Collector.stressInterval != 0) {
            pack(topFor(gap() == GAP_BYTES ? GAP_BYTES - Layout.LINE_BYTES : GAP_BYTES, 0));
        } else {
            pack(topFor(gap() < GAP_BYTES ? gap() : GAP_BYTES, 0));
        }
    }

    /** Where the blocks can end, with up to a gap above them and room for some more bytes below. */
    @NoAllocation
    private static int topFor(int wantedGap, int moreBytes) {
        int spare = Heap.spareAbove(Spaces.zeroedEnd()) - moreBytes - Reserves.MEMORY_BYTES;
        return Metaspace.bottom - ((spare < 0 ? 0 : spare < wantedGap ? spare : wantedGap) & -Layout.LINE_BYTES);
    }

    /** Puts the blocks side by side, below an address. */
    @NoAllocation
    private static void pack(int top) {
        if (CallStack.running.block == null) {
            slideTo(top);
        } else {
            // This empties the stack cache, so that nothing spills to where the running stack used to be.
            CallStack.running.takeOver();
            slideWithOwnStackTo(top);
        }
    }

    /** It returns on the stack's new place. Until then, its frames are only in the stack cache. */
    @NoAllocation
    private static void slideWithOwnStackTo(int top) {
        CallStack.running.suspend(Magic.frame());
        slideTo(top);
        CallStack.running.enter();
    }

    /** Blocks that go up move first, from the highest on, and then the others, so that none lands on another. */
    @NoAllocation
    private static void slideTo(int top) {
        for (Block block = highest; block != null; block = block.lower) {
            if (block.stack != null) {
                resize(block);
            }
            top -= block.bytes;
            block.destination = top;
            FileCache.clearFrom(top);
            if (block.destination > block.address) {
                move(block);
            }
        }
        for (Block block = lowest; block != null; block = block.higher) {
            if (block.destination < block.address) {
                move(block);
            }
        }
        mustFold = false;
    }

    @NoAllocation
    private static void resize(Block block) {
        used -= block.bytes;
        slack -= block.slack();
        block.stack.isFolded |= mustFold && block.slack() != 0 && block.stack != CallStack.running;
        block.bytes = Bytes.roundUp(block.stack.shrink(), Layout.LINE_BYTES);
        used += block.bytes;
        slack += block.slack();
    }

    @NoAllocation
    private static void move(Block block) {
        if (block.stack != null) {
            block.stack.relocate(block.destination);
        } else {
            Bytes.copy(block.address, block.destination, block.bytes);
        }
        block.address = block.destination;
    }
}
