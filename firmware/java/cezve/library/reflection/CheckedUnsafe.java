package cezve.library.reflection;

import cezve.machine.Replace;
import cezve.machine.Supplies;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.misc.Unsafe;

/**
 * The access of {@code sun.misc.Unsafe} to instance fields, on which serializers rely. Each access must be to a field
 * of its type whose offset has been asked for, so none reaches raw memory.
 */
@Supplies("sun/misc/Unsafe")
final class CheckedUnsafe {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final Known KNOWN = new Known();

    private CheckedUnsafe() {}

    /** A field's type, and its true offset. */
    private record Place(Class<?> type, long offset) {}

    /** A class's own fields, by the offsets that have been handed out for them. */
    private static final class Known extends ClassValue<Map<Long, Place>> {
        @Override
        protected Map<Long, Place> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    }

    /** It numbers the fields of a class and its superclasses, so that a program sees the same on every engine. */
    @Replace
    static long objectFieldOffset(Object self, Field field) {
        Class<?> owner = field.getDeclaringClass();
        if (Modifier.isStatic(field.getModifiers())) {
            throw new IllegalArgumentException();
        }
        if (owner.isHidden() || owner.isRecord() || (owner.getClassLoader() == null && Openings.withholds(field))) {
            throw new UnsupportedOperationException("Cezve gives sun.misc.Unsafe no access to " + field);
        }
        long number = 1 + Members.indexOf(field);
        for (Class<?> ancestor = owner.getSuperclass(); ancestor != null; ancestor = ancestor.getSuperclass()) {
            number += ClassFile.of(ancestor).fields.length;
        }
        KNOWN.get(owner).put(Long.BYTES * number, new Place(field.getType(), Members.offsetOf(null, field)));
        return Long.BYTES * number;
    }

    private static Place placeOf(Object object, long offset, char letter) {
        for (Class<?> owner = object == null ? null : object.getClass(); owner != null; owner = owner.getSuperclass()) {
            Place place = KNOWN.get(owner).get(offset);
            if (place != null && Primitives.letter(place.type) == letter) {
                return place;
            }
        }
        throw new UnsupportedOperationException("Cezve does not support the memory access of sun.misc.Unsafe, but for"
                + " that to an object's field as its own type");
    }

    private static long checked(Object object, long offset, char letter) {
        return placeOf(object, offset, letter).offset;
    }

    /** For storing a reference. */
    private static long checked(Object object, long offset, Object value) {
        Place place = placeOf(object, offset, Primitives.REFERENCE);
        place.type.cast(value);
        return place.offset;
    }

    @Replace({"getObject", "getObjectVolatile"})
    static Object getObject(Object self, Object object, long offset) {
        return UNSAFE.getReferenceVolatile(object, checked(object, offset, Primitives.REFERENCE));
    }

    @Replace({"putObject", "putObjectVolatile", "putOrderedObject"})
    static void putObject(Object self, Object object, long offset, Object value) {
        UNSAFE.putReferenceVolatile(object, checked(object, offset, value), value);
    }

    @Replace
    static boolean compareAndSwapObject(Object self, Object object, long offset, Object expected, Object value) {
        return UNSAFE.compareAndSetReference(object, checked(object, offset, value), expected, value);
    }

    @Replace
    static Object getAndSetObject(Object self, Object object, long offset, Object value) {
        return UNSAFE.getAndSetReference(object, checked(object, offset, value), value);
    }

    @Replace({"getBoolean", "getBooleanVolatile"})
    static boolean getBoolean(Object self, Object object, long offset) {
        return UNSAFE.getBooleanVolatile(object, checked(object, offset, 'Z'));
    }

    @Replace({"putBoolean", "putBooleanVolatile"})
    static void putBoolean(Object self, Object object, long offset, boolean value) {
        UNSAFE.putBooleanVolatile(object, checked(object, offset, 'Z'), value);
    }

    @Replace({"getByte", "getByteVolatile"})
    static byte getByte(Object self, Object object, long offset) {
        return UNSAFE.getByteVolatile(object, checked(object, offset, 'B'));
    }

