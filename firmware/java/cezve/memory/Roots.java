package cezve.memory;

import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.machine.NoAllocation;
import cezve.metadata.Klass;

/**
 * What refers to objects from outside the heap: the tagged slots of the stacks, the threads' records, and the
 * words whose addresses are listed here or in an {@link Arena}.
 */
public final class Roots extends Metadata {
    private static final int CHUNK_LENGTH = 256;

    private static Roots newest;
    /** How many were added since the last collection. */
    private static int recent;

    private final Roots older;
    private final int[] addresses;
    private int count;

    private Roots(int[] addresses, int count) {
        this.older = newest;
        this.addresses = addresses;
        this.count = count;
    }

    public static void setUp(int[] firmwareStatics) {
        newest = new Roots(firmwareStatics, firmwareStatics.length);
    }

    /**
     * The word must hold null or a reference, now and from now on. The write barrier doesn't watch the metaspace,
     * so a word there must be given its only object before anything else is allocated.
     */
    public static void add(Klass owner, int address) {
        if (owner.arena != null) {
            ((Arena) owner.arena).hold(address | Arena.ROOT);
            return;
        }
        if (newest.count == newest.addresses.length) {
            newest = new Roots(Metaspace.array(CHUNK_LENGTH), 0);
        }
        newest.addresses[newest.count++] = address;
        recent++;
    }

    @NoAllocation
    static void visitWord(int address) {
        int reference = Magic.loadInt(address);
        if (reference != 0) {
            Magic.storeInt(address, Collector.visit(reference));
        }
    }

    /** Has the collector visit them all, or those that may refer to the nursery and have passed no barrier. */
    @NoAllocation
    static void visit(int stackEnd, boolean onlyRecent) {
        int left = onlyRecent ? recent : Integer.MAX_VALUE;
        recent = 0;
        for (Roots chunk = newest; chunk != null && left > 0; chunk = chunk.older) {
            for (int index = chunk.count - 1; index >= 0 && left > 0; index--, left--) {
                visitWord(chunk.addresses[index]);
            }
        }
        Arenas.visitRoots(onlyRecent);
        for (int slot = CallStack.running.bottom; slot < stackEnd; slot++) {
            long tagged = Magic.loadSlot(slot);
            if ((int) (tagged >> 32) != 0) {
                Magic.storeSlot(slot, Collector.visit((int) tagged), 1);
            }
        }
        for (CallStack stack = CallStack.newest; stack != null; stack = stack.older) {
            if (stack.hasRun || !onlyRecent || stack == CallStack.running) {
                visitThread(stack);
            }
        }
    }

    @NoAllocation
    private static void visitThread(CallStack stack) {
        for (int offset = 0; offset < CallStack.ROOT_BYTES; offset += 4) {
            visitWord(stack.roots + offset);
        }
        if (stack != CallStack.running) {
            visitStack(stack.bottom * Layout.SLOT_BYTES, stack.stackPointer * Layout.SLOT_BYTES);
        }
        stack.hasRun = false;
    }

    @NoAllocation
    private static void visitStack(int address, int end) {
        for (; address < end; address += Layout.SLOT_BYTES) {
            if (Magic.loadInt(address + 4) != 0) {
                visitWord(address);
            }
        }
    }
}
