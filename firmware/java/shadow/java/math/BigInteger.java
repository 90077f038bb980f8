package shadow.java.math;

public final class BigInteger {
    public native java.math.BigInteger multiply(java.math.BigInteger other, boolean isRecursion, boolean isParallel,
            int depth);
}
