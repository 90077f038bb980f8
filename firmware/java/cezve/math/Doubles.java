package cezve.math;

import cezve.machine.Handles;
import cezve.machine.NoAllocation;
import cezve.machine.Trap;

/** IEEE 754 binary64 arithmetic on raw bits, rounding to nearest even. */
@NoAllocation
public final class Doubles {
    static final long SIGN = Long.MIN_VALUE;
    static final long INFINITY = 0x7ff0000000000000L;
    static final long NAN = 0x7ff8000000000000L;
    static final int FRACTION_BITS = 52;
    static final int BIAS = 1023;
    static final long HIDDEN_BIT = 1L << FRACTION_BITS;
    /** Bits kept below the last place until rounding. */
    private static final int GUARD_BITS = 9;

    private Doubles() {}

    /** A finite magnitude is its significand times 2 to this power. */
    static int exponent(long magnitude) {
        int field = (int) (magnitude >>> FRACTION_BITS);
        return (field == 0 ? 1 : field) - BIAS - FRACTION_BITS;
    }

    static long significand(long magnitude) {
        return magnitude < HIDDEN_BIT ? magnitude : (magnitude & (HIDDEN_BIT - 1)) | HIDDEN_BIT;
    }

    /** How far left a nonzero magnitude's significand must go to reach the hidden bit. */
    private static int deficit(long magnitude) {
        return magnitude < HIDDEN_BIT ? Longs.leadingZeros(magnitude) - (63 - FRACTION_BITS) : 0;
    }

    /** Shifts right, and sets the lowest bit if any bit is lost. */
    private static long shiftSticky(long value, int distance) {
        if (distance > 62) {
            return value == 0 ? 0 : 1;
        }
        long kept = value >>> distance;
        return (kept << distance) == value ? kept : kept | 1;
    }

    /** The magnitude nearest to a positive {@code value} times 2 to a power, in a format of so many bits. */
    static long round(long value, int exponent, int fractionBits, int bias) {
        int excess = 63 - Longs.leadingZeros(value) - fractionBits;
        int field = exponent + excess + fractionBits + bias;
        if (field > 2 * bias) {
            return (long) (2 * bias + 1) << fractionBits;
        }
        if (field < 1) {
            excess += 1 - field;
            field = 1;
        }
        // Two bits are kept below the last place: a half, and whether anything follows it.
        long extended = excess >= 2 ? shiftSticky(value, excess - 2) : value << (2 - excess);
        // The hidden bit, and any carry out of the fraction, add themselves to the exponent.
        return ((long) (field - 1) << fractionBits) + ((extended + 1 + (((int) extended >> 2) & 1)) >>> 2);
    }

    static long round(long value, int exponent) {
        return round(value, exponent, FRACTION_BITS, BIAS);
    }

    @Handles(Trap.DADD)
    static long add(long a, long b) {
        long larger = a & ~SIGN;
        long smaller = b & ~SIGN;
        if (larger < smaller) {
            return add(b, a);
        }
        boolean opposed = (a ^ b) < 0;
        if (larger >= INFINITY) {
            return larger > INFINITY || (opposed && smaller == INFINITY) ? NAN : a;
        }
        if (larger == smaller && opposed) {
            return 0;
        }
        if (smaller == 0) {
            return a;
        }
        int exponent = exponent(larger);
        long first = significand(larger) << GUARD_BITS;
        long second = shiftSticky(significand(smaller) << GUARD_BITS, exponent - exponent(smaller));
        return (a & SIGN) | round(opposed ? first - second : first + second, exponent - GUARD_BITS);
    }

    @Handles(Trap.DSUB)
    static long subtract(long a, long b) {
        return add(a, b ^ SIGN);
    }

