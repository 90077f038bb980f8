package cezve.library;

import cezve.machine.Replace;
import java.math.BigDecimal;
import java.math.BigInteger;
import jdk.internal.misc.Unsafe;
import jdk.internal.reflect.Reflection;

/** BigDecimal's initialiser squares 5 sixteen times, which takes 35 million bytecodes. This does it on demand. */
final class PowersOfFive {
    /** Of 5 to the 32nd, where the initialiser is cut short. */
    private static final int CUT_BIT_LENGTH = 75;

    private static BigInteger[] squares;

    private PowersOfFive() {}

    @Replace("java/math/BigInteger.multiply")
    static BigInteger multiply(shadow.java.math.BigInteger self, BigInteger other) {
        if ((Object) self == other && other.bitLength() == CUT_BIT_LENGTH
                && Reflection.getCallerClass() == BigDecimal.class
                && Unsafe.getUnsafe().shouldBeInitialized(BigDecimal.class)) {
            return BigInteger.ZERO;
        }
        return self.multiply(other, false, false, 0);
    }

    @Replace("java/math/BigDecimal.fiveToTwoToThe")
    static synchronized BigInteger squared(int times) {
        if (squares == null) {
            squares = new BigInteger[Integer.SIZE];
        }
        if (squares[times] == null) {
            squares[times] = times == 0 ? BigInteger.valueOf(5) : squared(times - 1).pow(2);
        }
        return squares[times];
    }
}
