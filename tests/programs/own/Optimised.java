import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Code that runs until it is fused, and then meets what its fused code has not foreseen. */
public class Optimised {
    static final int ROUNDS = 60_000;

    static class Shape {
        int area(int scale) {
            return scale + 1;
        }
    }

    /** It is loaded in mid-loop, and then overrides what has been inlined. */
    static class Late extends Shape {
        @Override
        int area(int scale) {
            return scale * 3;
        }

        static Shape make() {
            return new Late();
        }
    }

    static Shape shape = new Shape();
    static volatile boolean isStopped;

    static int areaAfterChange(int round) {
        if (round == ROUNDS - 100) {
            shape = Late.make();
        }
        return shape.area(round);
    }

    static long classLoadedInMidLoop() {
        long sum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            sum += 7L * round + areaAfterChange(round) + shape.area(2);
        }
        return sum;
    }

    static long receiversThatChange() {
        IntUnaryOperator[] steps = {value -> value + 1, value -> value * 5, value -> -value};
        long sum = 0;
        for (int round = 0; round < 3 * ROUNDS; round++) {
            sum += steps[round / ROUNDS].applyAsInt(round);
        }
        return sum;
    }

    static int element(int[] values, int index) {
        return values[index];
    }

    static int quotient(int[] values, int index, int divisor) {
        return 1 + element(values, index) / divisor;
    }

    static void faultsInInlinedMethods() {
        int[] values = {10, 20, 30};
        long sum = 0;
        for (int round = ROUNDS; round >= 0; round--) {
            try {
                sum += round + quotient(round == 2 ? null : values, round == 1 ? 3 : round % 3, round);
            } catch (RuntimeException fault) {
                System.out.println(sum + " " + fault + " " + List.of(fault.getStackTrace()).subList(0, 2));
            }
        }
    }

    static List<String> callers() {
        return StackWalker.getInstance().walk(frames -> frames.limit(4).map(Object::toString).toList());
    }

    static Object inner(int round, IntUnaryOperator choice) {
        return choice.applyAsInt(round) == 0 ? callers() : null;
    }

    static Object outer(int round, IntUnaryOperator choice) {
        return inner(round, choice);
    }

    static void framesOfInlinedMethods() {
        for (int round = 0; round <= 2 * ROUNDS; round++) {
            Object found = outer(round, value -> value % ROUNDS);
            if (found != null) {
                System.out.println(found);
            }
        }
    }

    static int length(Object first, Object second) {
        return ((CharSequence) first).length() + (second instanceof String text ? text.length() : -1);
    }

    static void castsAndStores() {
        Object[] any = new Object[1];
        Object[] texts = new CharSequence[1];
        long sum = 0;
        for (int round = 0; round <= 3 * ROUNDS; round++) {
            Object value = round < ROUNDS ? "abc" : round < 3 * ROUNDS - 1 ? new StringBuilder("de") : (Object) round;
            try {
                (round < 2 * ROUNDS || round == 3 * ROUNDS - 1 ? any : texts)[0] = value;
                sum += length(value, value);
            } catch (ClassCastException | ArrayStoreException refusal) {
                System.out.println(sum + " " + refusal.getClass());
            }
        }
    }

    record Link(Link next, long value) {}

    static long objectsAcrossCollections() {
        List<Link> kept = new ArrayList<>();
        Link chain = null;
        for (int round = 0; round < 2 * ROUNDS; round++) {
            chain = new Link(new Link(round % 50 == 0 ? null : chain, round), -round / 3);
            if (round % 1000 == 49) {
                kept.add(chain);
            }
        }
        long sum = 0;
        for (Link link : kept) {
            for (; link != null; link = link.next) {
                sum += link.value;
            }
        }
        return sum;
    }

    static int depth(int value) {
        return value == 0 ? 0 : 1 + depth(value - 1);
    }

    static void overflow() {
        long sum = 0;
        for (int round = 0; round < 3000; round++) {
            sum += depth(100);
        }
        try {
            depth(-1);
        } catch (StackOverflowError error) {
            System.out.println(sum + " " + error.getStackTrace()[5].getMethodName());
        }
    }

    /** The loop has no call, and must both let the other thread in and see its store. */
    static void loopThatAnotherThreadEnds() throws InterruptedException {
        Thread spinner = new Thread(() -> {
            while (!isStopped) {
                continue;
            }
        });
        spinner.start();
        Thread.sleep(100);
        isStopped = true;
        spinner.join();
        System.out.println("stopped");
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(classLoadedInMidLoop());
        System.out.println(receiversThatChange());
        faultsInInlinedMethods();
        framesOfInlinedMethods();
        castsAndStores();
        System.out.println(objectsAcrossCollections());
        overflow();
        loopThatAnotherThreadEnds();
    }
}
