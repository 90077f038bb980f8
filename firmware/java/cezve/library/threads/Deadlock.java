package cezve.library.threads;

import cezve.library.Exits;
import cezve.library.Vm;
import java.util.concurrent.locks.LockSupport;

/** Ends a run in which no thread can ever go on. */
public final class Deadlock {
    private static final int STATUS = 1;
    private static final int STANDARD_ERROR = 2;

    private Deadlock() {}

    /** It takes no monitor that a thread could hold, and runs none of the application's code. */
    public static void report() {
        try {
            Exits.saveMappings();
            print("Deadlock: every thread waits, and none has a time limit.\n");
            for (Thread thread : Roster.all()) {
                describe(thread);
            }
        } finally {
            shadow.java.lang.Shutdown.halt0(STATUS);
        }
    }

    /** The monitor or lock that a thread waits on or for, or null. */
    public static Object obstacleOf(Thread thread) {
        Object monitor = Vm.monitorOf(thread);
        return monitor != null ? monitor : LockSupport.getBlocker(thread);
    }

    /** The thread that holds what another waits for, or null. */
    public static Thread holderFor(Thread waiter) {
        Object monitor = Vm.monitorOf(waiter);
        return monitor != null ? Vm.ownerOf(monitor)
                : obstacleOf(waiter) instanceof shadow.java.util.concurrent.locks.AbstractOwnableSynchronizer lock
                ? lock.exclusiveOwnerThread : null;
    }

    private static void describe(Thread thread) {
        print("\n\"" + thread.getName() + "\"" + (thread.isDaemon() ? " daemon " : " ") + Threads.threadState(thread));
        Object obstacle = obstacleOf(thread);
        Thread owner = holderFor(thread);
        print(obstacle == null ? "" : " on " + (obstacle instanceof Class ? obstacle : obstacle.getClass().getName()));
        print(owner == null ? "\n" : ", held by \"" + owner.getName() + "\"\n");
        for (StackTraceElement frame : Threads.traceOf(thread)) {
            print("\tat " + frame + "\n");
        }
    }

    private static void print(String text) {
        byte[] bytes = text.getBytes();
        Vm.write(STANDARD_ERROR, bytes, 0, bytes.length);
    }
}
