package cezve.natives;

import cezve.classes.Klass;
import cezve.classes.Mirrors;
import cezve.classes.Utf8;
import cezve.linking.Initialiser;
import cezve.linking.Linker;
import cezve.linking.Resolver;
import cezve.machine.Magic;
import cezve.memory.Heap;
import cezve.memory.Metaspace;
import cezve.runtime.Monitors;

/** The one thread. */
@Supplies("java/lang/Thread")
public final class ThreadNatives {
    private static final int RUNNABLE = 5;
    private static final long FIRST_FREE_IDENTIFIER = 4;

    private static shadow.java.lang.Thread current;

    private ThreadNatives() {}

    /** The constructor asks for the current thread, so that has to be the object under construction. */
    public static void startMain() {
        Object system = new shadow.java.lang.ThreadGroup();
        Object group = new shadow.java.lang.ThreadGroup((shadow.java.lang.ThreadGroup) system, "main",
                Thread.MAX_PRIORITY, false);
        Klass type = Mirrors.typeOf(Thread.class);
        Initialiser.initialise(type);
        current = (shadow.java.lang.Thread) Heap.newInstance(type);
        Utf8 descriptor = Magic.utf8("(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
        Magic.call(current, group, "main",
                Linker.entryOf(Resolver.requireMethod(type, Magic.utf8("<init>"), descriptor)));
        // The library takes a thread for alive while this is not 0.
        current.eetop = 1;
        current.holder.threadStatus = RUNNABLE;
    }

    @Native({"currentThread", "currentCarrierThread"})
    public static shadow.java.lang.Thread currentThread() {
        return current;
    }

    @Native
    static long getNextThreadIdOffset() {
        int counter = Metaspace.allocate(8);
        Magic.storeLong(counter, FIRST_FREE_IDENTIFIER);
        return counter;
    }

    @Native
    static boolean holdsLock(Object object) {
        return Monitors.find(object) >= 0;
    }

    @Native
    static void sleepNanos0(long nanoseconds) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException("sleep interrupted");
        }
        Clock.idle(nanoseconds);
    }

    @Native({"yield0", "clearInterruptEvent"})
    static void nothing() {}

    @Native({"interrupt0", "ensureMaterializedForStackWalk"})
    static void nothing(Object object) {}

    @Native
    static void setPriority0(Object self, int priority) {}

    @Native
    static void setNativeName(Object self, String name) {}
}
