package cezve.memory;

import cezve.machine.Bytes;
import cezve.machine.Implements;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;

/** Memory for class files, metadata and code. It grows down from the top, and pushes the {@link Blocks} before it. */
public final class Metaspace {
    private static final int CHUNK_BYTES = 16 << 10;
    /** Of a chunk, when the next is begun. */
    private static final int MOST_WASTED_BYTES = 256;

    public static int top;
    /** Nothing below this is taken. */
    static int bottom;
    /**
     * The bytes from the bottom up that were loans. Roots may still point there, and would pass for objects' addresses,
     * so the heap gets them only from a major collection, which clears those roots.
     */
    static int returned;
    private static int next;
    private static int end;
    private static int nextCode;
    private static int codeEnd;

    private Metaspace() {}

    public static void setUp(int end) {
        bottom = top = end;
    }

    @NoAllocation
    public static int bottom() {
        return bottom;
    }

    /** Whole cache lines, with whatever they held. */
    public static int takeLines(int bytes) {
        bytes = Bytes.roundUp(bytes, Layout.LINE_BYTES);
        if (bytes >= 0 && bytes <= returned) {
            returned -= bytes;
            return bottom + returned;
        }
        if ((bytes >>> Layout.ADDRESS_BITS) != 0
                || (!Heap.canYield(bytes + Reserves.MEMORY_BYTES) && !(Reserves.areOpen() && Heap.canYield(bytes)))) {
            throw Heap.exhausted("Metaspace");
        }
        bottom -= bytes - returned;
        returned = 0;
        FileCache.clearFrom(bottom);
        Blocks.makeWay();
        return bottom;
    }

    /** Whether so many bytes can be taken without a collection, and leave the program room to go on. */
    public static boolean isSpare(int bytes) {
        return Heap.spareAbove(Spaces.zeroedEnd()) >= bytes + Reserves.MEMORY_BYTES + 2 * Spaces.METASPACE_RESERVE;
    }

    /** Memory midway between the heap and the metaspace, for as long as neither grows by much and no file is read. */
    public static int idleMemory(int bytes) {
        FileCache.drop();
        return ((Spaces.zeroedEnd() + bottom - bytes) >> 1) & -Layout.LINE_BYTES;
    }

    @NoAllocation
    static boolean wasReturned(int address) {
        return address >= bottom && address < bottom + returned;
    }

    /** No root may point into what was returned. */
    @NoAllocation
    static void yieldReturned() {
        bottom += returned;
        returned = 0;
    }

    /** Aligned memory, with whatever it held. */
    public static int take(int bytes) {
        if (bytes > end - next) {
            if (bytes > MOST_WASTED_BYTES) {
                return takeLines(bytes);
            }
            next = takeLines(CHUNK_BYTES);
            end = next + CHUNK_BYTES;
        }
        bytes = (bytes + 3) & -4;
        next += bytes;
        return next - bytes;
    }

    /** Zeroed memory. */
    @Implements("Metadata.allocate")
    public static int allocate(int bytes) {
        int address = take(bytes);
        Bytes.clear(address, address + bytes);
        return address;
    }

    /** An array of ints or of metadata. */
    @Implements("Metadata.array")
    public static <T> T array(int length) {
        int address = allocate(arrayBytes(length));
        Magic.storeInt(address + Layout.ARRAY_LENGTH, length);
        return Magic.at(address);
    }

    /** An array of ints or of metadata that starts with another's elements, as far as they fit. */
    public static <T> T copyOf(T original, int length) {
        T copy = array(length);
        int common = Raw.lengthOf(original) < length ? Raw.lengthOf(original) : length;
        Raw.copy(original, Layout.ARRAY_ELEMENTS, copy, Layout.ARRAY_ELEMENTS, 4 * common);
        return copy;
    }

    public static int arrayBytes(int length) {
        return Layout.ARRAY_ELEMENTS + 4 * length;
    }

    /**
     * Memory for code. It shares no line with data, which the data cache could hold back from fetch, and
     * neither does the word after it, which fetch reads too.
     */
    public static int takeCode(int bytes) {
        bytes = (bytes + 3) & -4;
        if (bytes + 4 > codeEnd - nextCode) {
            int size = bytes + 4 > CHUNK_BYTES ? bytes + 4 : CHUNK_BYTES;
            nextCode = takeLines(size);
            codeEnd = nextCode + size;
        }
        nextCode += bytes;
        return nextCode - bytes;
    }
}
