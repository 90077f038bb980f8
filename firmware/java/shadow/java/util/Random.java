package shadow.java.util;

public final class Random {
    public static java.util.concurrent.atomic.AtomicLong seedUniquifier;
    public static java.io.ObjectStreamField[] serialPersistentFields;
    public static jdk.internal.misc.Unsafe unsafe;
    public static long seedOffset;
}
