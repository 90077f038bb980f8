package cezve.threads;

import cezve.classes.Klass;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.machine.NoAllocation;
import cezve.memory.Metaspace;

/** The firmware's record of a thread. When that has ended, the record serves another. */
public final class Task extends Metadata {
    /** The states, in the bits of JVMTI. */
    static final int RUNNABLE = 0x5;
    static final int BLOCKED = 0x401;
    static final int WAITING = 0x191;
    static final int PARKED = 0x291;
    static final int SLEEPING = 0xe1;
    /** It waits for another thread to initialise a class, and counts as runnable, as on HotSpot. */
    static final int AWAITING_CLASS = RUNNABLE | 0x1000_0000;
    /** What makes one of the waiting states the same with a time limit. */
    static final int TIMED = 0x30;

    /** Offsets in {@link #roots}. */
    static final int THREAD = 0;
    static final int ENTERED = 4;
    static final int MONITOR = 8;
    public static final int ROOT_BYTES = 12;

    /** All that are alive. */
    public static Task newest;
    private static Task unused;

    public Task older;
    /** In the order of starting, from 0. */
    int number;
    int status;
    /** The words that refer to its Thread, the monitors that it has entered, and the one that it waits for. */
    public final int roots;
    /** Since the last collection, so that its stack may refer to the nursery. */
    public boolean hasRun;
    int entries;
    boolean hasPermit;
    boolean wasNotified;
    /** The innermost class that it is initialising. */
    public Klass initialising;

    /** Where it goes on, while another runs. */
    public int pc;
    public int frame;
    public int stackPointer;
    /** Its stack: the block, the first frame, the last slot that a frame may take, and how many it may grow to. */
    public int block;
    public int bottom;
    public int limit;
    public int mostSlots;

    /** The cycle at which it wakes, or 0. */
    long deadline;
    /** The bits of {@code Device.EDGES} that wake it before then. */
    int awaitedEdges;
    boolean isReady;
    Task nextReady;
    Task nextSleeper;
    Task nextWaiter;

    private Task() {
        roots = Metaspace.allocate(ROOT_BYTES);
    }

    /** A record that {@link #enlist} can take without a collection. */
    static Task prepare() {
        if (unused == null) {
            unused = new Task();
        }
        return unused;
    }

    void enlist(int startNumber) {
        unused = older;
        older = newest;
        newest = this;
        number = startNumber;
        status = RUNNABLE;
        entries = 0;
        hasPermit = false;
    }

    @NoAllocation
    void retire() {
        if (newest == this) {
            newest = older;
        }
        for (Task other = newest; other != null; other = other.older) {
            other.older = other.older == this ? older : other.older;
        }
        older = unused;
        unused = this;
        set(THREAD, null);
    }

    /** Null unless the thread is alive. */
    static Task of(shadow.java.lang.Thread thread) {
        return Magic.at((int) thread.eetop);
    }

    @NoAllocation
    <T> T get(int root) {
        return Magic.loadReference(roots + root);
    }

    @NoAllocation
    void set(int root, Object value) {
        Magic.storeReference(roots + root, value);
    }
}
