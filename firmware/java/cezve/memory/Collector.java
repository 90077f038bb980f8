package cezve.memory;

import cezve.board.Phases;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Phase;
import cezve.machine.Protocol;
import cezve.metadata.Frames;

/**
 * Decides on collections, and announces them. Both kinds are precise.
 *
 * <p>They handle objects only by address, so their own frames hold no references.
 */
@NoAllocation
public final class Collector {
    static final int MINOR = 0;
    private static final int MAJOR = 1;
    /** A major collection that clears soft references too, and folds the stacks. */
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
    /** The minor collections since the last major one that left too little for a whole nursery. */
    private static int cramped;

    private Collector() {}

    public static void setUp(int slots) {
        stackCacheSlots = slots;
    }

    public static void collectAll() {
        collect(MAJOR);
    }

    static void collectAsLastResort() {
        collect(LAST_RESORT);
    }

    /** Empties the nursery as cheaply as it can be. */
    static void collectYoung() {
        collect(Spaces.canPromoteAllAnd(0) ? MINOR : MAJOR);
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
            cramped += Spaces.free() < 2 * NurserySize.USUAL_BYTES ? 1 : 0;
            // A minor one costs at least what a major one does for a kilobyte, so these never cost much more than it.
            if ((Spaces.free() >> 1) >= bytes + Spaces.LEAST_NURSERY_BYTES && cramped < (Spaces.used() >> 10)) {
                Spaces.fitNurseryTo(bytes);
                return true;
            }
        }
        collect(MAJOR);
        // Without this margin, the last few bytes would each cost a major collection.
        int wanted = bytes + (Spaces.used() >> 12);
        if (Spaces.free() < wanted && (Compactor.keptSoft || Blocks.canFold())) {
            collect(LAST_RESORT);
        }
        Spaces.fitNurseryTo(bytes);
        return Spaces.free() >= wanted;
    }

    /** It has no locals, which could hold stale references that neither the scan nor the scrub reaches. */
    private static void collect(int wanted) {
        run(wanted, Frames.pointer(Magic.frame()));
        scrubStackCache(0, 0, 0, 0, 0, 0, 0, 0);
        if (wanted != MINOR && Blocks.used != 0) {
            Blocks.tighten(wanted == LAST_RESORT);
            Spaces.placeNursery(true);
        }
        announce(Phases.current());
        if (stressInterval != 0) {
            kind = CHECK;
            HeapCheck.run(Frames.pointer(Magic.frame()));
        }
    }

    private static void announce(int phase) {
        Magic.storeInt(Protocol.PHASE, phase | ((Spaces.used() >> 10) << Protocol.KILOBYTES_SHIFT));
    }

    private static void run(int wanted, int stackEnd) {
        kind = wanted;
        Tally.beginCollection();
        announce(kind == MINOR ? Phase.GC | Protocol.MINOR : Phase.GC);
        Magic.setNursery(0);
        // While the zygote is built, the collector's tables lie in free memory.
        if (stressInterval != 0 || Remembered.tables == 0) {
            FileCache.drop();
        }
        int freed = kind == MINOR ? Spaces.nursery : Spaces.base;
        int top = Spaces.top();
        if (kind == MINOR) {
            int oldTop = Spaces.oldTop;
            Scavenger.run(stackEnd);
            NurserySize.adapt(top - freed, Spaces.oldTop - oldTop);
        } else {
            Compactor.run(stackEnd, kind == LAST_RESORT);
            Metaspace.yieldReturned();
            cramped = 0;
        }
        for (freed = freed > Spaces.oldTop ? freed : Spaces.oldTop; stressInterval != 0 && freed < top; freed += 4) {
            Magic.storeInt(freed, Layout.POISON);
        }
        Spaces.placeNursery(true);
        Tally.endCollection(kind == MINOR);
        if (WeakReferences.hasCleared()) {
            WeakReferences.wakeReaders();
        }
    }

    /** Treats a root as the work at hand demands, and returns what it is now. */
    static int visit(int reference) {
        if (kind == MINOR) {
            return Scavenger.visit(reference);
        }
        if (kind == CHECK) {
            return HeapCheck.root(reference);
        }
        return Metaspace.wasReturned(reference) ? 0 : Compactor.visit(reference);
    }

    /**
     * Clears the tags above the stack pointer, which a new frame's unwritten locals would inherit. Pushing zeroes is
     * by far the fastest way, as long as nothing spills. A call of fused code would: its frame takes much room.
     */
    private static void scrubStackCache(long a, long b, long c, long d, long e, long f, long g, long h) {
        if ((Magic.frame() & Frames.POINTER_MASK) + 3 * Layout.STACK_MARGIN < Magic.lowestCached() + stackCacheSlots) {
            scrubStackCache(0, 0, 0, 0, 0, 0, 0, 0);
        } else {
            scrubRest();
        }
    }

    private static void scrubRest() {
        int slot = (Magic.frame() & Frames.POINTER_MASK) + Layout.LINK_SLOTS + 1;
        for (; slot < Magic.lowestCached() + stackCacheSlots; slot++) {
            Magic.storeSlot(slot, 0, 0);
        }
    }
}
