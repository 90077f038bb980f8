package cezve.memory;

import cezve.machine.Bytes;
import cezve.machine.CriticalSection;
import cezve.machine.Frequent;
import cezve.machine.Inlined;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Observed;
import cezve.metadata.Klass;

/** Allocates objects: by bumping a pointer in the nursery, and a program's first large arrays in the old generation. */
public final class Heap {
    /** How much is zeroed at a time for {@code new}: enough to hide the trap, and little of the cache. */
    private static final int ZEROING_BYTES = 4096;
    /** No instance is larger. An array that is may skip the nursery. */
    private static final int LARGE_BYTES = 64 << 10;
    private static final String HEAP_SPACE = "Java heap space";

    /**
     * What is left for large arrays that skip the nursery. A program's first ones are mostly meant to stay, and are
     * spared the copy. One that keeps making them drops them too, which only the nursery makes cheap.
     */
    private static int oldAllowance;
    private static OutOfMemoryError spareError;

    private Heap() {}

    public static void prepareError() {
        spareError = new OutOfMemoryError(HEAP_SPACE);
        spareError.setStackTrace(new StackTraceElement[0]);
    }

    /**
     * Starts the generations, for a program.
     *
     * @param bytes the heap's size, or 0 for all that is free
     * @param nurseryBytes the nursery's size, or 0 to let it adapt
     * @param stressInterval the allocations between forced collections, or 0 for none
     */
    public static void open(int bytes, int nurseryBytes, int stressInterval) {
        int tableBytes = LiveMap.bytesFor(Spaces.limitTo(bytes));
        Remembered.setUp(Metaspace.takeLines(2 * tableBytes), tableBytes);
        NurserySize.setUp(nurseryBytes);
        Tally.reset();
        Spaces.oldTop = Spaces.top();
        Spaces.placeNursery(true);
        oldAllowance = Spaces.capacity() / 4;
        Collector.stressInterval = stressInterval;
    }

    /** What lies above an address of the heap, and is neither the metaspace's nor a block's. */
    @NoAllocation
    static int spareAbove(int address) {
        return Metaspace.bottom - Blocks.used - address;
    }

    /** Whether the heap leaves so many bytes for the metaspace or a block, after a collection if need be. */
    static boolean canYield(int bytes) {
        if (spareAbove(Spaces.zeroedEnd()) < bytes && bytes < Metaspace.bottom - Spaces.base) {
            Collector.collectYoung();
            if (spareAbove(Spaces.oldTop) < bytes) {
                Collector.collectAll();
            }
            if (spareAbove(Spaces.zeroedEnd()) < bytes && spareAbove(Spaces.oldTop) >= bytes) {
                Spaces.placeNursery(false);
            }
        }
        return spareAbove(Spaces.zeroedEnd()) >= bytes;
    }

    /** Makes sure that so many zeroed bytes follow the top. */
    @Frequent
    public static void makeRoom(int bytes) {
        if (!findRoom(bytes)) {
            throw exhausted(HEAP_SPACE);
        }
    }

    /** For fused code, which leaves errors and large arrays to bytecode. It returns whether it has made the room. */
    @Frequent
    public static boolean tryMakingRoom(int bytes) {
        return bytes <= LARGE_BYTES && findRoom(bytes);
    }

    @Frequent
    private static boolean findRoom(int bytes) {
        if (Collector.stressInterval != 0) {
            Collector.stress();
        }
        int room = Spaces.room();
        if (bytes > room) {
            if (!reclaim(bytes)) {
                return false;
            }
            room = Spaces.room();
        }
        zeroAhead(bytes, room);
        return true;
    }

    private static boolean reclaim(int bytes) {
        return Collector.reclaim(bytes) || (Arenas.freeDead() && Collector.reclaim(bytes));
    }

    @Frequent
    private static void zeroAhead(int bytes, int room) {
        int end = Spaces.top() + bytes;
        // Under stress every allocation must come to the firmware, and a reserve must not be left for others to take.
        if (bytes + ZEROING_BYTES <= room && Collector.stressInterval == 0 && !Reserves.isMakingError) {
            end = (end + ZEROING_BYTES) & -Layout.LINE_BYTES;
        }
        if (end > Spaces.zeroedEnd()) {
            FileCache.clearBelow(end);
            Bytes.clear(Spaces.zeroedEnd(), end);
            Magic.storeInt(Layout.HEAP_ZEROED, end);
        }
    }

