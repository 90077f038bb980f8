package cezve.library;

import cezve.machine.Replace;
import cezve.machine.Supplies;
import java.util.concurrent.TimeUnit;
import shadow.java.lang.ref.Reference;
import shadow.java.lang.ref.ReferenceQueue;

/** No thread moves cleared references to their queues. Whoever looks at a queue does that first. */
@Supplies("java/lang/ref/ReferenceQueue")
public final class ReferenceQueues {
    private ReferenceQueues() {}

    /** It returns whether there were any. */
    @Replace("java/lang/ref/Reference.waitForReferenceProcessing")
    public static boolean enqueueCleared() {
        boolean hadAny = false;
        for (Object cleared; (cleared = Vm.takeCleared()) != null; hadAny = true) {
            if (cleared instanceof shadow.jdk.internal.ref.Cleaner cleaner) {
                cleaner.clean();
            } else {
                ((Reference) cleared).queue.enqueue((Reference) cleared);
            }
        }
        return hadAny;
    }

    @Replace("java/lang/ref/Reference.isEnqueued")
    static boolean isEnqueued(Reference self) {
        enqueueCleared();
        return self.queue == ReferenceQueue.ENQUEUED;
    }

    @Replace
    static Reference poll(ReferenceQueue self) {
        enqueueCleared();
        if (self.head == null) {
            return null;
        }
        synchronized (self.lock) {
            return self.poll0();
        }
    }

    @Replace
    static Reference remove(ReferenceQueue self) throws InterruptedException {
        return remove(self, 0);
    }

    @Replace
    static Reference remove(ReferenceQueue self, long milliseconds) throws InterruptedException {
        if (milliseconds < 0) {
            throw new IllegalArgumentException("Negative timeout value");
        }
        long start = System.nanoTime();
        while (true) {
            enqueueCleared();
            synchronized (self.lock) {
                Reference first = self.poll0();
                long left = milliseconds == 0 ? -1
                        : Math.max(0, TimeUnit.MILLISECONDS.toNanos(milliseconds) - (System.nanoTime() - start));
                if (first != null || left == 0) {
                    return first;
                }
                Vm.awaitCleared(self.lock, left);
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
            }
        }
    }
}
