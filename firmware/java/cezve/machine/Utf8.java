package cezve.machine;

/** A name or descriptor in the form that a class file has: this points at its two bytes of length. */
public final class Utf8 extends Metadata {
    public static final int MOST_BYTES = 0xffff;

    private Utf8() {}

    /** Room in an arena for a new name, which the caller fills. */
    public static Utf8 ofLength(Metadata arena, int length) {
        Metadata.placeNextIn(arena);
        return startAt(Metadata.allocate(2 + length), length);
    }

    /** Begins a name, which the caller fills, in memory that the caller has. */
    public static Utf8 startAt(int address, int length) {
        Bytes.setU2(address, length);
        return Magic.at(address);
    }

    @NoAllocation
    public int start() {
        return Magic.pointerTo(this) + 2;
    }

    @NoAllocation
    @Magic.Opcode(Op.LOAD_INDEX)
    public native int length();

    @NoAllocation
    public int at(int index) {
        return Magic.loadByte(Magic.pointerTo(this) + index + 2) & 0xff;
    }

    @NoAllocation
    public boolean is(Utf8 other) {
        return this == other || (length() == other.length() && isAt(Magic.pointerTo(other)));
    }

    /** Whether it equals the text at an address. */
    @NoAllocation
    public boolean isAt(int other) {
        int mine = Magic.pointerTo(this);
        int distance = other - mine;
        if (Magic.loadByte(mine + 1) != Magic.loadByte(mine + distance + 1)) {
            return false;
        }
        // Names tend to differ at the end.
        for (int at = mine + length() + 1; at >= mine; at--) {
            if (Magic.loadByte(at) != Magic.loadByte(at + distance)) {
                return false;
            }
        }
        return true;
    }

    /** A hash of the length and a few bytes of the text at an address: enough to tell most names apart. */
    @NoAllocation
    public static int fingerprintAt(int address) {
        int length = Bytes.u2(address);
        int middle = Magic.loadByte(address + 1 + ((length + 1) >> 1));
        return (Magic.loadByte(address + 1 + length) * 31 + middle) * 31 + length;
    }

    /** A hash of all of it. */
    @NoAllocation
    public int hash() {
        int hash = 0;
        // In pairs from the end, so an odd text's first byte goes with the length's last.
        for (int first = Magic.pointerTo(this), at = first + length(); at > first; at -= 2) {
            hash = 31 * hash + Bytes.u2(at);
        }
        return (hash * 0x9e3779b1) >>> 8;
    }

    @NoAllocation
    public boolean startsWith(Utf8 prefix) {
        return hasAt(0, prefix);
    }

    @NoAllocation
    public boolean endsWith(Utf8 suffix) {
        return length() >= suffix.length() && hasAt(length() - suffix.length(), suffix);
    }

    @NoAllocation
    public boolean hasAt(int position, Utf8 part) {
        int at = part.start();
        int end = at + part.length();
        int distance = start() + position - at;
        if (position + end - at > length()) {
            return false;
        }
        while (at < end && Magic.loadByte(at) == Magic.loadByte(at + distance)) {
            at++;
        }
        return at == end;
    }

    /** The first position of a byte from one on, or else the length. */
    public int indexOf(int unit, int from) {
        int position = from < length() ? from : length();
        while (position < length() && at(position) != unit) {
            position++;
        }
        return position;
    }

    public Utf8 slice(Metadata arena, int from, int to) {
        Utf8 part = ofLength(arena, to - from);
        Bytes.copy(start() + from, part.start(), to - from);
        return part;
    }

    /** Whether two class names are in one package. */
    public boolean sharesPackageWith(Utf8 other) {
        int length = packageLength();
        if (length != other.packageLength()) {
            return false;
        }
        while (length > 0 && at(length - 1) == other.at(length - 1)) {
            length--;
        }
        return length == 0;
    }

    private int packageLength() {
        int length = length();
        while (length > 0 && at(length - 1) != '/') {
            length--;
        }
        return length;
    }

    public String text() {
        return decode(start(), length(), '/');
    }

    /** A class's name as Java has it. */
    public String dottedText() {
        return decode(start(), length(), '.');
    }

    /** A string from modified UTF-8, with a character of choice for each slash. Errors in any layer name things. */
    @Hook
    public static native String decode(int start, int length, int slash);
}
