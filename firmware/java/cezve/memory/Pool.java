package cezve.memory;

import cezve.machine.Bytes;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Trap;
import cezve.metadata.Klass;

/** The words that quickened bytecodes name by index. */
public final class Pool {
    /**
     * The call cache is indexed by these indices, and methods that run together get theirs together. A run of hot words
     * that met a run of others would evict them all, so the hot ones are this far apart. It is odd, to reach each.
     */
    private static final int HOT_STRIDE = 317;

    private static int used;
    private static int hotSteps;
    /** The lists of what unloaded classes have given back. A free word has the index of the next, or 0. */
    private static int firstFree;
    private static int firstFreePair;
    private static int firstFreeHot;
    /** Without the hot ones. */
    private static int freeWords;
    /** A bit for each word that will never change. */
    private static int constants;

    private Pool() {}

    public static void setUp(int usedByLinker) {
        used = usedByLinker;
        constants = Metaspace.allocate(Layout.POOL_WORDS / Byte.SIZE);
    }

    @NoAllocation
    static int spareWords() {
        return Layout.POOL_WORDS - used + freeWords;
    }

    /** Whether a few words can be taken for something that a program could do without. */
    public static boolean hasSpareWords() {
        return spareWords() > 2 * Reserves.POOL_WORDS;
    }

    /** The index of one zeroed word or the first of two. Like all words here, they last as long as their owner. */
    public static int reserve(Klass owner, int words) {
        return hold(owner, take(words), words == 2 ? Arena.PAIR : 0);
    }

    private static int hold(Klass owner, int index, int kind) {
        if (owner.arena != null) {
            ((Arena) owner.arena).hold(address(index) | kind);
        }
        return index;
    }

    private static int take(int words) {
        int index = freeWords == 0 ? 0 : takeFree(words);
        if (index == 0) {
            int left = Layout.POOL_WORDS - used - words;
            if (left < 0 || (left < Reserves.POOL_WORDS && !Reserves.areOpen())) {
                throw Heap.exhausted("Metaspace: the static fields, called methods and classes in use need more than "
                        + (Layout.POOL_WORDS - Reserves.POOL_WORDS) + " words");
            }
            index = used;
            used += words;
        }
        // The zygote leaves out the words that it doesn't use, so they may hold anything.
        Bytes.clear(address(index), address(index + words));
        return index;
    }

    /** Returns 0 if there is none. */
    private static int takeFree(int words) {
        int index = words == 1 && firstFree != 0 ? firstFree : firstFreePair;
        if (index == 0) {
            return 0;
        }
        if (index == firstFree) {
            firstFree = Magic.loadInt(address(index));
            freeWords--;
            return index;
        }
        firstFreePair = Magic.loadInt(address(index));
        freeWords -= 2;
        if (words == 1) {
            release(index + 1, false);
        }
        return index;
    }

    static void release(int index, boolean isPair) {
        setConstant(index, false);
        if (index < Layout.HOT_POOL_WORDS) {
            Magic.storeInt(address(index), firstFreeHot);
            firstFreeHot = index;
        } else if (isPair) {
            Magic.storeInt(address(index), firstFreePair);
            firstFreePair = index;
            freeWords += 2;
        } else {
            Magic.storeInt(address(index), firstFree);
            firstFree = index;
            freeWords++;
        }
    }

    public static int add(Klass owner, int value) {
        int index = reserve(owner, 1);
        Magic.storeInt(address(index), value);
        return index;
    }

    /** Adds a word with an index that a hot call has room for, or returns 0 if no such index is left. */
    public static int addHot(Klass owner, int value) {
        int index = firstFreeHot;
        if (index != 0) {
            firstFreeHot = Magic.loadInt(address(index));
        }
        while (index < Trap.COUNT) {
            if (hotSteps == Layout.HOT_POOL_WORDS) {
                return 0;
            }
            index = (HOT_STRIDE * hotSteps++) & (Layout.HOT_POOL_WORDS - 1);
        }
        Magic.storeInt(address(index), value);
        return hold(owner, index, 0);
    }

    /** A word that keeps an object alive, and follows it when it moves. */
    public static int addReference(Klass owner, Object value) {
        int index = take(1);
        Roots.add(owner, address(index));
        Magic.storeReference(address(index), value);
        return index;
    }

    /** A word that has one object for ever, which the optimiser may therefore look into. */
    public static int addConstant(Klass owner, Object value) {
        int index = addReference(owner, value);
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
