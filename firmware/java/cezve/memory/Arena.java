package cezve.memory;

import cezve.machine.Bytes;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.machine.NoAllocation;
import cezve.metadata.Klass;

/**
 * All that a class has taken, if it can be unloaded: memory, words of the pool, and roots. That goes for a hidden class
 * and for one of a program's own loader. Its arrays' types and the classes of its call sites share its arena.
 */
public final class Arena extends Metadata {
    /** In the low bits of a held word's address: it refers to an object; the next word of the pool goes with it. */
    static final int ROOT = 1;
    static final int PAIR = 2;
    /** A holding is a link, and then such an address. */
    private static final int WORD = 4;
    private static final int HOLDING_BYTES = 8;
    /** Later tracts are about this part of what it has, within the two limits. */
    private static final int GROWTH_SHARE = 8;
    private static final int LEAST_TRACT_BYTES = 512;
    private static final int MOST_TRACT_BYTES = 4096;

    /** It lends each new arena the tract in which that one's own record is made. */
    private static Arena founder;

    /** In the list of the live ones, or of the dead. */
    Arena nextArena;
    /** The next whose roots the collector has yet to visit. */
    Arena nextPending;
    /** While a major collection marks, it says whether the class has been reached so far. */
    boolean isLive;
    /** The class is still being defined, so that no object stands for it yet. */
    public boolean isPinned;
    public int classCount;
    /** The size of its tracts. */
    int bytes;
    /** Records go up from the first, and code goes down from the second. The two share no line. */
    private int next;
    private int code;
    private int holdings;
    /** How many of those have been added since the last collection. */
    int recent;

    private Arena(int next, int code, int bytes) {
        this.next = next;
        this.code = code;
        this.bytes = bytes;
        isLive = isPinned = true;
    }

    /** With room for so many bytes at first. */
    static Arena open(int expectedBytes) {
        if (founder == null) {
            founder = new Arena(0, 0, 0);
        }
        founder.bytes = 0;
        int tract = founder.goOnIn(expectedBytes);
        Metadata.placeNextIn(founder);
        // The record is allocated before the arguments are read.
        Arena arena = new Arena(founder.next, founder.code, founder.bytes);
        Tracts.assign(tract, arena);
        return arena;
    }

    /** Whether the last major collection has found that nothing can use a class any more. */
    @NoAllocation
    public static boolean isDead(Klass type) {
        return type.arena != null && !((Arena) type.arena).isLive;
    }

    private static int tractBytesFor(int room) {
        return Bytes.roundUp(Tracts.HEADER_BYTES + room, Layout.LINE_BYTES);
    }

    private int addTract(int room) {
        int tract = Tracts.take(this, tractBytesFor(room));
        bytes += tractBytesFor(room);
        Arenas.grownBytes += tractBytesFor(room);
        return tract;
    }

    private int goOnIn(int room) {
        int tract = addTract(room);
        next = tract + Tracts.HEADER_BYTES;
        code = tract + tractBytesFor(room);
        return tract;
    }

    private int usualRoom() {
        int share = bytes / GROWTH_SHARE;
        return (share < LEAST_TRACT_BYTES ? LEAST_TRACT_BYTES : share < MOST_TRACT_BYTES ? share : MOST_TRACT_BYTES)
                - Tracts.HEADER_BYTES;
    }

    /** The size is a multiple of 4. */
    int take(int size) {
        if (size > (code & -Layout.LINE_BYTES) - next) {
            if (size > usualRoom() / 2) {
                return addTract(size) + Tracts.HEADER_BYTES;
            }
            goOnIn(usualRoom());
        }
        next += size;
        return next - size;
    }

    /** The size is a multiple of 4, and includes the word that fetch reads past the end. */
    int takeCode(int size) {
        if (size > code - Bytes.roundUp(next, Layout.LINE_BYTES)) {
            if (size > usualRoom() / 2) {
                return addTract(Layout.LINE_BYTES - Tracts.HEADER_BYTES + size) + Layout.LINE_BYTES;
            }
            goOnIn(usualRoom());
        }
        return code -= size;
    }

    /** Notes a root or some words of the pool, by an address with {@link #ROOT} or {@link #PAIR}. */
    void hold(int word) {
        int holding = take(HOLDING_BYTES);
        Magic.storeInt(holding, holdings);
        Magic.storeInt(holding + WORD, word);
        holdings = holding;
        if (recent++ == 0) {
            Arenas.noteRecent(this);
        }
    }

    /** Has the collector visit the roots among so many of the newest holdings. */
    @NoAllocation
    void visitRoots(int count) {
        for (int holding = holdings; holding != 0 && count-- > 0; holding = Magic.loadInt(holding)) {
            if ((Magic.loadInt(holding + WORD) & ROOT) != 0) {
                Roots.visitWord(Magic.loadInt(holding + WORD) & -4);
            }
        }
    }

    /** Until it is freed, the optimiser may still look at its constants. */
    @NoAllocation
    void clearRoots() {
        for (int holding = holdings; holding != 0; holding = Magic.loadInt(holding)) {
            if ((Magic.loadInt(holding + WORD) & ROOT) != 0) {
                Magic.storeInt(Magic.loadInt(holding + WORD) & -4, 0);
            }
        }
    }

    void releasePoolWords() {
        for (int holding = holdings; holding != 0; holding = Magic.loadInt(holding)) {
            int word = Magic.loadInt(holding + WORD);
            if (word < Pool.address(Layout.POOL_WORDS)) {
                Pool.release((word - Layout.POOL) >> 2, (word & PAIR) != 0);
            }
        }
    }
}
