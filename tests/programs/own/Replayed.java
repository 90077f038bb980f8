// Uses what differs between JVMs: clocks, identity hashes, free memory and the depth of an overflow.
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

public class Replayed {
    static int depth;
    static final StringBuilder LOG = new StringBuilder();

    static void descend() {
        LOG.setLength(0);
        LOG.append(depth++).append(" deep " + depth);
        descend();
    }

    public static void main(String[] args) throws InterruptedException {
        long start = System.nanoTime();
        long wall = System.currentTimeMillis();
        Thread.sleep(2);
        System.out.println("slept " + (System.nanoTime() - start >= 2_000_000) + " " + (System.currentTimeMillis() > wall));
        Map<Object, Integer> hashed = new HashMap<>();
        Map<Object, Integer> identical = new IdentityHashMap<>();
        for (int i = 0; i < 100; i++) {
            hashed.put(new Object(), i);
            identical.put(new int[i], i);
        }
        System.gc();
        int sum = 0;
        for (Map.Entry<Object, Integer> entry : hashed.entrySet()) {
            sum += entry.getValue() + (entry.getKey().toString().isEmpty() ? 1 : 0);
        }
        for (int value : identical.values()) {
            sum += value;
        }
        Runtime runtime = Runtime.getRuntime();
        System.out.println(sum + " " + (runtime.freeMemory() < runtime.totalMemory()));
        try {
            descend();
        } catch (StackOverflowError e) {
            System.out.println("overflowed " + (depth > 100));
        }
        String empty = "";
        System.out.println("a concatenation is new: " + (empty + empty != ""));
    }
}
