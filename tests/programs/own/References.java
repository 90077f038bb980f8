// Weak, soft and phantom references, their queues, Cleaner and WeakHashMap.
import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CountDownLatch;

public class References {
    static Object kept;

    static void queues() throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        kept = new Object();
        Reference<Object> weak = new WeakReference<>(kept, queue);
        Reference<Object> phantom = new PhantomReference<>(kept, queue);
        System.gc();
        System.out.println("held " + (weak.get() == kept) + " " + phantom.refersTo(kept) + " " + queue.remove(1));
        kept = null;
        System.gc();
        List<Reference<?>> queued = List.of(queue.remove(), queue.remove(60_000));
        System.out.println("dropped " + weak.get() + " " + phantom.refersTo(null) + " " + queue.poll() + " "
                + (queued.contains(weak) && queued.contains(phantom)));
    }

    static Reference<Object> leaveInALocal() {
        Object first = new Object();
        Object second = first;
        return new WeakReference<>(second);
    }

    /** Its unwritten locals lie where the method above had its own. */
    static void collectAndLook() {
        System.gc();
        Object reference = kept;
        Object referent = ((Reference<?>) reference).get();
        System.out.println("stale local " + referent);
    }

    static void young() {
        Reference<Object> weak = new WeakReference<>(new int[1]);
        while (!weak.refersTo(null)) {
            kept = new byte[8000];
        }
        System.out.println("cleared by allocation alone");
    }

    static void soft() {
        List<Reference<Object>> caches = new ArrayList<>();
        caches.add(new SoftReference<>(new byte[1 << 20]));
        System.gc();
        System.out.println("soft kept " + (caches.get(0).get() != null));
        for (int count = 0; count < 18; count++) {
            caches.add(new SoftReference<>(new byte[1 << 20]));
        }
        System.out.println("more than the heap holds was cached");
    }

    static void cleaner() throws InterruptedException {
        CountDownLatch cleaned = new CountDownLatch(1);
        Cleaner cleaner = Cleaner.create();
        kept = new Object();
        cleaner.register(kept, cleaned::countDown);
        // Its thread is waiting by the time that the object dies.
        Thread.sleep(1);
        kept = null;
        System.gc();
        cleaned.await();
        System.out.println("cleaned");
    }

    static void map() throws InterruptedException {
        Map<Object, String> map = new WeakHashMap<>();
        kept = new Object();
        map.put(kept, "kept");
        map.put(new Object(), "lost");
        System.gc();
        while (map.size() > 1) {
            Thread.sleep(1);
        }
        System.out.println(map.values());
    }

    public static void main(String[] args) throws InterruptedException {
        queues();
        kept = leaveInALocal();
        collectAndLook();
        young();
        soft();
        cleaner();
        map();
    }
}
