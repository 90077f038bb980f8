package cezve.math;

import cezve.machine.Handles;
import cezve.machine.NoAllocation;
import cezve.machine.Trap;

/**
 * IEEE 754 binary32 arithmetic, through doubles. A double has more than twice a float's precision, so
 * rounding twice gives the same result as rounding once.
 */
@NoAllocation
final class Floats {
    private Floats() {}

    @Handles(Trap.FADD)
    static int add(int a, int b) {
        return Conversions.doubleToFloat(Doubles.add(Conversions.floatToDouble(a), Conversions.floatToDouble(b)));
    }

    @Handles(Trap.FSUB)
    static int subtract(int a, int b) {
        return add(a, b ^ Integer.MIN_VALUE);
    }

    @Handles(Trap.FMUL)
    static int multiply(int a, int b) {
        return Conversions.doubleToFloat(Doubles.multiply(Conversions.floatToDouble(a), Conversions.floatToDouble(b)));
    }

    @Handles(Trap.FDIV)
    static int divide(int a, int b) {
        return Conversions.doubleToFloat(Doubles.divide(Conversions.floatToDouble(a), Conversions.floatToDouble(b)));
    }

    @Handles(Trap.FREM)
    static int remainder(int a, int b) {
        return Conversions.doubleToFloat(Doubles.remainder(Conversions.floatToDouble(a), Conversions.floatToDouble(b)));
    }

    @Handles(Trap.FCMPL)
    static int compareLess(int a, int b) {
        return Doubles.compare(Conversions.floatToDouble(a), Conversions.floatToDouble(b), -1);
    }

    @Handles(Trap.FCMPG)
    static int compareGreater(int a, int b) {
        return Doubles.compare(Conversions.floatToDouble(a), Conversions.floatToDouble(b), 1);
    }
}
