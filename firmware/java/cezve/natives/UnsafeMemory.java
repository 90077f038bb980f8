package cezve.natives;

import cezve.machine.Magic;
import cezve.machine.Native;
import cezve.machine.NoAllocation;
import cezve.machine.Supplies;
import cezve.memory.Raw;

/** Unsafe's access to fields and elements. Nothing interrupts the firmware, so each of these is atomic. */
@Supplies("jdk/internal/misc/Unsafe")
@NoAllocation
final class UnsafeMemory {
    private UnsafeMemory() {}

    @Native({"getByte", "getByteVolatile", "getBoolean", "getBooleanVolatile"})
    static int getByte(Object self, Object object, long offset) {
        return Magic.loadByte(Magic.addressOf(object) + (int) offset);
    }

    @Native({"getChar", "getCharVolatile"})
    static int getChar(Object self, Object object, long offset) {
        return Magic.loadChar(Magic.addressOf(object) + (int) offset);
    }

    @Native({"getShort", "getShortVolatile"})
    static int getShort(Object self, Object object, long offset) {
        return (short) Magic.loadChar(Magic.addressOf(object) + (int) offset);
    }

    @Native({"getInt", "getIntVolatile", "getFloat", "getFloatVolatile"})
    static int getInt(Object self, Object object, long offset) {
        return Magic.loadInt(Magic.addressOf(object) + (int) offset);
    }

    @Native({"getLong", "getLongVolatile", "getDouble", "getDoubleVolatile"})
    static long getLong(Object self, Object object, long offset) {
        return Magic.loadLong(Magic.addressOf(object) + (int) offset);
    }

    @Native({"getReference", "getReferenceVolatile"})
    static Object getReference(Object self, Object object, long offset) {
        return Magic.loadReference(Magic.addressOf(object) + (int) offset);
    }

    @Native({"putByte", "putByteVolatile", "putBoolean", "putBooleanVolatile"})
    static void putByte(Object self, Object object, long offset, int value) {
        Magic.storeByte(Magic.addressOf(object) + (int) offset, value);
    }

    @Native({"putChar", "putCharVolatile", "putShort", "putShortVolatile"})
    static void putChar(Object self, Object object, long offset, int value) {
        Magic.storeChar(Magic.addressOf(object) + (int) offset, value);
    }

    @Native({"putInt", "putIntVolatile", "putFloat", "putFloatVolatile"})
    static void putInt(Object self, Object object, long offset, int value) {
        Magic.storeInt(Magic.addressOf(object) + (int) offset, value);
    }

    @Native({"putLong", "putLongVolatile", "putDouble", "putDoubleVolatile"})
    static void putLong(Object self, Object object, long offset, long value) {
        Magic.storeLong(Magic.addressOf(object) + (int) offset, value);
    }

    @Native({"putReference", "putReferenceVolatile"})
    static void putReference(Object self, Object object, long offset, Object value) {
        Magic.storeReference(Magic.addressOf(object) + (int) offset, value);
    }

    @Native
    static int compareAndExchangeInt(Object self, Object object, long offset, int expected, int value) {
        int found = getInt(self, object, offset);
        putInt(self, object, offset, found == expected ? value : found);
        return found;
    }

    @Native
    static long compareAndExchangeLong(Object self, Object object, long offset, long expected, long value) {
        long found = getLong(self, object, offset);
        putLong(self, object, offset, found == expected ? value : found);
        return found;
    }

    @Native
    static Object compareAndExchangeReference(Object self, Object object, long offset, Object expected, Object value) {
        Object found = getReference(self, object, offset);
        putReference(self, object, offset, found == expected ? value : found);
        return found;
    }

    @Native
    static boolean compareAndSetInt(Object self, Object object, long offset, int expected, int value) {
        return compareAndExchangeInt(self, object, offset, expected, value) == expected;
    }

    @Native
    static boolean compareAndSetLong(Object self, Object object, long offset, long expected, long value) {
        return compareAndExchangeLong(self, object, offset, expected, value) == expected;
    }

    @Native
    static boolean compareAndSetReference(Object self, Object object, long offset, Object expected, Object value) {
        return compareAndExchangeReference(self, object, offset, expected, value) == expected;
    }

    @Native
    static void copyMemory0(Object self, Object from, long fromOffset, Object to, long toOffset, long length) {
        Raw.copy(from, (int) fromOffset, to, (int) toOffset, (int) length);
    }

    @Native
    static void setMemory0(Object self, Object object, long offset, long length, int value) {
        int at = Magic.addressOf(object) + (int) offset;
        for (int end = at + (int) length; at < end; at++) {
            Magic.storeByte(at, value);
        }
    }

    @Native
    static void fullFence(Object self) {}
}
