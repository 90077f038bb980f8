package cezve.metadata;

import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Utf8;

/** Reads method descriptors. A type is known by its first letter, with {@code L} for arrays too. */
public final class Descriptors {
    private Descriptors() {}

    /** What makes the hardware narrow an int to a type, or 0. */
    public static int narrowing(int type) {
        return switch (type) {
            case 'Z' -> Layout.NARROW_BOOLEAN;
            case 'B' -> Layout.NARROW_BYTE;
            case 'C' -> Layout.NARROW_CHAR;
            case 'S' -> Layout.NARROW_SHORT;
            default -> 0;
        } << Layout.NARROWING_SHIFT;
    }

    public static int typeAt(Utf8 descriptor, int position) {
        return descriptor.at(position) == '[' ? 'L' : descriptor.at(position);
    }

    /** The address after the type at one. If the type doesn't end before a limit, that is past the limit. */
    public static int endOf(int at, int limit) {
        while (at < limit && Magic.loadByte(at) == '[') {
            at++;
        }
        if (Magic.loadByte(at) == 'L') {
            do {
                at++;
            } while (Magic.loadByte(at) != ';' && at < limit);
        }
        return at + 1;
    }

    /** The position after the type at one. */
    public static int skip(Utf8 descriptor, int position) {
        int start = descriptor.start();
        int after = endOf(start + position, start + descriptor.length()) - start;
        if (after > descriptor.length()) {
            throw new ClassFormatError("Illegal descriptor " + descriptor.text());
        }
        return after;
    }

    public static int slots(int type) {
        return type == 'J' || type == 'D' ? 2 : type == 'V' ? 0 : 1;
    }

    /** A value takes 2 to this power bytes in an object or array. */
    public static int sizeShift(int type) {
        return switch (type) {
            case 'Z', 'B' -> 0;
            case 'C', 'S' -> 1;
            case 'J', 'D' -> 3;
            default -> 2;
        };
    }

    public static int argumentSlots(Utf8 descriptor) {
        int slots = 0;
        for (int position = 1; descriptor.at(position) != ')'; position = skip(descriptor, position)) {
            slots += slots(descriptor.at(position));
        }
        return slots;
    }

    public static int resultPosition(Utf8 descriptor) {
        int position = 1;
        while (descriptor.at(position) != ')') {
            position = skip(descriptor, position);
        }
        return position + 1;
    }

    public static int resultType(Utf8 descriptor) {
        return typeAt(descriptor, resultPosition(descriptor));
    }

    /** It looks only at the end, so it is quicker than {@link #resultType}. */
    public static int resultSlots(Utf8 descriptor) {
        int last = descriptor.length() - 1;
        return descriptor.at(last - 1) == ')' ? slots(descriptor.at(last)) : 1;
    }

    /** Where each of a method's parameters starts. */
    public static int[] parameterPositions(Utf8 descriptor) {
        int count = 0;
        for (int position = 1; descriptor.at(position) != ')'; position = skip(descriptor, position)) {
            count++;
        }
        int[] positions = new int[count];
        for (int index = 0; index < count; index++) {
            positions[index] = index == 0 ? 1 : skip(descriptor, positions[index - 1]);
        }
        return positions;
    }

    public static Utf8 primitiveName(int letter) {
        return switch (letter) {
            case 'Z' -> Magic.utf8("boolean");
            case 'C' -> Magic.utf8("char");
            case 'F' -> Magic.utf8("float");
            case 'D' -> Magic.utf8("double");
            case 'B' -> Magic.utf8("byte");
            case 'S' -> Magic.utf8("short");
            case 'I' -> Magic.utf8("int");
            case 'J' -> Magic.utf8("long");
            default -> Magic.utf8("void");
        };
    }

    /** A type as source code spells it. */
    public static String typeName(Utf8 descriptor, int position) {
        int letter = descriptor.at(position);
        if (letter == '[') {
            return typeName(descriptor, position + 1) + "[]";
        }
        if (letter != 'L') {
            return primitiveName(letter).text();
        }
        int length = skip(descriptor, position) - position - 2;
        return Utf8.decode(descriptor.start() + position + 1, length, '.');
    }

    /** A method as HotSpot's messages spell it, such as {@code 'int a.B.c(long, int[])'}. */
    public static String describe(Klass owner, Utf8 name, Utf8 descriptor) {
        String text = "'" + typeName(descriptor, resultPosition(descriptor)) + " " + owner.javaName() + "."
                + name.text() + "(";
        for (int position = 1; descriptor.at(position) != ')'; position = skip(descriptor, position)) {
            text += (position == 1 ? "" : ", ") + typeName(descriptor, position);
        }
        return text + ")'";
    }
}
