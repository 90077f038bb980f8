package cezve.machine;

/** Raw memory in bulk, and the big-endian numbers of class files and code. */
@NoAllocation
public final class Bytes {
    /** From this length on, whole words can be copied between the first and the last four bytes of any copy. */
    private static final int LONG_BYTES = Layout.COPIED_BYTES + 4;

    private Bytes() {}

    @Frequent
    public static int u1(int address) {
        return Magic.loadByte(address) & 0xff;
    }

    @Magic.Opcode(Op.LOAD_INDEX)
    public static native int u2(int address);

    public static int s4(int address) {
        return (u2(address) << 16) | u2(address + 2);
    }

    public static void setU2(int address, int value) {
        Magic.storeByte(address, value >> 8);
        Magic.storeByte(address + 1, value);
    }

    public static int roundUp(int value, int powerOfTwo) {
        return (value + powerOfTwo - 1) & -powerOfTwo;
    }

    /** Zeroes the words from one aligned address up to another. */
    @Frequent
    public static void clear(int from, int to) {
        for (; from < to && (from & (Layout.LINE_BYTES - 1)) != 0; from += 4) {
            Magic.storeInt(from, 0);
        }
        int linesEnd = to & -Layout.LINE_BYTES;
        // Every object's memory is cleared here, so the loop's own steps are shared among four lines.
        for (int last = linesEnd - 4 * Layout.LINE_BYTES; from <= last; from += 4 * Layout.LINE_BYTES) {
            Magic.clearLine(from);
            Magic.clearLine(from + Layout.LINE_BYTES);
            Magic.clearLine(from + 2 * Layout.LINE_BYTES);
            Magic.clearLine(from + 3 * Layout.LINE_BYTES);
        }
        for (; from < linesEnd; from += Layout.LINE_BYTES) {
            Magic.clearLine(from);
        }
        for (; from < to; from += 4) {
            Magic.storeInt(from, 0);
        }
    }

    /** The offset of the first byte in which two ranges differ, or -1. */
    @Frequent
    public static int mismatch(int first, int second, int length) {
        int at = first;
        int end = first + length;
        if (((first | second) & 3) == 0) {
            for (int last = end - 4; at <= last && Magic.loadInt(at) == Magic.loadInt(second); second += 4) {
                at += 4;
            }
        }
        for (; at < end; at++, second++) {
            if (Magic.loadByte(at) != Magic.loadByte(second)) {
                return at - first;
            }
        }
        return -1;
    }

    /** The two ranges may overlap. */
    @Frequent
    public static void copy(int from, int to, int length) {
        if (from < to && to < from + length) {
            copyBackwards(from, to, length);
        } else if (((from | to | length) & 3) == 0) {
            copyAligned(from, to - from, from + length);
        } else if (from < to || to + length <= from) {
            copyApart(null, from, null, to, length);
        } else {
            copyForwards(from, to - from, from + length);
        }
    }

    /**
     * Copies between ranges that don't overlap, so its pieces may, and none need be smaller than the others.
     * With a null object, an offset is an address.
     */
    @Frequent
    public static void copyApart(Object source, int from, Object target, int to, int length) {
        from += Magic.addressOf(source);
        to += Magic.addressOf(target);
        if (length < 4) {
            while (--length >= 0) {
                Magic.storeByte(to + length, Magic.loadByte(from + length));
            }
        } else if (length <= 8) {
            Magic.copyFour(from, to);
            Magic.copyFour(from + (length -= 4), to + length);
        } else if (length < LONG_BYTES) {
            length -= 8;
            do {
                Magic.copyEight(from + length, to + length);
            } while ((length -= 8) > 0);
            Magic.copyEight(from, to);
        } else {
            copyLong(from, to, length);
        }
    }

    @Frequent
    private static void copyLong(int from, int to, int length) {
        Magic.copyFour(from, to);
        Magic.copyFour(from + length - 4, to + length - 4);
        int last = from + ((to + length) & -4) - to - Layout.COPIED_BYTES;
        int skew = to - from + (last & 3);
        for (from += -to & 3; from < last; from += Layout.COPIED_BYTES) {
            Magic.copyWords(from, from + skew);
        }
        Magic.copyWords(last, last + skew);
    }

    @Frequent
    private static void copyAligned(int from, int distance, int end) {
        for (; from <= end - Layout.COPIED_BYTES; from += Layout.COPIED_BYTES) {
            Magic.copyWords(from, from + distance);
        }
        for (; from <= end - 8; from += 8) {
            Magic.storeLong(from + distance, Magic.loadLong(from));
        }
        if (from < end) {
            Magic.storeInt(from + distance, Magic.loadInt(from));
        }
    }

    private static void copyForwards(int from, int distance, int end) {
        for (; from <= end - 8; from += 8) {
            Magic.copyEight(from, from + distance);
        }
        for (; from < end; from++) {
            Magic.storeByte(from + distance, Magic.loadByte(from));
        }
    }

    private static void copyBackwards(int from, int to, int length) {
        boolean isAligned = ((from | to | length) & 3) == 0;
        for (; isAligned && length >= 8; length -= 8) {
            Magic.storeLong(to + length - 8, Magic.loadLong(from + length - 8));
        }
        for (; length >= 8; length -= 8) {
            Magic.copyEight(from + length - 8, to + length - 8);
        }
        while (--length >= 0) {
            Magic.storeByte(to + length, Magic.loadByte(from + length));
        }
    }
}
