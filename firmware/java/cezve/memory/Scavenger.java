package cezve.memory;

import cezve.classes.Klass;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Observed;

/** A minor collection: it copies what is live in the nursery to the end of the old generation, breadth first. */
@NoAllocation
final class Scavenger {
    private static int from;
    private static int end;
    private static int next;

    private Scavenger() {}

    static void run(int stackEnd) {
        from = Spaces.nursery;
        end = Spaces.top();
        next = Spaces.oldTop;
        Remembered.drain();
        Roots.visit(stackEnd, true);
        scanCopies(Spaces.oldTop, from);
        WeakReferences.settle();
        Spaces.oldTop = next;
    }

    /** An object that was copied has the complement of its new address in place of its hub. */
    @Observed("Promotion")
    private static int promote(int object) {
        int hub = Magic.loadInt(object + Layout.OBJECT_HUB);
        if (hub < 0) {
            return ~hub;
        }
        int size = Magic.loadInt(hub + Layout.HUB_SIZE);
        if (size == 0) {
            size = Heap.sizeAt(object);
        }
        int copy = next;
        next = copy + size;
        Magic.storeInt(object + Layout.OBJECT_HUB, ~copy);
        Magic.storeInt(copy + Layout.OBJECT_HUB, hub);
        do {
            size -= 4;
            Magic.storeInt(copy + size, Magic.loadInt(object + size));
        } while (size > Layout.OBJECT_STATUS);
        return copy;
    }

    /** What a root is now. It may refer to metadata. */
    static int visit(int reference) {
        return reference >= from && reference < end ? promote(reference) : reference;
    }

    static void visitWord(int address) {
        int reference = Magic.loadInt(address);
        if (reference >= from && reference < end) {
            Magic.storeInt(address, promote(reference));
        }
    }

    /** Where an object is once all is copied, or 0 if it is dead. */
    static int survivor(int object) {
        return object < from ? object : Magic.loadInt(object + Layout.OBJECT_HUB) < 0 ? promote(object) : 0;
    }

    private static void scanCopies(int object, int young) {
        while (object < next) {
            Klass type = Magic.loadReference(Magic.loadInt(object + Layout.OBJECT_HUB) + Layout.HUB_CLASS);
            int[] offsets = type.referenceOffsets;
            if (offsets == null) {
                object = scanArray(object, type, young);
                continue;
            }
            for (int index = offsets.length; --index >= 0; ) {
                int field = object + offsets[index];
                if (Magic.loadInt(field) >= young) {
                    Magic.storeInt(field, promote(Magic.loadInt(field)));
                }
            }
            if (type.strength == WeakReferences.SOFT) {
                visitWord(object + WeakReferences.referent);
            } else if (type.strength != WeakReferences.STRONG) {
                WeakReferences.discover(object);
            }
            object += type.instanceSize;
        }
    }

    /** Returns the array's end. */
    private static int scanArray(int array, Klass type, int young) {
        int after = array + Heap.sizeAt(array);
        if (type.component.primitive == 0) {
            for (int element = array + Layout.ARRAY_ELEMENTS; element < after; element += 4) {
                if (Magic.loadInt(element) >= young) {
                    Magic.storeInt(element, promote(Magic.loadInt(element)));
                }
            }
        }
        return after;
    }
}
