package cezve.memory;

import cezve.machine.Bytes;
import cezve.machine.Implements;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.machine.NoAllocation;
import cezve.metadata.Klass;

/**
 * Memory for class files, metadata and code. It grows down from the top, and pushes the {@link Blocks} before it. What
 * is taken for a class that has an {@link Arena} is freed with that class, and all else stays.
 */
public final class Metaspace {
    private static final int CHUNK_BYTES = 16 << 10;
    /** Of a chunk, when the next is begun. */
    private static final int MOST_WASTED_BYTES = 256;

    public static int top;
    /** Nothing below this is taken. */
    static int bottom;
    /**
     * The bytes from the bottom up that were loans or tracts. Roots may still point there, and would pass for objects'
     * addresses, so the heap gets them only from a major collection, which clears those roots.
     */
    static int returned;
    private static int next;
    private static int zeroed;
    private static int end;
    private static int nextCode;
    private static int codeEnd;

    private Metaspace() {}

    public static void setUp(int end) {
        bottom = top = end;
    }

    public static int usedBytes() {
        return top - bottom - returned - Tracts.freeBytes;
    }

    @NoAllocation
    public static int bottom() {
        return bottom;
    }

    /** Whole cache lines, with whatever they held. */
    public static int takeLines(int bytes) {
        bytes = Bytes.roundUp(bytes, Layout.LINE_BYTES);
        int freed = (bytes >>> Layout.ADDRESS_BITS) != 0 ? 0 : Tracts.takeForGood(bytes);
        return freed != 0 ? freed : takeNewLines(bytes);
    }

    /** They lie below all that is taken. */
    static int takeNewLines(int bytes) {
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

    /** Aligned memory. A small piece is zeroed, and any other has whatever it held. */
    public static int take(int bytes) {
        if (bytes > end - next) {
            if (bytes > MOST_WASTED_BYTES) {
                return takeLines(bytes);
            }
            zeroed = next = takeLines(CHUNK_BYTES);
            end = next + CHUNK_BYTES;
        }
        bytes = (bytes + 3) & -4;
        next += bytes;
        // Clearing a whole line spares reading it from memory.
        for (; zeroed < next; zeroed += Layout.LINE_BYTES) {
            Magic.clearLine(zeroed);
        }
        return next - bytes;
    }

    /** The same in a class's arena, unless that is null. */
    public static int take(Metadata arena, int bytes) {
        return arena == null ? take(bytes) : ((Arena) arena).take((bytes + 3) & -4);
    }

    /** Zeroed memory. */
    @Implements("Metadata.allocate")
    public static int allocate(int bytes) {
        Metadata arena = Metadata.arenaOfNext;
        Metadata.arenaOfNext = null;
        int address = take(arena, bytes);
        if (arena != null || bytes > MOST_WASTED_BYTES) {
            Bytes.clear(address, address + bytes);
        }
        return address;
    }

    public static int allocate(Klass owner, int bytes) {
        Metadata.arenaOfNext = owner.arena;
        return allocate(bytes);
    }

    public static <T> T array(Klass owner, int length) {
        Metadata.arenaOfNext = owner.arena;
        return array(length);
    }

    /** An array of ints or of metadata. */
    @Implements("Metadata.array")
    public static <T> T array(int length) {
        int address = allocate(arrayBytes(length));
        Magic.storeInt(address + Layout.ARRAY_LENGTH, length);
        return Magic.at(address);
    }

    /** An array of ints or of metadata that starts with another's elements, as far as they fit. */
    public static <T> T copyOf(Klass owner, T original, int length) {
        T copy = array(owner, length);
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
    public static int takeCode(Klass owner, int bytes) {
        bytes = (bytes + 3) & -4;
        if (owner.arena != null) {
            return ((Arena) owner.arena).takeCode(bytes + 4);
        }
        if (bytes + 4 > codeEnd - nextCode) {
            int size = bytes + 4 > CHUNK_BYTES ? bytes + 4 : CHUNK_BYTES;
            nextCode = takeLines(size);
            codeEnd = nextCode + size;
        }
        nextCode += bytes;
        return nextCode - bytes;
    }
}
