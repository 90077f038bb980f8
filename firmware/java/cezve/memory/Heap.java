package cezve.memory;

import cezve.classes.Hubs;
import cezve.classes.Klass;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Observed;
import cezve.threads.Scheduler;

/** Allocates objects: by bumping a pointer in the nursery, and large arrays in the old generation. */
public final class Heap {
    /** How much is zeroed at a time for {@code new}: enough to hide the trap, and little of the cache. */
    private static final int ZEROING_BYTES = 2048;
    /** No instance is larger. An array that is skips the nursery. */
    private static final int LARGE_BYTES = 64 << 10;

    private static OutOfMemoryError spareError;

    private Heap() {}

    public static void prepareError() {
        spareError = new OutOfMemoryError("Java heap space");
        spareError.setStackTrace(new StackTraceElement[0]);
    }

    /**
     * Starts the generations, for a program.
     *
     * @param bytes the heap's size, or 0 for all that is free
     * @param stressInterval the allocations between forced collections, or 0 for none
     */
    public static void open(int bytes, int stressInterval) {
        int tableBytes = LiveMap.bytesFor(Spaces.limitTo(bytes));
        Remembered.setUp(Metaspace.takeLines(2 * tableBytes), tableBytes);
        Spaces.oldTop = Spaces.top();
        Spaces.placeNursery(true);
        Collector.stressInterval = stressInterval;
    }

    /** Whether the heap fits below an address, after a collection if need be. */
    static boolean canYieldAbove(int address) {
        if (address > Spaces.base && Spaces.zeroedEnd() > address) {
            Collector.collectYoung();
            if (Spaces.oldTop > address) {
                Collector.collectAll();
            }
            if (Spaces.zeroedEnd() > address && Spaces.oldTop <= address) {
                Spaces.placeNursery(false);
            }
        }
        return Spaces.zeroedEnd() <= address;
    }

    /** Makes sure that so many zeroed bytes follow the top. */
    public static void makeRoom(int bytes) {
        boolean isStressed = Collector.stressInterval != 0;
        if (isStressed) {
            Collector.stress();
        }
        int room = Spaces.room();
        if (bytes > room) {
            if (!Collector.reclaim(bytes)) {
                throw exhausted(false);
            }
            room = Spaces.room();
        }
        // Under stress nothing is zeroed ahead, so that every allocation comes to the firmware.
        int end = Spaces.top() + bytes;
        if (!isStressed && bytes + ZEROING_BYTES <= room) {
            end = end + ZEROING_BYTES & -Layout.LINE_BYTES;
        }
        if (end > Spaces.zeroedEnd()) {
            Bytes.clear(Spaces.zeroedEnd(), end);
            Magic.storeInt(Layout.HEAP_ZEROED, end);
        }
    }

    /** Lets the program's end be reported although the heap is full. */
    public static void openReserveForGood() {
        Spaces.openReserve = Spaces.ERROR_RESERVE;
    }

    @Observed("HeapExhausted")
    public static OutOfMemoryError exhausted(boolean inMetaspace) {
        if (Spaces.openReserve != 0) {
            return spareError;
        }
        Spaces.openReserve = Spaces.ERROR_RESERVE / 2;
        Scheduler.holds++;
        try {
            return new OutOfMemoryError(inMetaspace ? "Metaspace" : "Java heap space");
        } finally {
            Spaces.openReserve = 0;
            Scheduler.holds--;
        }
    }

    private static Object allocate(int hub, int bytes) {
        if (bytes > Magic.loadInt(Layout.HEAP_ZEROED) - Magic.loadInt(Layout.HEAP_TOP)) {
            if (bytes > LARGE_BYTES) {
                return allocateOld(hub, bytes);
            }
            makeRoom(bytes);
        }
        int address = Magic.loadInt(Layout.HEAP_TOP);
        Magic.storeInt(Layout.HEAP_TOP, address + bytes);
        Magic.storeInt(address + Layout.OBJECT_HUB, hub);
        return Magic.at(address);
    }

    private static Object allocateOld(int hub, int bytes) {
        if (Collector.stressInterval != 0) {
            Collector.stress();
        }
        boolean fits = bytes <= Spaces.free() && (Spaces.isNurseryEmpty() || Spaces.canPromoteAllAnd(bytes));
        if (!fits && !Collector.reclaim(bytes)) {
            throw exhausted(false);
        }
        int address = Spaces.takeOld(bytes);
        Magic.storeInt(address + Layout.OBJECT_HUB, hub);
        return Magic.at(address);
    }

    /** An instance with no constructor run, whether or not its class is initialised. */
    public static Object newInstance(Klass type) {
        return allocate(Hubs.of(type), type.instanceSize);
    }

    public static Object newArray(Klass type, int length) {
        if (length < 0) {
            throw new NegativeArraySizeException(Integer.toString(length));
        }
        if (length >>> Layout.ADDRESS_BITS != 0) {
            throw exhausted(false);
        }
        return withLength(allocate(Hubs.of(type), Layout.ARRAY_ELEMENTS + (length << type.elementShift) + 3 & -4),
                length | lengthFlag(type));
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
        // Only an array can be too large for the nursery, where no barrier is needed.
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
    static int sizeAt(int object) {
        int hub = Magic.loadInt(object + Layout.OBJECT_HUB);
        int size = Magic.loadInt(hub + Layout.HUB_SIZE);
        if (size != 0) {
            return size;
        }
        Klass type = Magic.loadReference(hub + Layout.HUB_CLASS);
        int length = Magic.loadInt(object + Layout.ARRAY_LENGTH) & ~Layout.BOOLEAN_ARRAY;
        return Layout.ARRAY_ELEMENTS + (length << type.elementShift) + 3 & -4;
    }
}
