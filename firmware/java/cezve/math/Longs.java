package cezve.math;

import cezve.machine.Handles;
import cezve.machine.NoAllocation;
import cezve.machine.Trap;

/** Division of longs. */
public final class Longs {
    private Longs() {}

    @Handles(Trap.LDIV)
    static long divide(long dividend, long divisor) {
        long quotient = divideMagnitudes(dividend, divisor, false);
        return (dividend ^ divisor) < 0 ? -quotient : quotient;
    }

    @Handles(Trap.LREM)
    static long remainder(long dividend, long divisor) {
        long remainder = divideMagnitudes(dividend, divisor, true);
        return dividend < 0 ? -remainder : remainder;
    }

    /** The magnitude of the least long is itself, read as unsigned. */
    private static long divideMagnitudes(long dividend, long divisor, boolean wantsRemainder) {
        if (divisor == 0) {
            throw new ArithmeticException("/ by zero");
        }
        long rest = dividend < 0 ? -dividend : dividend;
        long part = divisor < 0 ? -divisor : divisor;
        if (((rest | part) >>> 31) == 0) {
            return wantsRemainder ? (int) rest % (int) part : (int) rest / (int) part;
        }
        int steps = leadingZeros(part) - leadingZeros(rest);
        long quotient = 0;
        // The rest stays below twice the part, so their difference keeps its sign.
        for (part <<= steps; steps >= 0; steps--) {
            quotient += quotient;
            if (rest - part >= 0) {
                rest -= part;
                quotient++;
            }
            part >>>= 1;
        }
        return wantsRemainder ? rest : quotient;
    }

    @NoAllocation
    static int leadingZeros(long value) {
        int word = (int) (value >>> 32);
        int count = 0;
        if (word == 0) {
            word = (int) value;
            count = 32;
        }
        for (int width = 16; width > 0 && word >= 0; width >>= 1) {
            if ((word >>> -width) == 0) {
                word <<= width;
                count += width;
            }
        }
        return word == 0 ? 64 : count;
    }
}
