// Call sites that have run often, and then meet what they have not seen: a new subclass, null, or many classes.
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

public class HotCalls {
    static final int OFTEN = 300;

    static class Base {
        int value() {
            return 1;
        }

        int other() {
            return 10;
        }

        synchronized int locked() {
            return 100;
        }

        private int secret() {
            return 1000;
        }

        // The subclass is loaded while this call, which was direct, is still running.
        int spawn(int round) {
            if (round == OFTEN) {
                current = (Base) make("Spawned");
            }
            return 1;
        }
    }

    static class Plain extends Base {}

    static class Late extends Plain {
        int value() {
            return 2;
        }

        int locked() {
            return 200;
        }

        int secret() {
            return 2000;
        }
    }

    static class Spawned extends Base {
        int spawn(int round) {
            return 5;
        }
    }

    static class Elsewhere extends Base {
        int other() {
            return 20;
        }
    }

    interface Named {
        default int number() {
            return 7;
        }
    }

    abstract static class Inheriting implements Named {}

    static class Keeping extends Inheriting {}

    static class Changing extends Inheriting {
        public int number() {
            return 8;
        }
    }

    static volatile Base current = new Plain();

    // By name, so that verifying this class loads none of them.
    static Object make(String name) {
        try {
            return Class.forName("HotCalls$" + name).getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException error) {
            throw new AssertionError(error);
        }
    }

    static int sum(Base base) {
        int sum = 0;
        for (int round = 0; round < OFTEN; round++) {
            sum += base.value() + base.other() + base.locked() + base.secret();
        }
        return sum;
    }

    static int sum(Inheriting first, Named second) {
        int sum = 0;
        for (int round = 0; round < OFTEN; round++) {
            sum += 100 * first.number() + second.number();
        }
        return sum;
    }

    static void refuse(Runnable call) {
        try {
            call.run();
        } catch (NullPointerException error) {
            System.out.println("null at line " + error.getStackTrace()[0].getLineNumber());
        }
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(sum(new Base()) + " " + sum(current));
        refuse(() -> sum(null));
        System.out.println(sum((Base) make("Late")) + " " + sum(current));
        refuse(() -> sum(null));

        int spawned = 0;
        for (int round = 0; round < 2 * OFTEN; round++) {
            spawned += current.spawn(round);
        }
        System.out.println(spawned);

        new Thread(() -> current = (Base) make("Elsewhere")).start();
        while (current.other() == 10) {
            Thread.onSpinWait();
        }
        System.out.println(sum(current));

        System.out.println(sum(new Keeping(), new Keeping()));
        System.out.println(sum((Inheriting) make("Changing"), (Named) make("Changing")));
        refuse(() -> sum(new Keeping(), null));

        List<IntUnaryOperator> steps = new ArrayList<>();
        for (int copy = 0; copy < OFTEN; copy++) {
            steps.addAll(List.of(x -> x + 1, x -> x * 3, x -> x ^ 0x55, x -> x >>> 1, Math::abs, Integer::reverse));
        }
        int mixed = 1;
        for (IntUnaryOperator step : steps) {
            mixed = step.applyAsInt(mixed);
        }
        System.out.println(mixed);
    }
}
