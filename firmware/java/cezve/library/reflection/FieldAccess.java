package cezve.library.reflection;

import cezve.library.Vm;
import cezve.machine.Replace;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;

/** Reads and writes a field by reflection. Its superclass words the errors. */
final class FieldAccess extends shadow.jdk.internal.reflect.FieldAccessorImpl {
    private final Field target;
    private final boolean isReadOnly;
    private final char letter;
    private final char stored;
    private final long offset;

    private FieldAccess(Field field, boolean isReadOnly) {
        super(field);
        target = field;
        this.isReadOnly = isReadOnly;
        letter = Primitives.letter(field.getType());
        stored = Primitives.stored(field);
        offset = Members.offsetOf(null, field);
    }

    @Replace("jdk/internal/reflect/MethodHandleAccessorFactory.newFieldAccessor")
    static Object of(Field field, boolean isReadOnly) {
        return new FieldAccess(field, isReadOnly);
    }

    private Object baseIn(Object object) {
        if (!Modifier.isStatic(target.getModifiers())) {
            ensureObj(object);
            return object;
        }
        Unsafe.getUnsafe().ensureClassInitialized(target.getDeclaringClass());
        return Vm.staticBase(target.getDeclaringClass());
    }

    public Object get(Object object) {
        return letter == Primitives.REFERENCE
                ? Unsafe.getUnsafe().getReference(baseIn(object), offset) : Primitives.box(letter, get(object, letter));
    }

    private long get(Object object, char wanted) {
        if (!Primitives.widens(letter, wanted)) {
            throw newGetIllegalArgumentException(Primitives.type(wanted).getName());
        }
        return Primitives.widen(Primitives.load(baseIn(object), offset, stored), letter, wanted);
    }

    public void set(Object object, Object value) throws IllegalAccessException {
        Object base = baseIn(object);
        char given = Primitives.letterIn(value);
        if (isReadOnly) {
            throwFinalFieldIllegalAccessException(value);
        } else if (letter == Primitives.REFERENCE && (value == null || target.getType().isInstance(value))) {
            Unsafe.getUnsafe().putReference(base, offset, value);
        } else if (Primitives.widens(given, letter)) {
            Primitives.store(base, offset, stored, Primitives.widen(Primitives.bits(value), given, letter));
        } else {
            throwSetIllegalArgumentException(value);
        }
    }

    private void setPrimitive(Object object, Object box) throws IllegalAccessException {
        String given = Primitives.type(Primitives.letterIn(box)).getName();
        if (!Primitives.widens(Primitives.letterIn(box), letter)) {
            throwSetIllegalArgumentException(given, box.toString());
        } else if (isReadOnly) {
            throwFinalFieldIllegalAccessException(given, box.toString());
        }
        set(object, box);
    }

    public boolean getBoolean(Object object) {
        return get(object, 'Z') != 0;
    }

    public byte getByte(Object object) {
        return (byte) get(object, 'B');
    }

    public char getChar(Object object) {
        return (char) get(object, 'C');
    }

    public short getShort(Object object) {
        return (short) get(object, 'S');
    }

    public int getInt(Object object) {
        return (int) get(object, 'I');
    }

    public long getLong(Object object) {
        return get(object, 'J');
    }

    public float getFloat(Object object) {
        return Float.intBitsToFloat((int) get(object, 'F'));
    }

    public double getDouble(Object object) {
        return Double.longBitsToDouble(get(object, 'D'));
    }

    public void setBoolean(Object object, boolean value) throws IllegalAccessException {
        setPrimitive(object, value);
    }

    public void setByte(Object object, byte value) throws IllegalAccessException {
        setPrimitive(object, value);
    }

    public void setChar(Object object, char value) throws IllegalAccessException {
        setPrimitive(object, value);
    }

    public void setShort(Object object, short value) throws IllegalAccessException {
        setPrimitive(object, value);
    }

    public void setInt(Object object, int value) throws IllegalAccessException {
        setPrimitive(object, value);
    }

    public void setLong(Object object, long value) throws IllegalAccessException {
        setPrimitive(object, value);
    }

    public void setFloat(Object object, float value) throws IllegalAccessException {
        setPrimitive(object, value);
    }

    public void setDouble(Object object, double value) throws IllegalAccessException {
        setPrimitive(object, value);
    }
}
