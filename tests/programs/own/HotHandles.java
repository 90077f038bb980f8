import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

/** Method handles in hot loops, which the optimiser inlines, and whatever may change under them. */
public class HotHandles {
    static class Late {
        static long total = note("initialised");

        static long add(long amount) {
            return total += amount;
        }
    }

    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    static final MethodType UNARY = MethodType.methodType(int.class, int.class);
    static final MethodHandle SHARE = find(HotHandles.class, "share", int.class, int.class, int.class);
    static final MethodHandle NEGATE = find(Math.class, "negateExact", int.class, int.class);
    static final MethodHandle BOUND = MethodHandles.filterReturnValue(MethodHandles.insertArguments(SHARE, 0, 9_999), NEGATE);
    static final MethodHandle LATE = find(Late.class, "add", long.class, long.class);
    static final MutableCallSite SITE = new MutableCallSite(NEGATE);
    static final MethodHandle CHANGING = SITE.dynamicInvoker();
    static final MethodHandle SCALE;

    static {
        try {
            SCALE = LOOKUP.findVirtual(HotHandles.class, "scale", UNARY);
        } catch (ReflectiveOperationException impossible) {
            throw new AssertionError(impossible);
        }
    }

    static MethodHandle find(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        try {
            return LOOKUP.findStatic(owner, name, MethodType.methodType(result, parameters));
        } catch (ReflectiveOperationException impossible) {
            throw new AssertionError(impossible);
        }
    }

    static long note(String text) {
        System.out.println(text);
        return 5;
    }

    static int share(int whole, int parts) {
        return whole / parts;
    }

    /** It doesn't use its receiver, so only the call can find that null. */
    private int scale(int value) {
        return 3 * value;
    }

    static int countDown() throws Throwable {
        int sum = 0;
        try {
            for (int parts = 30_000; ; parts--) {
                sum += (int) BOUND.invokeExact(parts);
            }
        } catch (ArithmeticException expected) {
            System.out.println(expected.getStackTrace()[0].getMethodName());
        }
        return sum;
    }

    static long callLate() throws Throwable {
        long sum = 0;
        for (int round = 0; round < 30_000; round++) {
            sum += (long) LATE.invokeExact((long) round);
        }
        return sum;
    }

    static int retarget() throws Throwable {
        int sum = 0;
        for (int round = 1; round < 40_000; round++) {
            if (round % 15_000 == 0) {
                SITE.setTarget(SITE.getTarget() == NEGATE ? BOUND : NEGATE);
            }
            sum += (int) CHANGING.invokeExact(round);
        }
        return sum;
    }

    static int scaleAll(HotHandles[] receivers) throws Throwable {
        int sum = 0;
        try {
            for (int round = 0; ; round++) {
                sum += (int) SCALE.invokeExact(receivers[round / 30_000], round);
            }
        } catch (NullPointerException expected) {
            return sum;
        }
    }

    static int takeTurns(MethodHandle[] handles) throws Throwable {
        int sum = 0;
        try {
            for (int round = 1; ; round++) {
                sum += (int) handles[round / 15_000].invokeExact(round);
            }
        } catch (NullPointerException expected) {
            return sum;
        }
    }

    public static void main(String[] args) throws Throwable {
        System.out.println(countDown());
        System.out.println(callLate());
        System.out.println(retarget());
        System.out.println(scaleAll(new HotHandles[] {new HotHandles(), null}));
        System.out.println(takeTurns(new MethodHandle[] {NEGATE, BOUND, SCALE.bindTo(new HotHandles()), NEGATE, null}));
    }
}
