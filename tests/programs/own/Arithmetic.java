// Digests every long, float and double operation over operand pairs that favour the hard cases: subnormals,
// NaNs, signed zeros, halfway cases and the edges of conversions. The argument is the number of pairs.
public class Arithmetic {
    static final int PAIRS_PER_LINE = 1000;
    static final int[] DOUBLE_EXPONENTS = {0, 0, 1, 53, 873, 874, 896, 897, 1023, 1053, 1054, 1075, 1085, 1086, 1150, 2046, 2047};
    static final int[] FLOAT_EXPONENTS = {0, 0, 1, 24, 64, 127, 150, 157, 158, 189, 190, 254, 255};

    static long state = 1;
    static long digest;

    static long random() {
        state ^= state << 13;
        state ^= state >>> 7;
        state ^= state << 17;
        return state;
    }

    static int below(int limit) {
        return (int) (random() >>> 33) % limit;
    }

    // Few bits, or long runs of them, make results that are exact or exactly halfway.
    static long pattern() {
        return switch (below(8)) {
            case 0 -> 0;
            case 1 -> 1L << below(64) | 1L << below(64);
            case 2 -> -1L << below(64);
            case 3 -> (1L << below(64)) + below(3) - 1;
            case 4 -> random() >> below(64);
            case 5 -> random() << below(64);
            default -> random();
        };
    }

    // The second operand is often close to the first, so that bits cancel and roundings tie.
    static int exponent(int[] edges, int limit, int other) {
        return switch (below(4)) {
            case 0 -> edges[below(edges.length)];
            case 1 -> below(limit);
            default -> (other + below(121) - 60) & limit - 1;
        };
    }

    static double nextDouble(double other) {
        int exponent = exponent(DOUBLE_EXPONENTS, 2048, Math.getExponent(other) + 1023);
        return Double.longBitsToDouble(random() << 63 | (long) exponent << 52 | pattern() & (1L << 52) - 1);
    }

    static float nextFloat(float other) {
        int exponent = exponent(FLOAT_EXPONENTS, 256, Math.getExponent(other) + 127);
        return Float.intBitsToFloat((int) random() << 31 | exponent << 23 | (int) (pattern() >> below(2) * 32) & (1 << 23) - 1);
    }

    static void add(long value) {
        digest = Long.rotateLeft(digest ^ value, 23) * 0x9e3779b97f4a7c15L;
    }

    static void add(float value) {
        add((long) Float.floatToIntBits(value));
    }

    static void add(double value) {
        add(Double.doubleToLongBits(value));
    }

    static void longs(long a, long b) {
        long divisor = b == 0 ? -1 : b;
        for (long result : new long[] {a + b, a - b, a * b, a / divisor, a % divisor, -a, a & b, a | b, a ^ b, a << b, a >> b,
            a >>> b, a < b ? 1 : a == b ? 2 : 3, (int) a}) {
            add(result);
        }
        add((float) a);
        add((double) a);
        add((float) (int) b);
        add((double) (int) b);
    }

    static void floats(float a, float b) {
        for (float result : new float[] {a + b, a - b, a * b, a / b, a % b, -a}) {
            add(result);
        }
        add((long) ((a < b ? 1 : 0) | (a > b ? 2 : 0) | (a == b ? 4 : 0)));
        add((long) (int) a);
        add((long) a);
        add((double) a);
    }

    static void doubles(double a, double b) {
        for (double result : new double[] {a + b, a - b, a * b, a / b, a % b, -a, Math.sqrt(a), StrictMath.sqrt(b * b)}) {
            add(result);
        }
        add((long) ((a < b ? 1 : 0) | (a > b ? 2 : 0) | (a == b ? 4 : 0)));
        add((long) (int) a);
        add((long) a);
        add((float) a);
    }

    public static void main(String[] args) {
        int pairs = args.length > 0 ? Integer.parseInt(args[0]) : 3000;
        for (int pair = 1; pair <= pairs; pair++) {
            longs(pattern(), pattern());
            float single = nextFloat(1);
            floats(single, nextFloat(single));
            double wide = nextDouble(1);
            doubles(wide, nextDouble(wide));
            if (pair % PAIRS_PER_LINE == 0) {
                System.out.println(pair + " pairs, digest " + Long.toHexString(digest));
            }
        }
    }
}
