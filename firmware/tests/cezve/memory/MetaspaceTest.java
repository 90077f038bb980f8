package cezve.memory;

import cezve.machine.Bytes;
import cezve.machine.Check;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.metadata.Klass;

/** What the metaspace gives out, and what it takes back. */
public final class MetaspaceTest {
    private static int[] intoLoan;

    public static void aLoanBehindTheEndIsKeptForTheNext() {
        int loan = Loans.take(1024);
        Metaspace.takeLines(64);
        Loans.giveBack(loan);
        Check.equal("the next loan", loan, Loans.take(512));
    }

    public static void noRootPointsIntoALoanThatTheHeapGets() {
        int loan = Loans.take(1024);
        intoLoan = Magic.at(loan);
        Loans.giveBack(loan);
        Collector.collectAll();
        Check.that("the heap has it", Metaspace.bottom() > loan);
        Check.that("the root is cleared", intoLoan == null);
    }

    private static Klass classIn(Arena arena) {
        Metadata.placeNextIn(arena);
        return new Klass(null, arena, null);
    }

    public static void aDeadArenaGivesBackAllThatItHasTaken() {
        Arenas.open(100).isPinned = false;
        Collector.collectAll();
        Arenas.freeDead();
        int bytes = Metaspace.usedBytes();
        int words = Pool.spareWords();
        Arena arena = Arenas.open(100);
        Klass owner = classIn(arena);
        for (int size = 4; size < 9000; size += 404) {
            Metaspace.allocate(owner, size);
            Metaspace.takeCode(owner, size);
            Pool.reserve(owner, 1 + ((size >> 2) & 1));
            Pool.addReference(owner, new byte[size]);
        }
        Collector.collectAll();
        Check.that("a pinned one stays", !Arenas.freeDead() && Metaspace.usedBytes() > bytes);
        arena.isPinned = false;
        Collector.collectAll();
        Arenas.freeDead();
        Check.equal("the metaspace", bytes, Metaspace.usedBytes());
        Check.equal("the pool", words, Pool.spareWords());
    }

    public static void aFreeTractAboveLastingMemoryIsUsedAgain() {
        Arena arena = Arenas.open(8000);
        int lasting = Metaspace.takeLines(64);
        arena.isPinned = false;
        Collector.collectAll();
        Check.that("the heap gets nothing", !Arenas.freeDead());
        Check.that("it serves lasting memory", Metaspace.takeLines(4096) > lasting);
        Check.that("it serves an arena", Magic.pointerTo(Arenas.open(1000)) > lasting);
    }

    public static void codeSharesNoLineWithData() {
        checkCodeAndData(classIn(null));
        checkCodeAndData(classIn(Arenas.open(100)));
    }

    private static void checkCodeAndData(Klass owner) {
        for (int bytes = 4; bytes < 400; bytes += 4) {
            int code = Metaspace.takeCode(owner, bytes);
            int data = Metaspace.take(owner.arena, bytes);
            // Fetch reads the word after the code too.
            int codeEnd = Bytes.roundUp(code + bytes + 4, Layout.LINE_BYTES);
            Check.that("they are apart", data >= codeEnd || data + bytes <= (code & -Layout.LINE_BYTES));
        }
    }
}
