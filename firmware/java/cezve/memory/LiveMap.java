package cezve.memory;

import cezve.machine.Bytes;
import cezve.machine.Inlined;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Observed;

/**
 * A bit for each live word of the heap and, for each 32 words, where they will move to. So objects need no
 * forwarding word, and dead ones are never visited.
 */
@NoAllocation
final class LiveMap {
    private static int base;
    private static int bits;
    /** The table of destinations. Until it is filled, the marker has it for its stack. */
    static int destinations;
    private static int tableBytes;

    private LiveMap() {}

    /** The size of each of the two tables. */
    static int bytesFor(int heapBytes) {
        return Bytes.roundUp(((heapBytes >> Layout.BLOCK_SHIFT) + 1) * 4, Layout.LINE_BYTES);
    }

    static void begin(int heapBase, int heapEnd, int tables) {
        base = heapBase;
        tableBytes = bytesFor(heapEnd - heapBase);
        bits = tables;
        destinations = bits + tableBytes;
        Bytes.clear(bits, destinations);
    }

    @Inlined
    static boolean isLive(int address) {
        int offset = address - base;
        return ((Magic.loadInt(bits + ((offset >> Layout.BLOCK_SHIFT) << 2)) >> (offset >> 2)) & 1) != 0;
    }

    @Inlined
    static void setLive(int address, int size) {
        int first = (address - base) >> 2;
        int last = first + (size >> 2) - 1;
        int word = bits + ((first >> 5) << 2);
        int mask = -1 << first;
        for (int lastWord = bits + ((last >> 5) << 2); word < lastWord; word += 4) {
            Magic.storeInt(word, Magic.loadInt(word) | mask);
            mask = -1;
        }
        Magic.storeInt(word, Magic.loadInt(word) | (mask & (-1 >>> ~last)));
    }

    /** The first live address from one on, or else {@code end}. */
    static int nextLive(int address, int end) {
        int offset = address - base;
        int word = bits + ((offset >> Layout.BLOCK_SHIFT) << 2);
        int found = Magic.loadInt(word) & (-1 << (offset >> 2));
        for (int last = bits + (((end - base) >> Layout.BLOCK_SHIFT) << 2); found == 0; found = Magic.loadInt(word)) {
            if (word == last) {
                return end;
            }
            word += 4;
        }
        return base + ((word - bits) << (Layout.BLOCK_SHIFT - 2)) + 4 * countBits((found & -found) - 1);
    }

    /** Fills the table of destinations, and returns where the heap will end. */
    static int plan() {
        int next = base;
        int distance = tableBytes;
        for (int word = bits, end = destinations; word < end; word += 4) {
            int live = Magic.loadInt(word);
            if (live != 0) {
                Magic.storeInt(word + distance, next);
                next += live == -1 ? 1 << Layout.BLOCK_SHIFT : 4 * countBits(live);
            }
        }
        return next;
    }

    @Observed("Destination")
    static int destinationOf(int address) {
        int offset = address - base;
        int entry = (offset >> Layout.BLOCK_SHIFT) << 2;
        int before = Magic.loadInt(bits + entry) & ~(-1 << (offset >> 2));
        return Magic.loadInt(destinations + entry) + 4 * countBits(before);
    }

    @Inlined
    private static int countBits(int word) {
        word -= (word >>> 1) & 0x55555555;
        word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
        return (((word + (word >>> 4)) & 0x0f0f0f0f) * 0x01010101) >>> 24;
    }
}
