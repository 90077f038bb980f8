package cezve.memory;

import cezve.machine.Hook;
import cezve.machine.NoAllocation;

/**
 * The life of the {@link Arena}s. A major collection finds the dead ones, and frees the objects that only they refer to.
 * It may come in the middle of any of the firmware's work, so their own memory is freed later: before a class is
 * defined, in {@code System.gc}, or when the heap is full.
 */
public final class Arenas {
    /** They may grow by as much as they had, and at least by this, before a major collection looks for dead ones. */
    private static final int USUAL_GROWTH_BYTES = 512 << 10;
    /** They may grow by this however little is left. */
    private static final int LEAST_GROWTH_BYTES = 16 << 10;
    /** About what a class takes beside one and a half times its file. */
    private static final int RECORD_BYTES = 640;

    /** How often dead ones have been freed. An observer then forgets what it has read of their classes. */
    private static int unloadings;
    /** What they have taken since the last major collection, what was live then, and the pool's spare words then. */
    static int grownBytes;
    private static int liveBytes;
    private static int spareWords;
    private static Arena first;
    private static Arena firstDead;
    private static Arena pending;

    private Arenas() {}

    /** For a class whose file has a length. It is pinned. */
    public static Arena open(int fileBytes) {
        if (grownBytes > LEAST_GROWTH_BYTES
                && ((grownBytes > USUAL_GROWTH_BYTES && grownBytes > liveBytes) || isShort(grownBytes))) {
            Collector.collectAll();
            freeDead();
            // Caches often hold their classes softly.
            if (isShort(USUAL_GROWTH_BYTES) && Compactor.keptSoft) {
                Collector.collectAsLastResort();
            }
        }
        freeDead();
        Arena arena = Arena.open(fileBytes + (fileBytes >> 1) + RECORD_BYTES);
        arena.nextArena = first;
        return first = arena;
    }

    /** Whether fewer than so many bytes are left, or the pool has lost half of its spare words or nearly all. */
    private static boolean isShort(int bytes) {
        int spareBytes = Heap.spareAbove(Spaces.oldTop) + Metaspace.returned + Tracts.freeBytes;
        return spareBytes - Spaces.METASPACE_RESERVE < bytes || 2 * Pool.spareWords() < spareWords
                || !Pool.hasSpareWords();
    }

    /** Returns whether the next major collection will give the heap more room. */
    public static boolean freeDead() {
        if (firstDead == null) {
            return false;
        }
        unloadings++;
        forgetDead();
        for (; firstDead != null; firstDead = firstDead.nextArena) {
            firstDead.releasePoolWords();
        }
        spareWords = Pool.spareWords();
        Tracts.freeDead();
        forgetZeroed();
        return Metaspace.returned != 0;
    }

    /** Has the higher layers drop what leads to a dead class, while its records can still be read. */
    @Hook
    private static native void forgetDead();

    /** Has them drop what they know only by an address in dead code, which now holds a zero. */
    @Hook
    private static native void forgetZeroed();

    /** Between major collections, the pending ones are those with new holdings. */
    static void noteRecent(Arena arena) {
        arena.nextPending = pending;
        pending = arena;
    }

    @NoAllocation
    static void visitRoots(boolean onlyRecent) {
        for (Arena arena = onlyRecent ? null : first; arena != null; arena = arena.nextArena) {
            arena.visitRoots(arena.isLive ? Integer.MAX_VALUE : 0);
        }
        for (; onlyRecent && pending != null; pending = pending.nextPending) {
            pending.visitRoots(pending.recent);
            pending.recent = 0;
        }
    }

    /** Returns whether there is any. */
    @NoAllocation
    static boolean beginMarking() {
        for (; pending != null; pending = pending.nextPending) {
            pending.recent = 0;
        }
        for (Arena arena = first; arena != null; arena = arena.nextArena) {
            arena.isLive = arena.isPinned;
        }
        return first != null;
    }

    /** It takes null too. */
    @NoAllocation
    static void mark(Arena arena) {
        if (arena != null && !arena.isLive) {
            arena.isLive = true;
            arena.nextPending = pending;
            pending = arena;
        }
    }

    /** Marks the objects of one that has been marked, and returns whether there was one left. */
    @NoAllocation
    static boolean markNextPending() {
        Arena arena = pending;
        if (arena != null) {
            pending = arena.nextPending;
            arena.visitRoots(Integer.MAX_VALUE);
        }
        return arena != null;
    }

    /** After all that lives has been marked. */
    @NoAllocation
    static void sweep() {
        grownBytes = liveBytes = 0;
        spareWords = Pool.spareWords();
        Arena arena = first;
        first = null;
        for (Arena next; arena != null; arena = next) {
            next = arena.nextArena;
            if (arena.isLive) {
                liveBytes += arena.bytes;
                arena.nextArena = first;
                first = arena;
            } else {
                arena.clearRoots();
                arena.nextArena = firstDead;
                firstDead = arena;
            }
        }
    }
}
