package cezve.memory;

import cezve.machine.Bytes;
import cezve.machine.Layout;
import cezve.machine.Magic;

/**
 * The pieces of the metaspace that {@link Arena}s have, or have had. One that is free serves any later need of the
 * metaspace, and goes back to the heap if nothing lies below it.
 */
final class Tracts {
    /** A tract starts with the next one above it, its size, its arena or null, and the next free one below it. */
    private static final int HIGHER = 0;
    private static final int BYTES = 4;
    private static final int ARENA = 8;
    private static final int NEXT_FREE = 12;
    static final int HEADER_BYTES = 16;
    /** A free one that is smaller is not looked at again until a neighbour is freed. */
    private static final int LEAST_USEFUL_BYTES = 512;

    static int freeBytes;
    private static int lowest;
    /** Searches start here, so that the lowest ones stay free for the heap. */
    private static int highestFree;

    private Tracts() {}

    private static int sizeOf(int tract) {
        return Magic.loadInt(tract + BYTES);
    }

    /** A tract of whole cache lines, with its header. */
    static int take(Arena arena, int bytes) {
        int free = findFree(bytes);
        int tract = free == 0 ? Metaspace.takeNewLines(bytes) : cutFrom(free, bytes);
        if (free == 0) {
            Magic.storeInt(tract + HIGHER, lowest);
            lowest = tract;
        } else if (tract != free) {
            Magic.storeInt(tract + HIGHER, Magic.loadInt(free + HIGHER));
            Magic.storeInt(free + HIGHER, tract);
        }
        Magic.storeInt(tract + BYTES, bytes);
        assign(tract, arena);
        return tract;
    }

    static void assign(int tract, Arena arena) {
        Magic.storeReference(tract + ARENA, arena);
    }

    /** Whole cache lines that are never freed, or 0 if no free tract has them beside its header. */
    static int takeForGood(int bytes) {
        int free = findFree(bytes + Layout.LINE_BYTES);
        return free == 0 ? 0 : cutFrom(free, bytes);
    }

    private static int findFree(int bytes) {
        int higher = 0;
        for (int free = highestFree; free != 0; free = Magic.loadInt(free + NEXT_FREE)) {
            if (sizeOf(free) < bytes) {
                higher = free;
                continue;
            }
            if (sizeOf(free) - bytes < LEAST_USEFUL_BYTES) {
                unlist(free, higher);
            }
            return free;
        }
        return 0;
    }

    private static void unlist(int free, int higher) {
        if (higher == 0) {
            highestFree = Magic.loadInt(free + NEXT_FREE);
        } else {
            Magic.storeInt(higher + NEXT_FREE, Magic.loadInt(free + NEXT_FREE));
        }
    }

    private static int cutFrom(int free, int bytes) {
        Magic.storeInt(free + BYTES, sizeOf(free) - bytes);
        freeBytes -= bytes;
        return free + sizeOf(free);
    }

    /** Frees and zeroes those of dead arenas. An arena's record is in one of its own, so all are asked first. */
    static void freeDead() {
        for (int tract = lowest; tract != 0; tract = Magic.loadInt(tract + HIGHER)) {
            Arena arena = Magic.loadReference(tract + ARENA);
            if (arena != null && !arena.isLive) {
                assign(tract, null);
                Magic.storeInt(tract + NEXT_FREE, tract);
            }
        }
        for (int tract = lowest; tract != 0; tract = Magic.loadInt(tract + HIGHER)) {
            if (isFree(tract) && Magic.loadInt(tract + NEXT_FREE) == tract) {
                Bytes.clear(tract + NEXT_FREE, tract + sizeOf(tract));
            }
        }
        joinFree();
    }

    private static boolean isFree(int tract) {
        return Magic.loadInt(tract + ARENA) == 0;
    }

    private static void joinFree() {
        highestFree = freeBytes = 0;
        for (int tract = lowest; tract != 0; tract = Magic.loadInt(tract + HIGHER)) {
            if (!isFree(tract)) {
                continue;
            }
            for (int next; (next = Magic.loadInt(tract + HIGHER)) == tract + sizeOf(tract) && isFree(next); ) {
                Magic.storeInt(tract + HIGHER, Magic.loadInt(next + HIGHER));
                Magic.storeInt(tract + BYTES, sizeOf(tract) + sizeOf(next));
            }
            if (tract == Metaspace.bottom + Metaspace.returned) {
                Metaspace.returned += sizeOf(tract);
                lowest = Magic.loadInt(tract + HIGHER);
            } else if (sizeOf(tract) >= LEAST_USEFUL_BYTES) {
                Magic.storeInt(tract + NEXT_FREE, highestFree);
                highestFree = tract;
                freeBytes += sizeOf(tract);
            }
        }
    }
}
