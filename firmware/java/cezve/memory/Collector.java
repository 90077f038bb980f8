package cezve.memory;

import cezve.classes.Klass;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Mailbox;
import cezve.machine.NoAllocation;
import cezve.machine.Phase;
import cezve.runtime.Frames;
import cezve.threads.Scheduler;
import cezve.threads.Stack;
import cezve.threads.Task;

/**
 * A precise mark-compact collector. Objects keep their order.
 *
 * <p>It handles objects only by address, so its own frames hold no references. Roots are the tagged slots of
 * the stacks, up to its own frames, and the words in {@link Roots}.
 */
@NoAllocation
public final class Collector {
    /** Fills what was freed under stress. It is no address, no length and no small number. */
    private static final int POISON = 0x7deadbad;

    private static int stackCacheSlots;
    private static int base;
    private static int top;
    /** Whether references are being updated, or else marked. */
    private static boolean updating;
    private static int markStack;
    private static boolean markStackOverflowed;

    private Collector() {}

    public static void setUp(int slots) {
        stackCacheSlots = slots;
    }

    /** What a collection needs above a heap of a size. */
    static int tableBytes(int heapBytes) {
        return 2 * LiveMap.bytesFor(heapBytes + Layout.LINE_BYTES);
    }

    /** It has no locals, which could hold stale references that neither the scan nor the scrub reaches. */
    public static void collect() {
        markAndCompact(Frames.pointer(Magic.frame()));
        scrubStackCache();
    }

    private static void markAndCompact(int stackEnd) {
        int phase = Mailbox.enterPhase(Phase.GC);
        base = Heap.base;
        top = Heap.top();
        LiveMap.begin(base, Heap.zeroedEnd());
        mark(stackEnd);
        int newTop = LiveMap.plan();
        updating = true;
        visitRoots(stackEnd);
        compact();
        for (int freed = newTop; Heap.stressInterval != 0 && freed < top; freed += 4) {
            Magic.storeInt(freed, POISON);
        }
        Heap.setTop(newTop);
        Mailbox.enterPhase(phase);
    }

    /** Clears the tags above the stack pointer, which a new frame's unwritten locals would inherit. */
    private static void scrubStackCache() {
        int slot = Frames.pointer(Magic.frame()) + Layout.LINK_SLOTS + 1;
        for (; slot < Magic.lowestCached() + stackCacheSlots; slot++) {
            Magic.storeSlot(slot, 0, 0);
        }
    }

    private static void mark(int stackEnd) {
        updating = false;
        markStack = LiveMap.destinations;
        markStackOverflowed = false;
        visitRoots(stackEnd);
        drainMarkStack();
        while (markStackOverflowed) {
            markStackOverflowed = false;
            for (int object = LiveMap.nextLive(base, top); object < top; ) {
                visitFields(object);
                drainMarkStack();
                object = LiveMap.nextLive(object + Heap.sizeAt(object), top);
            }
        }
    }

    private static void drainMarkStack() {
        while (markStack > LiveMap.destinations) {
            markStack -= 4;
            visitFields(Magic.loadInt(markStack));
        }
    }

    private static void compact() {
        int destination = base;
        for (int object = LiveMap.nextLive(base, top); object < top; ) {
            int size = Heap.sizeAt(object);
            visitFields(object);
            if (destination != object) {
                Bytes.copy(object, destination, size);
            }
            destination += size;
            object += size;
            if (!LiveMap.isLive(object)) {
                object = LiveMap.nextLive(object, top);
            }
        }
    }

    /** Marks a reference, or moves it, and returns what it is now. Null and metadata stay as they are. */
    private static int visit(int reference) {
        if (reference < base || reference >= top) {
            return reference;
        }
        if (updating) {
            return LiveMap.destinationOf(reference);
        }
        if (!LiveMap.isLive(reference)) {
            LiveMap.setLive(reference, Heap.sizeAt(reference));
            if (markStack == LiveMap.destinations + LiveMap.tableBytes) {
                markStackOverflowed = true;
            } else {
                Magic.storeInt(markStack, reference);
                markStack += 4;
            }
        }
        return reference;
    }

    private static void visitWord(int address) {
        int reference = Magic.loadInt(address);
        if (reference != 0) {
            int moved = visit(reference);
            if (moved != reference) {
                Magic.storeInt(address, moved);
            }
        }
    }

    private static void visitFields(int object) {
        Klass type = Magic.loadReference(Magic.loadInt(object + Layout.OBJECT_HUB) + Layout.HUB_CLASS);
        if (type.component == null) {
            for (int offset : type.referenceOffsets) {
                visitWord(object + offset);
            }
        } else if (type.component.primitive == 0) {
            int element = object + Layout.ARRAY_ELEMENTS;
            for (int end = element + 4 * Magic.loadInt(object + Layout.ARRAY_LENGTH); element < end; element += 4) {
                if (Magic.loadInt(element) != 0) {
                    visitWord(element);
                }
            }
        }
    }

    private static void visitRoots(int stackEnd) {
        for (Roots chunk = Roots.newest; chunk != null; chunk = chunk.older) {
            for (int index = 0; index < chunk.count; index++) {
                visitWord(chunk.addresses[index]);
            }
        }
        for (int slot = Stack.bottom(); slot < stackEnd; slot++) {
            long tagged = Magic.loadSlot(slot);
            if ((int) (tagged >> 32) != 0) {
                Magic.storeSlot(slot, visit((int) tagged), 1);
            }
        }
        for (Task task = Task.newest; task != null; task = task.older) {
            int end = task == Scheduler.running ? 0 : task.stackPointer * Layout.SLOT_BYTES;
            for (int address = task.bottom * Layout.SLOT_BYTES; address < end; address += Layout.SLOT_BYTES) {
                if (Magic.loadInt(address + 4) != 0) {
                    visitWord(address);
                }
            }
        }
    }
}
