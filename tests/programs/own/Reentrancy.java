// Checks that monitors count their entries, know their owner, and survive exceptions and collections.
public class Reentrancy {
    static synchronized int nest(int depth) {
        return depth == 0 ? Thread.holdsLock(Reentrancy.class) ? 1 : 0 : nest(depth - 1) + 1;
    }

    synchronized long fail(long value, double other) {
        throw new IllegalStateException("held " + Thread.holdsLock(this) + " " + value + " " + other);
    }

    public static void main(String[] args) {
        Object lock = new Object();
        int hash = lock.hashCode();
        synchronized (lock) {
            synchronized (lock) {
                System.gc();
                lock.notifyAll();
            }
            System.out.println("after the inner exit " + Thread.holdsLock(lock));
        }
        System.out.println("after the outer exit " + Thread.holdsLock(lock) + ", same hash " + (hash == lock.hashCode()));
        System.out.println(nest(500) + " " + Thread.holdsLock(Reentrancy.class));
        Reentrancy instance = new Reentrancy();
        try {
            instance.fail(1L << 40, 0.1);
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage() + ", then " + Thread.holdsLock(instance) + ", from " + e.getStackTrace()[1]);
        }
    }
}
