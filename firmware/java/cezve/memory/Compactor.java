package cezve.memory;

import cezve.machine.Bytes;
import cezve.machine.Inlined;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.metadata.Klass;

/** A major collection: it marks both generations, and slides what is live down. Objects keep their order. */
@NoAllocation
final class Compactor {
    private static final int RUN_BYTES = 1024;

    private static int base;
    private static int top;
    /** Whether references are being updated, or else marked. */
    private static boolean updating;
    private static boolean clearsSoft;
    private static int markStack;
    private static int markStackEnd;
    private static boolean markStackOverflowed;
    /** Whether clearing soft references might free more. */
    static boolean keptSoft;

    private Compactor() {}

    static void run(int stackEnd, boolean isLastResort) {
        base = Spaces.base;
        top = Spaces.top();
        clearsSoft = isLastResort;
        keptSoft = false;
        if (Remembered.tables == 0) {
            LiveMap.begin(base, top, Bytes.roundUp(Spaces.zeroedEnd(), Layout.LINE_BYTES));
            markStackEnd = LiveMap.destinations + LiveMap.bytesFor(top - base);
        } else {
            DeadLocals.erase(stackEnd, Remembered.tables, 2 * Remembered.tableBytes);
            LiveMap.begin(base, top, Remembered.tables);
            markStackEnd = Remembered.tables + 2 * Remembered.tableBytes;
        }
        mark(stackEnd);
        Arenas.sweep();
        WeakTable.sweep();
        WeakReferences.settle();
        Spaces.oldTop = LiveMap.plan();
        updating = true;
        Roots.visit(stackEnd, false);
        compact();
        Remembered.reset();
    }

    private static void mark(int stackEnd) {
        updating = false;
        markStack = LiveMap.destinations;
        markStackOverflowed = false;
        int weakTable = WeakTable.hide();
        boolean hasArenas = Arenas.beginMarking();
        Roots.visit(stackEnd, false);
        if (hasArenas) {
            ClassUses.markInFrames(stackEnd);
        }
        drainMarkStack();
        while (markStackOverflowed) {
            markStackOverflowed = false;
            for (int object = LiveMap.nextLive(base, top); object < top; ) {
                if (object != weakTable) {
                    visitFields(object, false);
                    drainMarkStack();
                }
                object = LiveMap.nextLive(object + Heap.sizeAt(object), top);
            }
        }
    }

    private static void drainMarkStack() {
        do {
            while (markStack > LiveMap.destinations) {
                markStack -= 4;
                visitFields(Magic.loadInt(markStack), false);
            }
        } while (Arenas.markNextPending());
    }

    private static void compact() {
        int destination = base;
        for (int object = LiveMap.nextLive(base, top); object < top; ) {
            // Neighbours that are both live move together, a few lines at a time, while those are cached.
            int start = object;
            do {
                object += visitFields(object, true);
            } while (object - start < RUN_BYTES && LiveMap.isLive(object));
            if (destination != start) {
                Bytes.copy(start, destination, object - start);
            }
            destination += object - start;
            object = LiveMap.nextLive(object, top);
        }
    }

    /** Marks a reference, or moves it, and returns what it is now. Null and metadata stay as they are. */
    static int visit(int reference) {
        if (reference < base || reference >= top) {
            return reference;
        }
        if (updating) {
            return LiveMap.destinationOf(reference);
        }
        markObject(reference);
        return reference;
    }

    @Inlined
    private static void markObject(int object) {
        if (!LiveMap.isLive(object)) {
            LiveMap.setLive(object, Heap.sizeAt(object));
            int entry = markStack;
            if (entry == markStackEnd) {
                markStackOverflowed = true;
            } else {
                Magic.storeInt(entry, object);
                markStack = entry + 4;
            }
        }
    }

    /** Each caller's copy of this does only one of the two jobs. */
    @Inlined
    private static void visitWord(int address, boolean updates) {
        int reference = Magic.loadInt(address);
        if (reference >= base && reference < top) {
            if (updates) {
                int moved = LiveMap.destinationOf(reference);
                if (moved != reference) {
                    Magic.storeInt(address, moved);
                }
            } else {
                markObject(reference);
            }
        }
    }

    /** Returns the object's size. */
    @Inlined
    private static int visitFields(int object, boolean updates) {
        Klass type = Magic.loadReference(Magic.loadInt(object + Layout.OBJECT_HUB) + Layout.HUB_CLASS);
        Instances instances = (Instances) type.instances;
        if (!updates && instances.classUses != 0) {
            ClassUses.markIn(object, type, instances.classUses);
        }
        int[] offsets = instances.referenceOffsets;
        if (offsets != null) {
            for (int offset : offsets) {
                visitWord(object + offset, updates);
            }
            if (instances.strength != WeakReferences.STRONG) {
                visitReferent(object, instances.strength == WeakReferences.SOFT && !clearsSoft);
            }
            return instances.size;
        }
        int size = Heap.sizeAt(object);
        if (type.component.primitive == 0) {
            for (int element = object + Layout.ARRAY_ELEMENTS; element < object + size; element += 4) {
                visitWord(element, updates);
            }
        }
        return size;
    }

    private static void visitReferent(int reference, boolean isKept) {
        if (isKept || updating) {
            keptSoft |= isKept && Magic.loadInt(reference + WeakReferences.referent) != 0;
            visitWord(reference + WeakReferences.referent, updating);
        } else {
            WeakReferences.discover(reference);
        }
    }
}
