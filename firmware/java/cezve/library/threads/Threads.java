package cezve.library.threads;

import cezve.library.Exits;
import cezve.library.Vm;
import cezve.machine.Native;
import cezve.machine.Replace;
import cezve.machine.Supplies;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** The life of a thread, from its start to its end. */
@Supplies("java/lang/Thread")
public final class Threads {
    private static final int NEW = 0;
    private static final int TERMINATED = 2;
    private static final int RUNNABLE = 5;
    private static final long FIRST_FREE_IDENTIFIER = 4;
    /** As many as an exception records. */
    private static final int MOST_TRACED_FRAMES = 1024;

    /** The class's monitor guards these, and the {@link Roster}. */
    private static int keepingAlive;
    /** Of the threads that are not virtual: how many live, the most that did, and how many were started. */
    private static int ordinary;
    public static int peak;
    public static long started;

    private Threads() {}

    private static shadow.java.lang.Thread inside(Thread thread) {
        return (shadow.java.lang.Thread) (Object) thread;
    }

    public static void adoptMain() {
        enrol(Thread.currentThread());
    }

    /** Runs a thread that was never started, which links what the end of every thread and program needs. */
    public static void warmUp() {
        Thread unstarted = new Thread("");
        enrol(unstarted);
        // It ends as the last thread does.
        keepingAlive--;
        run(unstarted);
        keepingAlive++;
        started = peak = ordinary;
    }

    private static synchronized void enrol(Thread thread) {
        Roster.add(thread);
        keepingAlive += thread.isDaemon() ? 0 : 1;
        if (!thread.isVirtual()) {
            started++;
            peak = Math.max(peak, ++ordinary);
        }
        inside(thread).holder.threadStatus = RUNNABLE;
    }

    private static synchronized void dismiss(Thread thread) {
        Roster.remove(thread);
        ordinary -= thread.isVirtual() ? 0 : 1;
        if (!thread.isDaemon() && --keepingAlive == 0) {
            Threads.class.notifyAll();
        }
    }

    @Native
    static void start0(Thread self) {
        enrol(self);
        if (!Vm.start(self, inside(self).holder.stackSize)) {
            dismiss(self);
            inside(self).holder.threadStatus = NEW;
            throw new OutOfMemoryError("unable to create native thread: there is no memory left for its stack");
        }
    }

    /** The VM calls this on a new thread's stack. */
    public static void run(Thread thread) {
        Throwable failure = null;
        try {
            thread.run();
        } catch (Throwable uncaught) {
            failure = uncaught;
        }
        end(thread, failure);
    }

    /** Ends the main thread, which may have thrown, waits for all others but daemons, and runs the hooks. */
    public static void finishMain(Throwable uncaught) {
        end(Thread.currentThread(), uncaught);
        synchronized (Threads.class) {
            while (keepingAlive > 0) {
                Thread.interrupted();
                Vm.await(Threads.class, Waiting.FOR_EVER);
            }
        }
        shadow.java.lang.Shutdown.beforeHalt();
        shadow.java.lang.Shutdown.shutdown();
        Exits.saveMappings();
    }

    private static void report(Throwable uncaught) {
        Thread thread = Thread.currentThread();
        try {
            inside(thread).dispatchUncaughtException(uncaught);
        } catch (Throwable fromHandler) {
            try {
                System.err.println("\nException: " + fromHandler.getClass().getName()
                        + " thrown from the UncaughtExceptionHandler in thread \"" + thread.getName() + "\"");
            } catch (VirtualMachineError noRoomToSaySo) {
                // The thread must end all the same, or others would wait for it for ever.
            }
        }
    }

    private static void end(Thread thread, Throwable uncaught) {
        Vm.openReserves();
        if (uncaught != null) {
            report(uncaught);
        }
        try {
            inside(thread).exit();
        } catch (VirtualMachineError noRoomToTidy) {
            // The thread must end all the same.
        }
        synchronized (thread) {
            inside(thread).holder.threadStatus = TERMINATED;
            inside(thread).eetop = 0;
            thread.notifyAll();
        }
        dismiss(thread);
    }

    @Native({"getThreads", "getAllThreads"})
    public static synchronized Thread[] list() {
        List<Thread> shown = new ArrayList<>();
        for (Thread thread : Roster.all()) {
            if (thread.isAlive() && !thread.isVirtual()) {
                shown.add(thread);
            }
        }
        return shown.toArray(new Thread[0]);
    }

    @Replace
    static Thread.State threadState(Thread self) {
        int status = Vm.statusOf(self);
        return jdk.internal.misc.VM.toThreadState(status != 0 ? status : inside(self).holder.threadStatus);
    }

    @Native("getStackTrace0")
    static StackTraceElement[] traceOf(Thread self) {
        return new Backtrace(self, MOST_TRACED_FRAMES, false).getStackTrace();
    }

    @Native
    static StackTraceElement[][] dumpThreads(Thread[] threads) {
        StackTraceElement[][] traces = new StackTraceElement[threads.length][];
        for (int index = 0; index < threads.length; index++) {
            traces[index] = traceOf(threads[index]);
        }
        return traces;
    }

    @Native
    static long getNextThreadIdOffset() {
        long counter = Vm.allocateForGood(Long.BYTES);
        Unsafe.getUnsafe().putLong(counter, FIRST_FREE_IDENTIFIER);
        return counter;
    }

    @Native
    static void setPriority0(Thread self, int priority) {}

    @Native
    static void setNativeName(Thread self, String name) {}
}
