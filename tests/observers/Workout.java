/** Gives the pipeline every kind of stall and fault. Its argument chooses something else to do. */
public class Workout {
    interface Shape { int area(); }
    record Square(int side) implements Shape { public int area() { return side * side; } }

    static Object kept;

    static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }

    static int pick(int n) {
        switch (n * 1000) {
            case 0: return 3;
            case 1000: return 5;
            case 70000: return 7;
            default: return 100 / n;
        }
    }

    static int mixed(int n) {
        int total = deep(300);
        Object[] shapes = { new Square(n), "none" };
        for (int i = 0; i < 3; i++) {
            try {
                total += shapes[i] instanceof Shape shape ? shape.area() : pick(i + n);
            } catch (ArrayIndexOutOfBoundsException expected) {
                total += (int) ((long) total * n >> 3);
            }
        }
        return total + (int) (n * 100.5 % 7);
    }

    /** Its loop starts at offset 0, which must not count as a call. */
    static synchronized void countDown(int n) {
        while (n > 0) n--;
    }

    static void fail() { throw new IllegalStateException(); }

    static void unused() {}

    /** It sleeps, and then its stack must grow and move. */
    static class Worker extends Thread {
        public void run() { work(); }

        static void work() {
            java.util.concurrent.locks.LockSupport.parkNanos(500_000);
            deep(400);
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args.length == 0 ? "" : args[0]) {
            case "garbage" -> { for (int i = 0; i < 3000; i++) kept = new int[250]; }
            case "forever" -> { System.out.println("started"); for (int i = 0; ; i++) kept = pick(i % 9); }
            case "input" -> { System.out.println("started"); System.in.read(); }
            case "threads" -> {
                Thread[] workers = { new Worker(), new Worker() };
                for (Thread worker : workers) worker.start();
                for (Thread worker : workers) worker.join();
                Worker.work();
            }
            default -> {
                for (int n = 1; n <= 3; n++) {
                    mixed(n);
                    countDown(10 * n);
                }
                try { fail(); } catch (IllegalStateException expected) { System.out.println("done"); }
            }
        }
    }
}
