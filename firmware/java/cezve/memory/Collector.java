package cezve.memory;

import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Mailbox;
import cezve.machine.NoAllocation;
import cezve.machine.Phase;
import cezve.machine.Protocol;
import cezve.runtime.Frames;
import cezve.threads.Monitors;

/**
 * Decides on collections, and announces them. Both kinds are precise.
 *
 * <p>They handle objects only by address, so their own frames hold no references.
 */
@NoAllocation
public final class Collector {
    static final int MINOR = 0;
    private static final int MAJOR = 1;
    /** A major one that clears soft references too. */
    private static final int LAST_RESORT = 2;
    /** Not a collection, but the check after one. */
    private static final int CHECK = 3;
    /** Under stress, one in so many collections is a major one. */
    private static final int STRESS_PERIOD = 8;

    static int kind;
    /** Unless it is 0, every so many allocations start with a collection. */
    static int stressInterval;
    private static int stressed;
    private static int stackCacheSlots;
    /** With less than this free after a minor collection, a major one is worth its time. */
    private static int leastFree;

    private Collector() {}

    public static void setUp(int slots) {
        stackCacheSlots = slots;
    }

    static void noteFree() {
        int half = Spaces.free() >> 1;
        leastFree = half < 2 * Spaces.MOST_NURSERY_BYTES ? half : 2 * Spaces.MOST_NURSERY_BYTES;
    }

    public static void collectAll() {
        collect(MAJOR);
    }

    /** Counts an allocation under stress. */
    static void stress() {
        if (++stressed % stressInterval == 0) {
            collect(stressed / stressInterval % STRESS_PERIOD != 0 && Spaces.canPromoteAllAnd(0) ? MINOR : MAJOR);
        }
    }

    /** Empties the nursery, and returns whether so many bytes are free, after as much work as that takes. */
    static boolean reclaim(int bytes) {
        if (Spaces.canPromoteAllAnd(0)) {
            collect(MINOR);
            if (Spaces.free() - bytes >= leastFree && Spaces.free() >= bytes) {
                return true;
            }
        }
        collect(MAJOR);
        if (Spaces.free() < bytes && Compactor.keptSoft) {
            collect(LAST_RESORT);
        }
        return Spaces.free() >= bytes;
    }

    /** It has no locals, which could hold stale references that neither the scan nor the scrub reaches. */
    private static void collect(int wanted) {
        run(wanted, Frames.pointer(Magic.frame()));
        scrubStackCache();
        announce(Mailbox.phase());
        if (stressInterval != 0) {
            kind = CHECK;
            HeapCheck.run(Frames.pointer(Magic.frame()));
        }
    }

    private static void announce(int phase) {
        Magic.storeInt(Protocol.PHASE, phase | Spaces.used() >> 10 << Protocol.KILOBYTES_SHIFT);
    }

    private static void run(int wanted, int stackEnd) {
        kind = wanted;
        announce(kind == MINOR ? Phase.GC | Protocol.MINOR : Phase.GC);
        Magic.setNursery(0);
        int freed = kind == MINOR ? Spaces.nursery : Spaces.base;
        int top = Spaces.top();
        if (kind == MINOR) {
            Scavenger.run(stackEnd);
        } else {
            Compactor.run(stackEnd, kind == LAST_RESORT);
        }
        for (freed = freed > Spaces.oldTop ? freed : Spaces.oldTop; stressInterval != 0 && freed < top; freed += 4) {
            Magic.storeInt(freed, Layout.POISON);
        }
        Spaces.placeNursery(true);
        if (kind != MINOR) {
            noteFree();
        }
        if (WeakReferences.hasCleared()) {
            Monitors.wakeQueueReaders();
        }
    }

    /** Treats a root as the work at hand demands, and returns what it is now. */
    static int visit(int reference) {
        return kind == MINOR ? Scavenger.visit(reference)
                : kind == CHECK ? HeapCheck.root(reference) : Compactor.visit(reference);
    }

    /** Clears the tags above the stack pointer, which a new frame's unwritten locals would inherit. */
    private static void scrubStackCache() {
        int slot = Frames.pointer(Magic.frame()) + Layout.LINK_SLOTS + 2;
        for (int end = Magic.lowestCached() + stackCacheSlots; slot < end; slot++) {
            Magic.storeSlot(slot, 0, 0);
        }
    }
}
