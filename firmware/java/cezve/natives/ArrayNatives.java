package cezve.natives;

import cezve.loading.Mirrors;
import cezve.loading.Types;
import cezve.machine.Bytes;
import cezve.machine.Frequent;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Native;
import cezve.machine.Supplies;
import cezve.memory.Heap;
import cezve.memory.Raw;
import cezve.metadata.Klass;
import cezve.runtime.NewArrays;

@Supplies("java/lang/reflect/Array")
final class ArrayNatives {
    private static final int MAX_DIMENSIONS = 255;
    /** Where the hub of {@code byte[]} is kept, by its type code for {@code newarray}. */
    private static final int BYTE_ARRAY_HUB = Layout.ARRAY_HUBS + 4 * 8;

    private ArrayNatives() {}

    @Native
    static int getLength(Object array) {
        if (Klass.of(array).component == null) {
            throw new IllegalArgumentException("Argument is not an array");
        }
        return Raw.lengthOf(array);
    }

    @Native
    static Object newArray(Class<?> component, int length) {
        return Heap.newArray(arrayType(component, 1), length);
    }

    @Native
    static Object multiNewArray(Class<?> component, int[] lengths) {
        return NewArrays.nested(arrayType(component, lengths.length), lengths);
    }

    private static Klass arrayType(Class<?> component, int dimensions) {
        Klass type = Mirrors.typeOf(component);
        int total = dimensions;
        for (Klass array = type; array.component != null; array = array.component) {
            total++;
        }
        if (type.primitive == 'V' || dimensions == 0 || total > MAX_DIMENSIONS) {
            throw new IllegalArgumentException();
        }
        for (; dimensions > 0; dimensions--) {
            type = Types.arrayOf(type);
        }
        return type;
    }

    @Native("java/lang/System.arraycopy")
    @Frequent
    static void copy(Object from, int fromIndex, Object to, int toIndex, int length) {
        // Most copies are of a few letters, from one string's bytes to another's.
        if (Magic.hubOf(from) == Magic.loadInt(BYTE_ARRAY_HUB) && Magic.hubOf(from) == Magic.hubOf(to)
                && (from != to || toIndex - fromIndex >= length) && (fromIndex | toIndex | length) >= 0
                && ((byte[]) from).length - fromIndex >= length && ((byte[]) to).length - toIndex >= length) {
            Bytes.copyApart(from, fromIndex + Layout.ARRAY_ELEMENTS, to, toIndex + Layout.ARRAY_ELEMENTS, length);
        } else {
            copyAny(from, fromIndex, to, toIndex, length);
        }
    }

    @Frequent
    private static void copyAny(Object from, int fromIndex, Object to, int toIndex, int length) {
        Klass source = Magic.loadReference(Magic.hubOf(from) + Layout.HUB_CLASS);
        Klass target = Magic.loadReference(Magic.hubOf(to) + Layout.HUB_CLASS);
        if (source != target || source.component == null) {
            checkTypes(source, target);
        }
        if ((fromIndex | toIndex | length) < 0
                || length > ((byte[]) from).length - fromIndex
                || length > ((byte[]) to).length - toIndex) {
            throw outOfBounds(from, fromIndex, to, toIndex, length);
        }
        if (source.component.primitive != 0) {
            Raw.copyElements(from, fromIndex, to, toIndex, length, source.elementShift);
        } else if (source == target || source.isSubtypeOf(target)) {
            Raw.copyReferences(from, fromIndex, to, toIndex, length);
        } else {
            copyChecked((Object[]) from, fromIndex, (Object[]) to, toIndex, length);
        }
    }

    private static void copyChecked(Object[] from, int fromIndex, Object[] to, int toIndex, int length) {
        Klass wanted = Klass.of(to).component;
        for (int index = 0; index < length; index++) {
            Object element = from[fromIndex + index];
            if (element != null && !Klass.of(element).isSubtypeOf(wanted)) {
                throw new ArrayStoreException("arraycopy: element type mismatch: can not cast one of the elements of "
                        + Klass.of(from).component.javaName() + "[] to the type of the destination array, "
                        + wanted.javaName());
            }
            to[toIndex + index] = element;
        }
    }

    private static void checkTypes(Klass source, Klass target) {
        if (source.component == null || target.component == null) {
            String which = source.component == null
                    ? "source type " + source.javaName() : "destination type " + target.javaName();
            throw new ArrayStoreException("arraycopy: " + which + " is not an array");
        }
        if (source.component.primitive != target.component.primitive) {
            throw new ArrayStoreException("arraycopy: type mismatch: can not copy " + kind(source) + "[] into "
                    + kind(target) + "[]");
        }
    }

    private static String kind(Klass array) {
        return array.component.primitive == 0 ? "object array" : array.component.javaName();
    }

    private static ArrayIndexOutOfBoundsException outOfBounds(Object from, int fromIndex, Object to, int toIndex,
            int length) {
        if (length < 0 && fromIndex >= 0 && toIndex >= 0) {
            return new ArrayIndexOutOfBoundsException("arraycopy: length " + length + " is negative");
        }
        boolean isSource = fromIndex < 0 || (toIndex >= 0 && length > Raw.lengthOf(from) - fromIndex);
        Object array = isSource ? from : to;
        long index = isSource ? fromIndex : toIndex;
        return new ArrayIndexOutOfBoundsException("arraycopy: " + (index < 0 ? "" : "last ")
                + (isSource ? "source" : "destination")
                + " index " + (index < 0 ? index : index + length) + " out of bounds for " + kind(Klass.of(array))
                + "[" + Raw.lengthOf(array) + "]");
    }
}
