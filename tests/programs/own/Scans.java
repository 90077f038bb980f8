import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;

/** What the chip does a word at a time gives the library's answers, at every length and alignment. */
public class Scans {
    static final Random RANDOM = new Random(7);
    static long hash;

    static void mix(long value) {
        hash = hash * 31 + value;
    }

    static void show(String what) {
        System.out.println(what + " " + hash);
        hash = 0;
    }

    static void mismatches() {
        for (int length = 0; length < 24; length++) {
            for (int changed = 0; changed <= length; changed++) {
                int from = RANDOM.nextInt(5), to = RANDOM.nextBoolean() ? from : RANDOM.nextInt(5);
                byte[] first = new byte[from + length + 1], second = new byte[to + length + 1];
                RANDOM.nextBytes(first);
                System.arraycopy(first, from, second, to, length + 1);
                second[to + changed] ^= (byte) (1 << RANDOM.nextInt(8));
                mix(Arrays.mismatch(first, from, from + length, second, to, to + length));
                mix(ByteBuffer.allocateDirect(length).put(first, from, length).flip().mismatch(ByteBuffer.wrap(second, to, length)));
                String one = new String(first, from, length, StandardCharsets.ISO_8859_1);
                String other = new String(second, to, length, StandardCharsets.ISO_8859_1);
                mix((one.equals(other) ? 1 : 0) + (one.equals(one + "x") ? 2 : 0) + 4 * one.compareTo(other));
                mix(Arrays.mismatch(one.toCharArray(), other.toCharArray()));
                mix(Arrays.compare(one.chars().asLongStream().toArray(), other.chars().asLongStream().toArray()));
            }
        }
        float otherNan = Float.intBitsToFloat(0x7fc0_0001);
        mix(Arrays.mismatch(new float[] {1, Float.NaN, 2, 0f}, new float[] {1, otherNan, 2, -0f}));
        show("mismatches");
    }

    static void decoding() {
        for (int from = 0; from < 4; from++) {
            for (int length = 0; length < 24; length++) {
                for (int negative = 0; negative <= length; negative++) {
                    byte[] bytes = "a".repeat(from + length + 1).getBytes(StandardCharsets.UTF_8);
                    bytes[from + negative] = (byte) 0xe9;
                    mix(new String(bytes, from, length, StandardCharsets.UTF_8).hashCode());
                    mix(new String(bytes, from, length, StandardCharsets.ISO_8859_1).getBytes(StandardCharsets.UTF_8).length);
                }
            }
        }
        show("decoding");
    }

    static int intAt(VarHandle view, byte[] bytes, int index) {
        return (int) view.get(bytes, index);
    }

    static void views() {
        byte[] bytes = new byte[13];
        for (ByteOrder order : new ByteOrder[] {ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN}) {
            VarHandle shorts = MethodHandles.byteArrayViewVarHandle(short[].class, order);
            VarHandle chars = MethodHandles.byteArrayViewVarHandle(char[].class, order);
            VarHandle ints = MethodHandles.byteArrayViewVarHandle(int[].class, order);
            VarHandle floats = MethodHandles.byteArrayViewVarHandle(float[].class, order);
            VarHandle longs = MethodHandles.byteArrayViewVarHandle(long[].class, order);
            for (int index = -1; index < 11; index++) {
                RANDOM.nextBytes(bytes);
                try {
                    mix((short) shorts.get(bytes, index) + (char) chars.get(bytes, index));
                    mix(intAt(ints, bytes, index) + intAt(shorts, bytes, index));
                    mix(Float.floatToIntBits((float) floats.get(bytes, index)));
                    mix((long) longs.get(bytes, index));
                    longs.set(bytes, index, hash);
                    chars.set(bytes, index + 1, (char) hash);
                    mix(Arrays.hashCode(bytes));
                } catch (IndexOutOfBoundsException outside) {
                    mix(outside.getMessage().hashCode());
                }
            }
        }
        show("views");
    }

    static void savedGenerator() throws Exception {
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(saved)) {
            out.writeObject(RANDOM);
        }
        Random copy = (Random) new ObjectInputStream(new ByteArrayInputStream(saved.toByteArray())).readObject();
        mix(Arrays.hashCode(saved.toByteArray()));
        show("generator " + (copy.nextLong() == RANDOM.nextLong()) + " " + (new Random().nextLong() != new Random().nextLong()));
    }

    public static void main(String[] args) throws Exception {
        // Switches of threads come between these calls, and the reference VM must find their places.
        Thread other = new Thread(() -> {
            for (int round = 0; round < 20_000; round++) {
                if (Math.sqrt(round) < 0 || "seventeen letters".equals("seventeen letterz")) {
                    throw new AssertionError();
                }
            }
        });
        other.start();
        mismatches();
        decoding();
        views();
        savedGenerator();
        other.join();
    }
}
