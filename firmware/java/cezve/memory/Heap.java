package cezve.memory;

import cezve.classes.Hubs;
import cezve.classes.Klass;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Observed;
import cezve.threads.Scheduler;

/** The heap: one region that grows up from the firmware, and is allocated by bumping a pointer. */
public final class Heap {
    /** How much is zeroed at a time for {@code new}: enough to hide the trap, and little of the cache. */
    private static final int ZEROING_BYTES = 1024;
    /** Kept free so that classes can still be loaded when the heap is full. */
    private static final int METASPACE_RESERVE = 256 << 10;
    /** Beyond the limit, for making and reporting errors. */
    private static final int ERROR_RESERVE = 64 << 10;

    static int base;
    private static int maximum;
    private static int openReserve;
    private static OutOfMemoryError spareError;
    /** Unless it is 0, every so many allocations start with a collection. */
    static int stressInterval;
    private static int untilStress;

    private Heap() {}

    public static void setUp() {
        base = top();
        maximum = Integer.MAX_VALUE;
    }

    public static void prepareError() {
        spareError = new OutOfMemoryError("Java heap space");
        spareError.setStackTrace(new StackTraceElement[0]);
    }

    public static void limitTo(int bytes) {
        maximum = bytes;
    }

    public static void stressEvery(int allocations) {
        stressInterval = allocations;
        untilStress = allocations;
        setTop(top());
    }

    /** Under stress nothing is zeroed ahead, so that every allocation comes to the firmware. */
    @NoAllocation
    static void setTop(int top) {
        int zeroed = stressInterval != 0 ? top : Bytes.roundUp(top, Layout.LINE_BYTES);
        Bytes.clear(top, zeroed);
        Magic.storeInt(Layout.HEAP_TOP, top);
        Magic.storeInt(Layout.HEAP_ZEROED, zeroed);
    }

    @NoAllocation
    public static int top() {
        return Magic.loadInt(Layout.HEAP_TOP);
    }

    @NoAllocation
    public static int zeroedEnd() {
        return Magic.loadInt(Layout.HEAP_ZEROED);
    }

    public static int used() {
        return top() - base;
    }

    /** The most that objects may take, as things stand. */
    public static int capacity() {
        int free = Metaspace.bottom - METASPACE_RESERVE - ERROR_RESERVE - base;
        free -= Collector.tableBytes(free);
        return (free < maximum ? free : maximum) & -Layout.LINE_BYTES;
    }

    /** Whether the heap and the collector's tables fit below an address, after a collection if need be. */
    static boolean canYieldAbove(int address) {
        if (address > base && !fitsBelow(zeroedEnd(), address)) {
            Collector.collect();
        }
        return fitsBelow(zeroedEnd(), address);
    }

    private static boolean fitsBelow(int end, int address) {
        return end + Collector.tableBytes(end - base) <= address;
    }

    private static boolean hasRoom(int bytes) {
        return bytes <= capacity() + openReserve - used();
    }

    /** Makes sure that so many zeroed bytes follow the top. */
    public static void makeRoom(int bytes) {
        if (stressInterval != 0 && --untilStress == 0) {
            untilStress = stressInterval;
            Collector.collect();
        }
        if (!hasRoom(bytes)) {
            Collector.collect();
            if (!hasRoom(bytes)) {
                throw exhausted(false);
            }
        }
        int end = top() + bytes;
        if (stressInterval == 0) {
            end = Bytes.roundUp(hasRoom(bytes + ZEROING_BYTES) ? end + ZEROING_BYTES : end, Layout.LINE_BYTES);
        }
        if (end > zeroedEnd()) {
            Bytes.clear(zeroedEnd(), end);
            Magic.storeInt(Layout.HEAP_ZEROED, end);
        }
    }

    /** Lets the program's end be reported although the heap is full. */
    public static void openReserveForGood() {
        openReserve = ERROR_RESERVE;
    }

    @Observed("HeapExhausted")
    public static OutOfMemoryError exhausted(boolean inMetaspace) {
        if (openReserve != 0) {
            return spareError;
        }
        openReserve = ERROR_RESERVE / 2;
        Scheduler.holds++;
        try {
            return new OutOfMemoryError(inMetaspace ? "Metaspace" : "Java heap space");
        } finally {
            openReserve = 0;
            Scheduler.holds--;
        }
    }

    private static Object allocate(int hub, int bytes) {
        if (bytes > Magic.loadInt(Layout.HEAP_ZEROED) - Magic.loadInt(Layout.HEAP_TOP)) {
            makeRoom(bytes);
        }
        int address = Magic.loadInt(Layout.HEAP_TOP);
        Magic.storeInt(Layout.HEAP_TOP, address + bytes);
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
        int hub = type.hub != 0 ? type.hub : Hubs.of(type);
        Object array = allocate(hub, Layout.ARRAY_ELEMENTS + (length << type.elementShift) + 3 & -4);
        int flag = type.component.primitive == 'Z' ? Layout.BOOLEAN_ARRAY : 0;
        Raw.putInt(array, Layout.ARRAY_LENGTH, length | flag);
        return array;
    }

    public static Object copyOf(Object original) {
        int bytes = sizeOf(original);
        Object copy = allocate(Magic.hubOf(original), bytes);
        Raw.copy(original, Layout.OBJECT_FIELDS, copy, Layout.OBJECT_FIELDS, bytes - Layout.OBJECT_FIELDS);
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
