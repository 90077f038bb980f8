package cezve.memory;

import cezve.library.ReferenceQueues;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Native;
import cezve.machine.NoAllocation;
import cezve.machine.Supplies;

/** Memory outside the heap that is given back: stacks, and Unsafe's. A block is reused whole. */
@Supplies("jdk/internal/misc/Unsafe")
public final class Blocks {
    /** Before each block: its size, and while it is free, the next such block. */
    private static final int SIZE = 8;
    private static final int NEXT = 4;
    /** The heap never gets a block back, so some memory is left for it and for classes. */
    private static final int KEPT_FREE = 1 << 20;

    private static int firstFree;

    private Blocks() {}

    /** A block of at least a size, aligned as a long, or 0. */
    public static int take(int bytes) {
        for (int before = 0, block = firstFree; block != 0; before = block, block = Magic.loadInt(block - NEXT)) {
            int size = Magic.loadInt(block - SIZE);
            if (size >= bytes && size <= 2 * bytes + Layout.LINE_BYTES) {
                if (before == 0) {
                    firstFree = Magic.loadInt(block - NEXT);
                } else {
                    Magic.storeInt(before - NEXT, Magic.loadInt(block - NEXT));
                }
                return block;
            }
        }
        int total = Bytes.roundUp(SIZE + bytes, Layout.LINE_BYTES);
        if (!Heap.canYieldAbove(Metaspace.bottom - total - KEPT_FREE)) {
            return 0;
        }
        int block = Metaspace.takeLines(total) + SIZE;
        Magic.storeInt(block - SIZE, total - SIZE);
        return block;
    }

    @NoAllocation
    public static void release(int block) {
        Magic.storeInt(block - NEXT, firstFree);
        firstFree = block;
    }

    @Native
    static long allocateMemory0(Object self, long bytes) {
        if (bytes >> Layout.ADDRESS_BITS != 0) {
            return 0;
        }
        // A failure has collected garbage, and buffers that were found dead give their memory back.
        int block = take((int) bytes);
        return block == 0 && ReferenceQueues.enqueueCleared() ? take((int) bytes) : block;
    }

    @Native
    static void freeMemory0(Object self, long address) {
        release((int) address);
    }
}
