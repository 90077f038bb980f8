package cezve.natives;

import cezve.classes.Klass;
import cezve.classes.Mirrors;
import cezve.machine.Layout;
import cezve.machine.Observed;
import cezve.memory.Heap;
import cezve.memory.Raw;
import cezve.runtime.Monitors;
import cezve.runtime.Strings;

@Supplies("java/lang/Object")
final class ObjectNatives {
    private static int lastHash;

    private ObjectNatives() {}

    @Native("getClass")
    static Class<?> classOf(Object self) {
        return Mirrors.of(Klass.of(self));
    }

    /** The hash is kept in the header, so it moves with the object. */
    @Native({"hashCode", "java/lang/System.identityHashCode"})
    @Observed("IdentityHash")
    static int identityHash(Object self) {
        if (self == null) {
            return 0;
        }
        int hash = Raw.getInt(self, Layout.OBJECT_STATUS);
        while (hash == 0) {
            lastHash = lastHash * 1664525 + 1013904223;
            hash = (lastHash ^ lastHash >>> 15) & Integer.MAX_VALUE;
            Raw.putInt(self, Layout.OBJECT_STATUS, hash);
        }
        return hash;
    }

    @Native("clone")
    static Object copy(Object self) throws CloneNotSupportedException {
        if (!(self instanceof Cloneable)) {
            throw new CloneNotSupportedException(Klass.of(self).javaName());
        }
        return Heap.copyOf(self);
    }

    /** With one thread, nobody is waiting. */
    @Native({"notify", "notifyAll"})
    static void wake(Object self) {
        Monitors.requireOwner(self);
    }

    @Native
    static void wait0(Object self, long milliseconds) throws InterruptedException {
        Monitors.requireOwner(self);
        if (milliseconds < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        ThreadNatives.sleepNanos0(milliseconds > Long.MAX_VALUE / 1_000_000
                ? Long.MAX_VALUE : milliseconds * 1_000_000);
        if (milliseconds == 0) {
            throw new InternalError("wait() would never return: Cezve runs only one thread");
        }
    }

    @Native("java/lang/String.intern")
    static String intern(String self) {
        return Strings.intern(self);
    }

    @Native({"java/lang/Float.floatToRawIntBits", "java/lang/Float.intBitsToFloat"})
    static int sameWord(int bits) {
        return bits;
    }

    @Native({"java/lang/Double.doubleToRawLongBits", "java/lang/Double.longBitsToDouble"})
    static long samePair(long bits) {
        return bits;
    }
}
