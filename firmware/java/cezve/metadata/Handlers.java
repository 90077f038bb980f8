package cezve.metadata;

import cezve.machine.Bytes;
import cezve.machine.Metadata;
import cezve.machine.NoAllocation;
import cezve.machine.Utf8;

/** Keeps what unwinding needs of a method's exception table, so that it never has to fetch a file. */
public final class Handlers {
    private static final int ROW_BYTES = 8;
    /** In a row: the offsets at which its range starts and ends, that of its handler, and the class that it catches. */
    private static final int START = 0;
    private static final int END = 2;
    private static final int TARGET = 4;
    private static final int CAUGHT = 6;

    private static int none;

    private Handlers() {}

    /** A table without a row. */
    public static int none() {
        if (none == 0) {
            none = Metadata.allocate(2);
        }
        return none;
    }

    /** A table that sends all that is thrown from {@code start} up to {@code end} to a target. */
    public static int forAll(Klass owner, int start, int end, int target) {
        Metadata.placeNextIn(owner.arena);
        int table = Metadata.allocate(2 + ROW_BYTES);
        Bytes.setU2(table, 1);
        Bytes.setU2(table + 2 + START, start);
        Bytes.setU2(table + 2 + END, end);
        Bytes.setU2(table + 2 + TARGET, target);
        return table;
    }

    @NoAllocation
    public static int count(Method method) {
        return Bytes.u2(method.handlers);
    }

    @NoAllocation
    private static int part(Method method, int row, int offset) {
        return Bytes.u2(method.handlers + 2 + ROW_BYTES * row + offset);
    }

    /** Whether a row's range has an address. */
    @NoAllocation
    public static boolean covers(Method method, int row, int pc) {
        return pc - method.code >= part(method, row, START) && pc - method.code < part(method, row, END);
    }

    /** The offset of a row's handler. */
    @NoAllocation
    public static int target(Method method, int row) {
        return part(method, row, TARGET);
    }

    /** The index of the class that a row catches, or 0 for all. */
    public static int caught(Method method, int row) {
        return part(method, row, CAUGHT);
    }

    /** Notes what the table at a position in a method's file catches, and returns a lasting address of that table. */
    public static int keep(Method method, int position) {
        FileIndex file = method.owner.file;
        int rows = file.u2(position);
        if (rows == 0) {
            return none();
        }
        Utf8[] caught = null;
        for (int row = 0; row < rows; row++) {
            int index = file.u2(position + 2 + ROW_BYTES * row + CAUGHT);
            if (index != 0) {
                if (caught == null) {
                    Metadata.placeNextIn(method.owner.arena);
                    caught = Metadata.array(rows);
                }
                caught[row] = method.owner.constants.className(index);
            }
        }
        method.caught = caught;
        if (file.isFixed()) {
            return position;
        }
        int bytes = 2 + ROW_BYTES * rows;
        int table = Metadata.allocate(bytes);
        Bytes.copy(file.address(position), table, bytes);
        return table;
    }
}
