// Stores young objects into old ones in every way there is, and sees that they survive minor collections.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;

public class Generations {
    record Box(int value) {}

    interface Store {
        Object storeAndChurn(int value) throws Exception;
    }

    static Object shared;
    static Object garbage;
    Object field;

    /** More than a nursery holds. */
    static void churn() {
        for (int count = 0; count < 150; count++) {
            garbage = new byte[4000];
        }
    }

    static void check(String name, Store store) throws Exception {
        System.out.println(name + " " + store.storeAndChurn(name.length()));
    }

    static Box[] boxes(int value) {
        return new Box[] {new Box(value), new Box(value + 1)};
    }

    public static void main(String[] args) throws Exception {
        Generations old = new Generations();
        Box[] array = new Box[40];
        Object[] large = new Object[20_000];
        AtomicReference<Box> atomic = new AtomicReference<>();
        VarHandle handle = MethodHandles.lookup().findVarHandle(Generations.class, "field", Object.class);
        System.gc();
        check("field", value -> { old.field = new Box(value); churn(); return old.field; });
        check("static", value -> { shared = new Box(value); churn(); return shared; });
        check("element", value -> { array[39] = new Box(value); churn(); return array[39]; });
        check("copy", value -> { System.arraycopy(boxes(value), 0, array, 3, 2); churn(); return array[4]; });
        check("checked copy", value -> {
            System.arraycopy(new Object[] {new Box(value)}, 0, array, 7, 1);
            churn();
            return array[7];
        });
        check("overlapping copy", value -> {
            array[10] = new Box(value);
            System.arraycopy(array, 10, array, 11, 25);
            array[10] = null;
            churn();
            return array[11];
        });
        check("large clone", value -> {
            large[19_999] = new Box(value);
            Object[] copy = large.clone();
            large[19_999] = null;
            churn();
            return copy[19_999];
        });
        check("every element", value -> {
            Arrays.fill(large, new Box(value));
            churn();
            return large[0] + " " + (large[0] == large[19_999]);
        });
        check("atomic", value -> { atomic.compareAndSet(null, new Box(value)); churn(); return atomic.get(); });
        check("handle", value -> { handle.set(old, new Box(value)); churn(); return old.field; });
        check("reflection", value -> {
            Generations.class.getDeclaredField("shared").set(null, new Box(value));
            churn();
            return shared;
        });
        check("interned", value -> {
            String text = ("fresh" + value).intern();
            churn();
            return text == ("fresh" + value).intern();
        });
        check("monitor and hash", value -> {
            Object lock = new Object();
            int hash = lock.hashCode();
            synchronized (lock) {
                churn();
                System.gc();
                return Thread.holdsLock(lock) + " " + (hash == lock.hashCode());
            }
        });
        check("other stack", value -> {
            CountDownLatch made = new CountDownLatch(1);
            CountDownLatch churned = new CountDownLatch(1);
            Thread other = new Thread(() -> {
                Box own = new Box(value);
                made.countDown();
                try {
                    churned.await();
                } catch (InterruptedException unexpected) {
                    return;
                }
                shared = own;
            });
            other.start();
            made.await();
            churn();
            churn();
            churned.countDown();
            other.join();
            return shared;
        });
    }
}
