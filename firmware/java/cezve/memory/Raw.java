package cezve.memory;

import cezve.machine.Magic;
import cezve.machine.NoAllocation;

/** Memory inside heap objects, by offset, so that callers hold no address. With a null object it is absolute. */
@NoAllocation
public final class Raw {
    private Raw() {}

    public static int getInt(Object object, int offset) {
        return Magic.loadInt(Magic.addressOf(object) + offset);
    }

    public static void putInt(Object object, int offset, int value) {
        Magic.storeInt(Magic.addressOf(object) + offset, value);
    }

    public static int lengthOf(Object array) {
        return ((byte[]) array).length;
    }

    public static void copy(Object from, int fromOffset, Object to, int toOffset, int length) {
        Bytes.copy(Magic.addressOf(from) + fromOffset, Magic.addressOf(to) + toOffset, length);
    }
}