    @Observed("MemoryExhausted")
    static OutOfMemoryError exhausted(String message) {
        if (Reserves.isMakingError) {
            return spareError;
        }
        Reserves.isMakingError = true;
        CriticalSection.enter();
        try {
            return new OutOfMemoryError(message);
        } finally {
            Reserves.isMakingError = false;
            CriticalSection.leave();
        }
    }

    private static Object allocate(int hub, int bytes) {
        if (bytes > Magic.loadInt(Layout.HEAP_ZEROED) - Magic.loadInt(Layout.HEAP_TOP)) {
            if (bytes <= LARGE_BYTES) {
                makeRoom(bytes);
            } else if (!makeRoomForLarge(bytes)) {
                return start(Spaces.takeOld(bytes), hub);
            }
        }
        int address = Magic.loadInt(Layout.HEAP_TOP);
        Magic.storeInt(Layout.HEAP_TOP, address + bytes);
        Magic.storeInt(address + Layout.OBJECT_HUB, hub);
        return Magic.at(address);
    }

    private static Object start(int address, int hub) {
        Magic.storeInt(address + Layout.OBJECT_HUB, hub);
        return Magic.at(address);
    }

    /** It returns whether that room is in the nursery, or else in the old generation. */
    private static boolean makeRoomForLarge(int bytes) {
        if (Collector.stressInterval != 0) {
            Collector.stress();
        }
        boolean isYoung = oldAllowance <= 0;
        boolean fits = isYoung ? bytes <= Spaces.room()
                : bytes <= Spaces.free() && (Spaces.isNurseryEmpty() || Spaces.canPromoteAllAnd(bytes));
        if (!fits && !reclaim(bytes)) {
            throw exhausted(HEAP_SPACE);
        }
        if (!isYoung) {
            oldAllowance -= bytes;
            return false;
        }
        if (!fits) {
            Spaces.stretchNursery(bytes);
        }
        if (bytes > Spaces.room()) {
            return false;
        }
        zeroAhead(bytes, Spaces.room());
        return true;
    }

    /** An instance with no constructor run, whether or not its class is initialised. */
    public static Object newInstance(Klass type) {
        return allocate(Hubs.of(type), Instances.of(type).size);
    }

    public static Object newArray(Klass type, int length) {
        if (length < 0) {
            throw new NegativeArraySizeException(Integer.toString(length));
        }
        if ((length >>> Layout.ADDRESS_BITS) != 0) {
            throw exhausted(HEAP_SPACE);
        }
        return withLength(allocate(Hubs.of(type), arrayBytes(type, length)), length | lengthFlag(type));
    }

    @NoAllocation
    public static int arrayBytes(Klass type, int length) {
        return (Layout.ARRAY_ELEMENTS + (length << type.elementShift) + 3) & -4;
    }

    @NoAllocation
    private static Object withLength(Object array, int word) {
        Magic.storeInt(Magic.addressOf(array) + Layout.ARRAY_LENGTH, word);
        return array;
    }

    public static int lengthFlag(Klass arrayType) {
        return arrayType.component.primitive == 'Z' ? Layout.BOOLEAN_ARRAY : 0;
    }

    public static Object copyOf(Object original) {
        int bytes = sizeOf(original);
        Object copy = allocate(Magic.hubOf(original), bytes);
        // Only a large array can have skipped the nursery, where no barrier is needed.
        if (bytes > LARGE_BYTES && Klass.of(original).component.primitive == 0) {
            Raw.putInt(copy, Layout.ARRAY_LENGTH, Raw.lengthOf(original));
            Raw.copyReferences(original, 0, copy, 0, Raw.lengthOf(original));
        } else {
            Raw.copy(original, Layout.OBJECT_FIELDS, copy, Layout.OBJECT_FIELDS, bytes - Layout.OBJECT_FIELDS);
        }
        return copy;
    }

    @NoAllocation
    private static int sizeOf(Object object) {
        return sizeAt(Magic.addressOf(object));
    }

    @NoAllocation
    @Inlined
    static int sizeAt(int object) {
        int hub = Magic.loadInt(object + Layout.OBJECT_HUB);
        int size = Magic.loadInt(hub + Layout.HUB_SIZE);
        if (size != 0) {
            return size;
        }
        Klass type = Magic.loadReference(hub + Layout.HUB_CLASS);
        int length = Magic.loadInt(object + Layout.ARRAY_LENGTH) & ~Layout.BOOLEAN_ARRAY;
        return arrayBytes(type, length);
    }
}