    @Handles(Trap.DMUL)
    static long multiply(long a, long b) {
        long sign = (a ^ b) & SIGN;
        a &= ~SIGN;
        b &= ~SIGN;
        if (a >= INFINITY || b >= INFINITY) {
            return a > INFINITY || b > INFINITY || a == 0 || b == 0 ? NAN : sign | INFINITY;
        }
        if (a == 0 || b == 0) {
            return sign;
        }
        int shiftA = deficit(a);
        int shiftB = deficit(b);
        long x = significand(a) << shiftA;
        long y = significand(b) << shiftB;
        // Of the 106 bits of the product, the upper 58 and whether there are more.
        long low = (x & 0xffffff) * (y & 0xffffff);
        long middle = (x >>> 24) * (y & 0xffffff) + (x & 0xffffff) * (y >>> 24) + (low >>> 24);
        long high = (x >>> 24) * (y >>> 24) + (middle >>> 24);
        boolean inexact = (((int) low | (int) middle) & 0xffffff) != 0;
        return sign | round(inexact ? high | 1 : high, exponent(a) - shiftA + exponent(b) - shiftB + 48);
    }

    @Handles(Trap.DDIV)
    static long divide(long a, long b) {
        long sign = (a ^ b) & SIGN;
        a &= ~SIGN;
        b &= ~SIGN;
        if (a > INFINITY || b > INFINITY || (a == b && (a == 0 || a == INFINITY))) {
            return NAN;
        }
        if (a == INFINITY || b == 0) {
            return sign | INFINITY;
        }
        if (a == 0 || b == INFINITY) {
            return sign;
        }
        long rest = significand(a) << deficit(a);
        long divisor = significand(b) << deficit(b);
        // Long division in digits of 8 bits. The divisor's top bits give each digit, or one too few.
        int estimator = (int) (divisor >>> 39) + 1;
        long quotient = 0;
        for (int digits = 0; digits < 7; digits++) {
            rest <<= 8;
            int digit = (int) (rest >>> 39) / estimator;
            rest -= digit * divisor;
            if (rest >= divisor) {
                rest -= divisor;
                digit++;
            }
            quotient = (quotient << 8) + digit;
        }
        int exponent = exponent(a) - deficit(a) - exponent(b) + deficit(b) - 56;
        return sign | round(rest == 0 ? quotient : quotient | 1, exponent);
    }

    @Handles(Trap.DSQRT)
    static long squareRoot(long a) {
        if ((a & ~SIGN) == 0 || a == INFINITY) {
            return a;
        }
        if (a < 0 || a > INFINITY) {
            return NAN;
        }
        int exponent = exponent(a) - deficit(a);
        long rest = significand(a) << (deficit(a) + (exponent & 1));
        // A bit at a time: the root's square falls short of the radicand by the rest, which is scaled as it goes.
        long twiceRoot = 0;
        rest <<= 2;
        for (long bit = HIDDEN_BIT << 2; bit != 0; bit >>>= 1) {
            if (rest >= twiceRoot + bit) {
                rest -= twiceRoot + bit;
                twiceRoot += bit + bit;
            }
            rest += rest;
        }
        return round(rest == 0 ? twiceRoot : twiceRoot | 1, (exponent >> 1) - FRACTION_BITS / 2 - 3);
    }

    @Handles(Trap.DREM)
    static long remainder(long dividend, long divisor) {
        long a = dividend & ~SIGN;
        long b = divisor & ~SIGN;
        if (a >= INFINITY || b > INFINITY || b == 0) {
            return NAN;
        }
        if (a < b) {
            return dividend;
        }
        long rest = significand(a) << deficit(a);
        long modulus = significand(b) << deficit(b);
        int exponent = exponent(b) - deficit(b);
        int steps = exponent(a) - deficit(a) - exponent;
        // A long has room for so many bits above a significand.
        int most = Long.SIZE - 2 - FRACTION_BITS;
        do {
            rest = (rest << (steps < most ? steps : most)) % modulus;
        } while ((steps -= most) > 0);
        return (dividend & SIGN) | (rest == 0 ? 0 : round(rest, exponent));
    }

    static int compare(long a, long b, int ifUnordered) {
        long first = a & ~SIGN;
        long second = b & ~SIGN;
        if (first > INFINITY || second > INFINITY) {
            return ifUnordered;
        }
        first = a < 0 ? -first : first;
        second = b < 0 ? -second : second;
        return first < second ? -1 : first == second ? 0 : 1;
    }

    @Handles(Trap.DCMPL)
    static int compareLess(long a, long b) {
        return compare(a, b, -1);
    }

    @Handles(Trap.DCMPG)
    static int compareGreater(long a, long b) {
        return compare(a, b, 1);
    }
}
