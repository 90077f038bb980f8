package cezve.natives;

import cezve.machine.Frequent;
import static cezve.memory.NativeMemory.baseOf;

import cezve.machine.Bytes;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Native;
import cezve.machine.NoAllocation;
import cezve.machine.Supplies;
import cezve.memory.Pool;

/**
 * Unsafe's access to fields, elements and native memory. Nothing interrupts the firmware, so each of these is atomic.
 * The accessors spell out what {@link #locate} does, since a call would cost as much as they do.
 */
@Supplies("jdk/internal/misc/Unsafe")
@NoAllocation
final class UnsafeMemory {
    private UnsafeMemory() {}

    @Frequent
    static int locate(Object object, long offset) {
        return (object != null ? Magic.addressOf(object) : baseOf(offset)) + (int) offset;
    }

    /** A narrow static field takes a whole word of the pool. */
    private static boolean storeIfStatic(long address, int value) {
        boolean isStatic = (int) (address >> Integer.SIZE) == 0 && (int) address < Pool.address(Layout.POOL_WORDS);
        if (isStatic) {
            Magic.storeInt((int) address, value);
        }
        return isStatic;
    }

    @Native({"getByte", "getByteVolatile", "getBoolean", "getBooleanVolatile"})
    static int getByte(Object self, Object object, long offset) {
        return Magic.loadByte((object != null ? Magic.addressOf(object) : baseOf(offset)) + (int) offset);
    }

    @Native({"getChar", "getCharVolatile"})
    static int getChar(Object self, Object object, long offset) {
        return Magic.loadChar((object != null ? Magic.addressOf(object) : baseOf(offset)) + (int) offset);
    }

    @Native({"getShort", "getShortVolatile"})
    static int getShort(Object self, Object object, long offset) {
        return (short) Magic.loadChar((object != null ? Magic.addressOf(object) : baseOf(offset)) + (int) offset);
    }

    @Native({"getInt", "getIntVolatile", "getFloat", "getFloatVolatile"})
    @Frequent
    static int getInt(Object self, Object object, long offset) {
        return Magic.loadInt((object != null ? Magic.addressOf(object) : baseOf(offset)) + (int) offset);
    }

    @Native({"getLong", "getLongVolatile", "getDouble", "getDoubleVolatile"})
    static long getLong(Object self, Object object, long offset) {
        return Magic.loadLong((object != null ? Magic.addressOf(object) : baseOf(offset)) + (int) offset);
    }

    @Native({"getReference", "getReferenceVolatile"})
    static Object getReference(Object self, Object object, long offset) {
        return Magic.loadReference((object != null ? Magic.addressOf(object) : baseOf(offset)) + (int) offset);
    }

    @Native({"putByte", "putByteVolatile", "putBoolean", "putBooleanVolatile"})
    @Frequent
    static void putByte(Object self, Object object, long offset, int value) {
        if (object != null) {
            Magic.storeByte(Magic.addressOf(object) + (int) offset, value);
        } else if (!storeIfStatic(offset, value)) {
            Magic.storeByte(baseOf(offset) + (int) offset, value);
        }
    }

    @Native({"putChar", "putCharVolatile", "putShort", "putShortVolatile"})
    static void putChar(Object self, Object object, long offset, int value) {
        if (object != null) {
            Magic.storeChar(Magic.addressOf(object) + (int) offset, value);
        } else if (!storeIfStatic(offset, value)) {
            Magic.storeChar(baseOf(offset) + (int) offset, value);
        }
    }

    @Native({"putInt", "putIntVolatile", "putFloat", "putFloatVolatile"})
    static void putInt(Object self, Object object, long offset, int value) {
        Magic.storeInt((object != null ? Magic.addressOf(object) : baseOf(offset)) + (int) offset, value);
    }

    @Native({"putLong", "putLongVolatile", "putDouble", "putDoubleVolatile"})
    static void putLong(Object self, Object object, long offset, long value) {
        Magic.storeLong((object != null ? Magic.addressOf(object) : baseOf(offset)) + (int) offset, value);
    }

    @Native({"putReference", "putReferenceVolatile"})
    static void putReference(Object self, Object object, long offset, Object value) {
        Magic.storeReference((object != null ? Magic.addressOf(object) : baseOf(offset)) + (int) offset, value);
    }

    @Native
    @Frequent
    static int compareAndExchangeInt(Object self, Object object, long offset, int expected, int value) {
        int at = locate(object, offset);
        int found = Magic.loadInt(at);
        Magic.storeInt(at, found == expected ? value : found);
        return found;
    }

    @Native
    static long compareAndExchangeLong(Object self, Object object, long offset, long expected, long value) {
        int at = locate(object, offset);
        long found = Magic.loadLong(at);
        Magic.storeLong(at, found == expected ? value : found);
        return found;
    }

    @Native
    static Object compareAndExchangeReference(Object self, Object object, long offset, Object expected, Object value) {
        int at = locate(object, offset);
        Object found = Magic.loadReference(at);
        Magic.storeReference(at, found == expected ? value : found);
        return found;
    }

    @Native
    @Frequent
    static boolean compareAndSetInt(Object self, Object object, long offset, int expected, int value) {
        int at = locate(object, offset);
        if (Magic.loadInt(at) != expected) {
            return false;
        }
        Magic.storeInt(at, value);
        return true;
    }

    @Native
    static boolean compareAndSetLong(Object self, Object object, long offset, long expected, long value) {
        int at = locate(object, offset);
        if (Magic.loadLong(at) != expected) {
            return false;
        }
        Magic.storeLong(at, value);
        return true;
    }

    @Native
    static boolean compareAndSetReference(Object self, Object object, long offset, Object expected, Object value) {
        int at = locate(object, offset);
        if (Magic.loadReference(at) != expected) {
            return false;
        }
        Magic.storeReference(at, value);
        return true;
    }

    @Native
    static void copyMemory0(Object self, Object from, long fromOffset, Object to, long toOffset, long length) {
        Bytes.copy(locate(from, fromOffset), locate(to, toOffset), (int) length);
    }

    @Native
    static void setMemory0(Object self, Object object, long offset, long length, int value) {
        int at = locate(object, offset);
        int end = at + (int) length;
        if (value == 0 && (at & 3) == 0) {
            Bytes.clear(at, end & -4);
            at = end & -4;
        }
        for (; at < end; at++) {
            Magic.storeByte(at, value);
        }
    }

    @Native
    static void fullFence(Object self) {}
}
