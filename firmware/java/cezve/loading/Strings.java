package cezve.loading;

import cezve.machine.Bytes;
import cezve.machine.Implements;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Utf8;
import cezve.memory.Heap;
import cezve.memory.Metaspace;
import cezve.memory.WeakTable;
import cezve.metadata.ConstantPool;

/** Strings. Nothing here calls the library, which may itself be waiting for one. */
public final class Strings {
    private static final byte LATIN1 = 0;
    private static final byte UTF16 = 1;
    private static final int FIRST_SCRATCH_BYTES = 512;
    private static final int LEAST_PLACES = 2048;

    /** The places of the {@link WeakTable} that have been used. It has open addressing, and at most half are. */
    private static int count;
    private static int scratch;
    private static int scratchBytes;

    private Strings() {}

    public static void setUp() {
        WeakTable.elements = (Object[]) Heap.newArray(Types.arrayOf(Types.object), LEAST_PLACES);
        growScratch(FIRST_SCRATCH_BYTES);
    }

    private static void growScratch(int bytes) {
        scratch = Metaspace.take(2 + bytes);
        scratchBytes = bytes;
    }

    @Implements("Utf8.decode")
    static String decode(int start, int length, int slash) {
        return fill(blankFor(start, length), start, length, slash);
    }

    /** The text whose index is at a position in a class's file. */
    public static String textAt(ConstantPool constants, int position) {
        int index = constants.file.u2(position);
        int text = constants.textAddress(index);
        int length = Bytes.u2(text);
        shadow.java.lang.String blank = blankFor(text + 2, length);
        // Making that may have dropped the file.
        return fill(blank, constants.textAddress(index) + 2, length, '/');
    }

    /** A string with room for some modified UTF-8. */
    private static shadow.java.lang.String blankFor(int start, int length) {
        int at = start;
        int end = start + length;
        while (at < end - 1 && (Bytes.u2(at) & 0x8080) == 0) {
            at += 2;
        }
        int characters = at - start;
        boolean isLatin1 = true;
        for (; at < end; at++) {
            int unit = Magic.loadByte(at) & 0xff;
            characters += (unit & 0xc0) == 0x80 ? 0 : 1;
            isLatin1 &= unit < 0xc4;
        }
        byte[] value = new byte[isLatin1 ? characters : 2 * characters];
        shadow.java.lang.String string = (shadow.java.lang.String) Heap.newInstance(Types.string);
        string.value = value;
        string.coder = isLatin1 ? LATIN1 : UTF16;
        return string;
    }

    private static String fill(shadow.java.lang.String string, int start, int length, int slash) {
        byte[] value = string.value;
        boolean isLatin1 = string.coder == LATIN1;
        if (isLatin1 && value.length == length && slash == '/') {
            Bytes.copyApart(null, start, value, Layout.ARRAY_ELEMENTS, length);
            return (String) (Object) string;
        }
        for (int at = start, index = 0; index < value.length; ) {
            int character = Magic.loadByte(at++);
            if (character < 0) {
                boolean hasThree = (character & 0x20) != 0;
                character = ((character & 0x1f) << 6) | (Magic.loadByte(at++) & 0x3f);
                if (hasThree) {
                    character = (character << 6) | (Magic.loadByte(at++) & 0x3f);
                }
            }
            value[index++] = (byte) (character == '/' ? slash : character);
            if (!isLatin1) {
                value[index++] = (byte) (character >> 8);
            }
        }
        return (String) (Object) string;
    }

    /** Writes modified UTF-8 unless the address is 0, with a character of choice for each dot. Returns the length. */
    private static int encode(shadow.java.lang.String text, int address, int dot) {
        byte[] value = text.value;
        int length = 0;
        for (int index = 0; index < value.length; ) {
            int character = (value[index++] & 0xff) | (text.coder == LATIN1 ? 0 : (value[index++] & 0xff) << 8);
            character = character == '.' ? dot : character;
            int following = encodedLength(character) - 1;
            for (int place = following; address != 0 && place >= 0; place--) {
                int bits = character >> (6 * place);
                int lead = following == 0 ? bits : (0xff80 >> following) | bits;
                Magic.storeByte(address + length + following - place, place == following ? lead : 0x80 | (bits & 0x3f));
            }
            length += following + 1;
        }
        return length;
    }

    /** As class files have it, or null if it is too long for them. It lasts only until the next call. */
    public static Utf8 encode(String text, int dot) {
        int length = encode((shadow.java.lang.String) (Object) text, 0, dot);
        if (length > Utf8.MOST_BYTES) {
            return null;
        }
        if (length > scratchBytes) {
            growScratch(2 * length);
        }
        Utf8 encoded = Utf8.startAt(scratch, length);
        encode((shadow.java.lang.String) (Object) text, encoded.start(), dot);
        return encoded;
    }

    /** A class's name with slashes for its dots, as {@link #encode(String, int)} gives it. */
    public static Utf8 internalName(String name) {
        return encode(name, '/');
    }

    private static int encodedLength(int character) {
        return character >= 0x800 ? 3 : character >= 0x80 || character == 0 ? 2 : 1;
    }

    public static String intern(String string) {
        if (2 * count >= WeakTable.elements.length) {
            renewTable();
        }
        Object[] interned = WeakTable.elements;
        int position = positionIn(interned, string);
        if (interned[position] == null) {
            interned[position] = string;
            count++;
        }
        return (String) interned[position];
    }

    /** The new table leaves out the places of dead strings, and is at most a quarter full. */
    private static void renewTable() {
        Object[] old = WeakTable.elements;
        int live = 0;
        for (Object known : old) {
            live += known != null && known != old ? 1 : 0;
        }
        int places = LEAST_PLACES;
        while (places < 4 * live) {
            places *= 2;
        }
        Object[] table = new Object[places];
        count = 0;
        for (Object known : old) {
            if (known != null && known != old) {
                table[positionIn(table, known)] = known;
                count++;
            }
        }
        WeakTable.elements = table;
    }

    /** Where a table has the string, or would have it. */
    private static int positionIn(Object[] table, Object string) {
        int hash = 0;
        for (byte unit : ((shadow.java.lang.String) string).value) {
            hash = 31 * hash + unit;
        }
        int position = ((hash * 0x9e3779b1) >>> 8) & (table.length - 1);
        while (table[position] != null && (table[position] == table
                || !areEqual((shadow.java.lang.String) table[position], (shadow.java.lang.String) string))) {
            position = (position + 1) & (table.length - 1);
        }
        return position;
    }

    private static boolean areEqual(shadow.java.lang.String first, shadow.java.lang.String second) {
        if (first.coder != second.coder || first.value.length != second.value.length) {
            return false;
        }
        int index = first.value.length - 1;
        while (index >= 0 && first.value[index] == second.value[index]) {
            index--;
        }
        return index < 0;
    }
}
