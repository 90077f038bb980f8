package cezve.threads;

import cezve.classes.Klass;
import cezve.classes.Types;
import cezve.machine.Handles;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Native;
import cezve.machine.NoAllocation;
import cezve.machine.Supplies;
import cezve.machine.Trap;
import cezve.memory.Heap;
import cezve.memory.Raw;

/**
 * Monitors. A bit in an object's header says that one is held. Each thread lists every entry that it has yet to
 * exit, with a null before the outermost of each monitor.
 */
@Supplies("cezve/library/Vm")
public final class Monitors {
    /** The rest of the header's word is the identity hash. */
    public static final int HASH_MASK = (1 << 30) - 1;
    private static final int HELD = 1 << 31;
    /** Some thread may be blocked on it. */
    private static final int WANTED = 1 << 30;

    /** These two are the running thread's. */
    private static Object[] entered;
    private static int count;
    /** The threads that wait on or for any monitor, the longest-waiting first. */
    private static Task waiters;
    /** The class of the locks of reference queues, once a thread has waited on one. */
    private static Klass queueLock;

    private Monitors() {}

    public static void setUp() {
        Scheduler.running.set(Task.ENTERED, newList());
        adopt(Scheduler.running);
    }

    static Object newList() {
        return Heap.newArray(Types.arrayOf(Types.object), 16);
    }

    static void setAside(Task task) {
        task.set(Task.ENTERED, entered);
        task.entries = count;
    }

    static void adopt(Task task) {
        entered = task.get(Task.ENTERED);
        count = task.entries;
    }

    /** Sets and clears bits in a header, and returns what it was. */
    @NoAllocation
    private static int change(Object object, int set, int cleared) {
        int address = Magic.addressOf(object) + Layout.OBJECT_STATUS;
        int status = Magic.loadInt(address);
        Magic.storeInt(address, status & ~cleared | set);
        return status;
    }

    @Handles(Trap.MONITOR_ENTER)
    static void enter(Object object) {
        if (object == null) {
            throw new NullPointerException();
        }
        if (count + 2 > entered.length) {
            Object[] larger = new Object[2 * entered.length];
            Raw.copyReferences(entered, 0, larger, 0, count);
            entered = larger;
        }
        if ((change(object, HELD, 0) & HELD) == 0) {
            count++;
        } else if (find(entered, count, object) < 0) {
            acquire(object);
            count++;
        }
        entered[count++] = object;
    }

    private static void acquire(Object object) {
        while ((change(object, HELD, 0) & HELD) != 0) {
            change(object, WANTED, 0);
            waitAs(Task.BLOCKED, object, -1);
        }
    }

    @Handles(Trap.MONITOR_EXIT)
    static void exit(Object object) {
        Object[] list = entered;
        int last = count - 1;
        int index = last >= 0 && list[last] == object ? last : requireOwner(object);
        int removed = list[index - 1] == null ? 2 : 1;
        for (; index < last; index++) {
            list[index + 1 - removed] = list[index + 1];
        }
        list[last] = null;
        count = last + 1 - removed;
        if (removed == 2) {
            list[last - 1] = null;
            release(object);
        }
    }

    private static void release(Object object) {
        if ((change(object, 0, HELD) & WANTED) != 0) {
            for (Task task = waiters; task != null; task = task.nextWaiter) {
                if (task.status == Task.BLOCKED && task.get(Task.MONITOR) == object) {
                    Scheduler.wake(task);
                    return;
                }
            }
            change(object, 0, WANTED);
        }
    }

    /** Blocks, as the last of the waiters. */
    private static void waitAs(int status, Object object, long nanoseconds) {
        Task self = Scheduler.running;
        self.set(Task.MONITOR, object);
        self.nextWaiter = null;
        relink(null, self);
        Scheduler.block(status, nanoseconds);
        relink(self, self.nextWaiter);
        self.set(Task.MONITOR, null);
    }

    /** Makes the link to one waiter, or the last link, lead to another. */
    private static void relink(Task old, Task replacement) {
        if (waiters == old) {
            waiters = replacement;
            return;
        }
        Task before = waiters;
        while (before.nextWaiter != old) {
            before = before.nextWaiter;
        }
        before.nextWaiter = replacement;
    }

    /** The thread's entries stay in its list, where nobody looks until it holds the monitor again. */
    @Native
    static boolean await(Object object, long nanoseconds) {
        requireOwner(object);
        Task self = Scheduler.running;
        self.wasNotified = false;
        if (!ThreadNatives.current().interrupted) {
            release(object);
            waitAs(Task.WAITING, object, nanoseconds);
            acquire(object);
        }
        return self.wasNotified;
    }

    public static void awaitAsQueueReader(Object lock, long nanoseconds) {
        queueLock = Klass.of(lock);
        await(lock, nanoseconds);
    }

    @NoAllocation
    public static void wakeQueueReaders() {
        for (Task task = waiters; task != null; task = task.nextWaiter) {
            if (task.status != Task.BLOCKED && Klass.of(task.get(Task.MONITOR)) == queueLock) {
                Scheduler.wake(task);
            }
        }
    }

    private static void notify(Object object, boolean all) {
        requireOwner(object);
        for (Task task = waiters; task != null; task = task.nextWaiter) {
            if (task.status != Task.BLOCKED && task.get(Task.MONITOR) == object) {
                task.status = Task.BLOCKED;
                task.wasNotified = true;
                Scheduler.cancelDeadline(task);
                change(object, WANTED, 0);
                if (!all) {
                    return;
                }
            }
        }
    }

    @Native("java/lang/Object.notify")
    static void notifyOne(Object self) {
        notify(self, false);
    }

    @Native("java/lang/Object.notifyAll")
    static void notifyEach(Object self) {
        notify(self, true);
    }

    /** The position of the newest entry into a monitor, or -1. */
    private static int find(Object[] list, int length, Object object) {
        if (object == null) {
            throw new NullPointerException();
        }
        int index = length - 1;
        while (index >= 0 && list[index] != object) {
            index--;
        }
        return index;
    }

    private static int requireOwner(Object object) {
        int index = find(entered, count, object);
        if (index < 0) {
            throw new IllegalMonitorStateException("current thread is not owner");
        }
        return index;
    }

    @Native("java/lang/Thread.holdsLock")
    static boolean isHeld(Object object) {
        return find(entered, count, object) >= 0;
    }

    @Native
    static Object monitorOf(shadow.java.lang.Thread thread) {
        return Task.of(thread) == null ? null : Task.of(thread).get(Task.MONITOR);
    }

    @Native
    static Object ownerOf(Object object) {
        setAside(Scheduler.running);
        for (Task task = Task.newest; task != null; task = task.older) {
            if (task.get(Task.MONITOR) != object && find(task.get(Task.ENTERED), task.entries, object) >= 0) {
                return task.get(Task.THREAD);
            }
        }
        return null;
    }
}
