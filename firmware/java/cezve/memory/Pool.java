package cezve.memory;

import cezve.machine.Bytes;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Trap;

/** The words that quickened bytecodes name by index. */
public final class Pool {
    /**
     * The call cache is indexed by these indices, and methods that run together get theirs together. A run of hot words
     * that met a run of others would evict them all, so the hot ones are this far apart. It is odd, to reach each.
     */
    private static final int HOT_STRIDE = 317;

    private static int used;
    private static int hotSteps;
    /** A bit for each word that will never change. */
    private static int constants;

    private Pool() {}

    public static void setUp(int usedByLinker) {
        used = usedByLinker;
        constants = Metaspace.allocate(Layout.POOL_WORDS / Byte.SIZE);
    }

    /** Whether a few words can be taken for something that a program could do without. */
    public static boolean hasSpareWords() {
        return Layout.POOL_WORDS - used > 2 * Reserves.POOL_WORDS;
    }

    /** The index of the first of some zeroed words. */
    public static int reserve(int words) {
        int left = Layout.POOL_WORDS - used - words;
        if (left < 0 || (left < Reserves.POOL_WORDS && !Reserves.areOpen())) {
            throw Heap.exhausted("Metaspace: the static fields, called methods and classes in use need more than "
                    + (Layout.POOL_WORDS - Reserves.POOL_WORDS) + " words");
        }
        // The zygote leaves out the words that it doesn't use, so they may hold anything.
        Bytes.clear(address(used), address(used + words));
        used += words;
        return used - words;
    }

    public static int add(int value) {
        int index = reserve(1);
        Magic.storeInt(address(index), value);
        return index;
    }

    /** Adds a word with an index that a hot call has room for, or returns 0 if no such index is left. */
    public static int addHot(int value) {
        while (hotSteps < Layout.HOT_POOL_WORDS) {
            int index = (HOT_STRIDE * hotSteps++) & (Layout.HOT_POOL_WORDS - 1);
            if (index >= Trap.COUNT) {
                Magic.storeInt(address(index), value);
                return index;
            }
        }
        return 0;
    }

    /** A word that keeps an object alive, and follows it when it moves. */
    public static int addReference(Object value) {
        int index = reserve(1);
        Roots.add(address(index));
        Magic.storeReference(address(index), value);
        return index;
    }

    /** A word that has one object for ever, which the optimiser may therefore look into. */
    public static int addConstant(Object value) {
        int index = addReference(value);
        setConstant(index, true);
        return index;
    }

    public static void setConstant(int index, boolean isConstant) {
        int bit = 1 << (index & (Byte.SIZE - 1));
        int others = Magic.loadByte(constants + (index >> 3)) & ~bit;
        Magic.storeByte(constants + (index >> 3), isConstant ? others | bit : others);
    }

    public static boolean isConstant(int index) {
        return ((Magic.loadByte(constants + (index >> 3)) >> (index & (Byte.SIZE - 1))) & 1) != 0;
    }

    @NoAllocation
    public static int address(int index) {
        return Layout.POOL + 4 * index;
    }
}