    @Replace({"putByte", "putByteVolatile"})
    static void putByte(Object self, Object object, long offset, byte value) {
        UNSAFE.putByteVolatile(object, checked(object, offset, 'B'), value);
    }

    @Replace({"getChar", "getCharVolatile"})
    static char getChar(Object self, Object object, long offset) {
        return UNSAFE.getCharVolatile(object, checked(object, offset, 'C'));
    }

    @Replace({"putChar", "putCharVolatile"})
    static void putChar(Object self, Object object, long offset, char value) {
        UNSAFE.putCharVolatile(object, checked(object, offset, 'C'), value);
    }

    @Replace({"getShort", "getShortVolatile"})
    static short getShort(Object self, Object object, long offset) {
        return UNSAFE.getShortVolatile(object, checked(object, offset, 'S'));
    }

    @Replace({"putShort", "putShortVolatile"})
    static void putShort(Object self, Object object, long offset, short value) {
        UNSAFE.putShortVolatile(object, checked(object, offset, 'S'), value);
    }

    @Replace({"getInt", "getIntVolatile"})
    static int getInt(Object self, Object object, long offset) {
        return UNSAFE.getIntVolatile(object, checked(object, offset, 'I'));
    }

    @Replace({"putInt", "putIntVolatile", "putOrderedInt"})
    static void putInt(Object self, Object object, long offset, int value) {
        UNSAFE.putIntVolatile(object, checked(object, offset, 'I'), value);
    }

    @Replace
    static boolean compareAndSwapInt(Object self, Object object, long offset, int expected, int value) {
        return UNSAFE.compareAndSetInt(object, checked(object, offset, 'I'), expected, value);
    }

    @Replace
    static int getAndAddInt(Object self, Object object, long offset, int addend) {
        return UNSAFE.getAndAddInt(object, checked(object, offset, 'I'), addend);
    }

    @Replace
    static int getAndSetInt(Object self, Object object, long offset, int value) {
        return UNSAFE.getAndSetInt(object, checked(object, offset, 'I'), value);
    }

    @Replace({"getLong", "getLongVolatile"})
    static long getLong(Object self, Object object, long offset) {
        return UNSAFE.getLongVolatile(object, checked(object, offset, 'J'));
    }

    @Replace({"putLong", "putLongVolatile", "putOrderedLong"})
    static void putLong(Object self, Object object, long offset, long value) {
        UNSAFE.putLongVolatile(object, checked(object, offset, 'J'), value);
    }

    @Replace
    static boolean compareAndSwapLong(Object self, Object object, long offset, long expected, long value) {
        return UNSAFE.compareAndSetLong(object, checked(object, offset, 'J'), expected, value);
    }

    @Replace
    static long getAndAddLong(Object self, Object object, long offset, long addend) {
        return UNSAFE.getAndAddLong(object, checked(object, offset, 'J'), addend);
    }

    @Replace
    static long getAndSetLong(Object self, Object object, long offset, long value) {
        return UNSAFE.getAndSetLong(object, checked(object, offset, 'J'), value);
    }

    @Replace({"getFloat", "getFloatVolatile"})
    static float getFloat(Object self, Object object, long offset) {
        return UNSAFE.getFloatVolatile(object, checked(object, offset, 'F'));
    }

    @Replace({"putFloat", "putFloatVolatile"})
    static void putFloat(Object self, Object object, long offset, float value) {
        UNSAFE.putFloatVolatile(object, checked(object, offset, 'F'), value);
    }

    @Replace({"getDouble", "getDoubleVolatile"})
    static double getDouble(Object self, Object object, long offset) {
        return UNSAFE.getDoubleVolatile(object, checked(object, offset, 'D'));
    }

    @Replace({"putDouble", "putDoubleVolatile"})
    static void putDouble(Object self, Object object, long offset, double value) {
        UNSAFE.putDoubleVolatile(object, checked(object, offset, 'D'), value);
    }
}
