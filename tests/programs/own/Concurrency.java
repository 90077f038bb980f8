// Checks fork and join, timers, virtual threads, growing stacks, races inside the library, and shutdown hooks.
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.stream.*;

public class Concurrency {
    static final ScopedValue<String> USER = ScopedValue.newInstance();

    static final class Fibonacci extends RecursiveTask<Integer> {
        private final int n;

        Fibonacci(int n) {
            this.n = n;
        }

        @Override
        protected Integer compute() {
            if (n < 2) {
                return n;
            }
            ForkJoinTask<Integer> left = new Fibonacci(n - 1).fork();
            return new Fibonacci(n - 2).compute() + left.join();
        }
    }

    static final class Slow {
        static final int[] TABLE = new int[20_000];

        static {
            for (int index = 0; index < TABLE.length; index++) {
                fill(index);
            }
        }

        static void fill(int index) {
            TABLE[index] = index;
        }
    }

    /** Its sites are first run by the thread that initialises Slow. */
    static int last() {
        return Slow.TABLE[Slow.TABLE.length - 1];
    }

    static String descend(int depth, Object[] kept) {
        Object[] own = {kept, "" + depth % 3};
        if (depth == 1000) {
            System.gc();
        }
        return depth == 0 ? "" : descend(depth - 1, own).length() < 5 ? own[1] + "more" : (String) own[1];
    }

    static int endless(int depth) {
        return endless(depth + 1) + 1;
    }

    static void together(int count, Runnable work) throws InterruptedException {
        List<Thread> threads = Stream.generate(() -> Thread.ofPlatform().start(work)).limit(count).toList();
        for (Thread thread : threads) {
            thread.join();
        }
    }

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("the hook runs")));
        try (ForkJoinPool pool = new ForkJoinPool(3)) {
            System.out.println(pool.invoke(new Fibonacci(15)));
        }
        System.out.println(IntStream.range(0, 3000).parallel().mapToLong(value -> (long) value * value).sum());

        try (ScheduledExecutorService timer = Executors.newScheduledThreadPool(1)) {
            long start = System.nanoTime();
            System.out.println(timer.schedule(() -> System.nanoTime() - start >= 30_000_000, 30, TimeUnit.MILLISECONDS).get());
        }
        System.out.println(new CompletableFuture<String>().completeOnTimeout("late", 5, TimeUnit.MILLISECONDS).get());

        LongAdder sum = new LongAdder();
        try (ExecutorService each = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int index = 0; index < 200; index++) {
                int own = index;
                each.submit(() -> {
                    Thread.sleep(own % 7);
                    sum.add(Thread.currentThread().isVirtual() ? own : -1);
                    return null;
                });
            }
        }
        ScopedValue.where(USER, "scoped").run(() -> System.out.println(sum + " " + USER.get()));

        AtomicInteger wrong = new AtomicInteger();
        together(3, () -> wrong.addAndGet(last() == 19_999 ? 0 : 1));
        Queue<String> queue = new ConcurrentLinkedQueue<>();
        Map<Integer, Integer> counts = new ConcurrentSkipListMap<>();
        StringBuffer buffer = new StringBuffer();
        together(4, () -> {
            for (int index = 0; index < 400; index++) {
                queue.add(String.format("%04d", index));
                counts.merge(queue.poll().length() + index % 3, 1, Integer::sum);
                buffer.append(index % 10);
            }
        });
        System.out.println(wrong + " " + counts + " " + buffer.length());

        together(2, () -> System.out.println(descend(3000, null)));
        together(1, () -> {
            try {
                endless(0);
            } catch (StackOverflowError e) {
                System.out.println("overflow in a thread");
            }
        });

        Object lock = new Object();
        Thread blocked = new Thread(() -> {
            synchronized (lock) {
                lock.notify();
            }
        });
        synchronized (lock) {
            blocked.start();
            while (blocked.getState() != Thread.State.BLOCKED) {
                Thread.yield();
            }
            System.out.println(blocked.getStackTrace()[0].getClassName() + " " + Thread.getAllStackTraces().containsKey(blocked));
            lock.wait();
        }
        new Thread(() -> System.exit(3)).start();
        new CountDownLatch(1).await();
    }
}
