package cezve.runtime;

import cezve.classes.Types;
import cezve.classes.Utf8;
import cezve.machine.Magic;
import cezve.memory.Bytes;
import cezve.memory.Heap;

/** Strings. Decoding and interning don't call the library, which may itself be waiting for a string. */
public final class Strings {
    private static final byte LATIN1 = 0;
    private static final byte UTF16 = 1;

    /** Open addressing, at most half full. */
    private static Object[] interned;
    private static int count;

    private Strings() {}

    public static void setUp() {
        interned = (Object[]) Heap.newArray(Types.arrayOf(Types.object), 2048);
    }

    /** From modified UTF-8. */
    public static String decode(int start, int length) {
        int end = start + length;
        int characters = 0;
        boolean isLatin1 = true;
        for (int at = start; at < end; at++) {
            int unit = Magic.loadByte(at) & 0xff;
            characters += (unit & 0xc0) == 0x80 ? 0 : 1;
            isLatin1 &= unit < 0xc4;
        }
        byte[] value = new byte[isLatin1 ? characters : 2 * characters];
        for (int at = start, index = 0; index < value.length; ) {
            int character = Magic.loadByte(at++);
            if (character < 0) {
                boolean hasThree = (character & 0x20) != 0;
                character = (character & 0x1f) << 6 | Magic.loadByte(at++) & 0x3f;
                if (hasThree) {
                    character = character << 6 | Magic.loadByte(at++) & 0x3f;
                }
            }
            value[index++] = (byte) character;
            if (!isLatin1) {
                value[index++] = (byte) (character >> 8);
            }
        }
        shadow.java.lang.String string = (shadow.java.lang.String) Heap.newInstance(Types.string);
        string.value = value;
        string.coder = isLatin1 ? LATIN1 : UTF16;
        return (String) (Object) string;
    }

    /** To modified UTF-8, with a character for each byte. */
    public static String encode(String text) {
        StringBuilder bytes = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            int following = encodedLength(character) - 1;
            bytes.append(following == 0
                    ? character : (char) ((0xff80 >> following | character >> 6 * following) & 0xff));
            while (following-- > 0) {
                bytes.append((char) (0x80 | character >> 6 * following & 0x3f));
            }
        }
        return bytes.toString();
    }

    /** A class's or member's name as class files have it, or null if it is too long for them. */
    public static Utf8 internalName(String name) {
        byte[] bytes = ((shadow.java.lang.String) (Object) encode(name.replace('.', '/'))).value;
        if (bytes.length > 0xffff) {
            return null;
        }
        Utf8 encoded = Utf8.ofLength(bytes.length);
        Bytes.copyOut(bytes, encoded.start());
        return encoded;
    }

    private static int encodedLength(char character) {
        return character >= 0x800 ? 3 : character >= 0x80 || character == 0 ? 2 : 1;
    }

    public static String intern(String string) {
        if (2 * count >= interned.length) {
            Object[] larger = new Object[2 * interned.length];
            for (Object known : interned) {
                if (known != null) {
                    larger[positionIn(larger, known)] = known;
                }
            }
            interned = larger;
        }
        int position = positionIn(interned, string);
        if (interned[position] == null) {
            interned[position] = string;
            count++;
        }
        return (String) interned[position];
    }

    /** Where a table has the string, or would have it. */
    private static int positionIn(Object[] table, Object string) {
        int hash = 0;
        for (byte unit : ((shadow.java.lang.String) string).value) {
            hash = 31 * hash + unit;
        }
        int position = hash * 0x9e3779b1 >>> 8 & table.length - 1;
        while (table[position] != null
                && !areEqual((shadow.java.lang.String) table[position], (shadow.java.lang.String) string)) {
            position = position + 1 & table.length - 1;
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
