package cezve.library.handles;

import cezve.library.reflection.Primitives;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ReadOnlyBufferException;
import java.util.Objects;
import jdk.internal.access.SharedSecrets;

/** What a VarHandle does that sees wider numbers in a byte array or a ByteBuffer. */
final class ByteView {
    private final char letter;
    private final int size;
    private final boolean isBigEndian;
    private final boolean isOfBuffers;

    ByteView(char letter, ByteOrder order, boolean isOfBuffers) {
        this.letter = letter;
        this.isOfBuffers = isOfBuffers;
        size = Primitives.bytes(letter);
        isBigEndian = order == ByteOrder.BIG_ENDIAN;
    }

    boolean supports(int operation, boolean isPlain) {
        if (isPlain || !isOfBuffers) {
            return isPlain;
        }
        return operation <= Operations.SET
                || (operation < Operations.ADD ? size >= Integer.BYTES : letter == 'I' || letter == 'J');
    }

    long access(int operation, boolean isPlain, Object bytes, int index, long first, long second) {
        if (!isOfBuffers) {
            return operation == Operations.SET ? store((byte[]) bytes, index, first) : load((byte[]) bytes, index);
        }
        ByteBuffer buffer = (ByteBuffer) bytes;
        if (!isPlain && !buffer.isDirect()) {
            throw new IllegalStateException("Atomic access not supported for heap buffer");
        }
        if (buffer.isReadOnly() && operation != Operations.GET) {
            throw new ReadOnlyBufferException();
        }
        Objects.checkIndex(index, buffer.limit() - size + 1);
        if (isPlain) {
            return byteByByte(operation == Operations.SET, buffer, index, first);
        }
        long address = SharedSecrets.getJavaNioAccess().getBufferAddress(buffer) + index;
        if (address % size != 0) {
            throw new IllegalStateException("Misaligned access at index: " + index);
        }
        long result = atomically(operation, address, first, second);
        Reference.reachabilityFence(buffer);
        return result;
    }

    boolean isOfArrays() {
        return !isOfBuffers;
    }

    private void checkIndex(byte[] array, int index) {
        if (index < 0 || index > array.length - size) {
            throw outOfBounds(index, array.length - size + 1);
        }
    }

    private static RuntimeException outOfBounds(int index, int length) {
        return new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }

    long load(byte[] array, int index) {
        checkIndex(array, index);
        return size == Integer.BYTES ? intAt(array, index) : loadOther(array, index);
    }

    private long loadOther(byte[] array, int index) {
        int flip = isBigEndian ? size >> 1 : 0;
        if (size == Long.BYTES) {
            return (intAt(array, index + flip) & 0xffff_ffffL) | ((long) intAt(array, index + (4 ^ flip)) << 32);
        }
        return Operations.narrow((array[index + flip] & 0xff) | (array[index + (1 ^ flip)] << 8), letter);
    }

    private int intAt(byte[] array, int index) {
        int first = array[index] & 0xff;
        int second = array[index + 1] & 0xff;
        int third = array[index + 2] & 0xff;
        int fourth = array[index + 3] & 0xff;
        return isBigEndian ? (first << 24) | (second << 16) | (third << 8) | fourth
                : (fourth << 24) | (third << 16) | (second << 8) | first;
    }

    private long store(byte[] array, int index, long value) {
        checkIndex(array, index);
        int flip = isBigEndian ? size - 1 : 0;
        for (int place = 0; place < size; place++, value >>= 8) {
            array[index + (place ^ flip)] = (byte) value;
        }
        return 0;
    }

    private long byteByByte(boolean stores, ByteBuffer buffer, int index, long value) {
        int flip = isBigEndian ? size - 1 : 0;
        long found = 0;
        for (int place = size - 1; place >= 0; place--) {
            int at = index + (place ^ flip);
            if (!stores) {
                found = (found << 8) | (buffer.get(at) & 0xff);
            } else {
                buffer.put(at, (byte) (value >> (8 * place)));
            }
        }
        return Operations.narrow(found, letter);
    }

    /** Converts between the view's order and memory's, in either direction. */
    private long reordered(long bits) {
        return isBigEndian ? Operations.narrow(Long.reverseBytes(bits) >> (Long.SIZE - 8 * size), letter) : bits;
    }

    private long atomically(int operation, long address, long first, long second) {
        boolean compares = Operations.values(operation) == 2;
        while (true) {
            long stored = Primitives.load(null, address, letter);
            long found = reordered(stored);
            boolean changes = compares ? found == first : operation != Operations.GET;
            long value = compares ? second : Operations.apply(operation, letter, found, first);
            if (!changes || Variable.exchange(null, address, letter, stored, reordered(value)) == stored) {
                return operation != Operations.COMPARE_AND_SET ? found : changes ? 1 : 0;
            }
        }
    }
}
