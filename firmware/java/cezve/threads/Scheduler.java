package cezve.threads;

import cezve.library.threads.Deadlock;
import cezve.linking.Initialiser;
import cezve.machine.Device;
import cezve.machine.Handles;
import cezve.machine.Magic;
import cezve.machine.Mailbox;
import cezve.machine.Native;
import cezve.machine.NoAllocation;
import cezve.machine.Observed;
import cezve.machine.Phase;
import cezve.machine.Protocol;
import cezve.machine.Trap;
import cezve.memory.Heap;
import cezve.natives.Clock;
import cezve.runtime.Frames;

/**
 * Round robin, with the alarm for time slices and sleeps. The alarm never interrupts the firmware, so all that
 * is here is atomic.
 *
 * <p>A thread's status changes only while it runs, or when it is notified. That its time is up just makes it ready.
 * So the order of the switches says all that {@code cezve diff} needs to replay.
 */
public final class Scheduler {
    private static final int SLICE_MICROSECONDS = 2000;
    /** How soon the alarm tries again while the firmware has the library at work on its own state. */
    private static final int RETRY_CYCLES = 2000;
    private static final int LONGEST_ALARM = (1 << Protocol.ALARM_BITS) - 1;

    public static Task running;
    static int runningNumber;
    /** No thread is pre-empted unless this is 0. */
    public static int holds;

    private static Task firstReady;
    private static Task lastReady;
    /** By deadline. */
    private static Task sleepers;
    private static boolean isArmed;
    /** The edges that sleepers wait for, and those that the device has been told of. */
    private static int awaitedEdges;
    private static int wakers;

    private Scheduler() {}

    public static void setUp() {
        running = Task.prepare();
        running.enlist(0);
    }

    @NoAllocation
    private static void enqueue(Task task, boolean first) {
        task.isReady = true;
        task.nextReady = first ? firstReady : null;
        if (firstReady == null || first) {
            lastReady = firstReady == null ? task : lastReady;
            firstReady = task;
        } else {
            lastReady.nextReady = task;
            lastReady = task;
        }
    }

    /** Lets a thread that is not running run again. */
    @NoAllocation
    static void wake(Task task) {
        boolean hadCompany = firstReady != null;
        if (!task.isReady && task != running) {
            cancelDeadline(task);
            enqueue(task, false);
            if (!hadCompany) {
                arm();
            }
        }
    }

    @NoAllocation
    static void cancelDeadline(Task task) {
        if (task.deadline != 0) {
            task.deadline = 0;
            if (task.awaitedEdges != 0) {
                forgetEdges(task);
            }
            if (sleepers == task) {
                sleepers = task.nextSleeper;
                return;
            }
            Task before = sleepers;
            while (before.nextSleeper != task) {
                before = before.nextSleeper;
            }
            before.nextSleeper = task.nextSleeper;
        }
    }

    @NoAllocation
    private static void forgetEdges(Task task) {
        task.awaitedEdges = 0;
        awaitedEdges = 0;
        for (Task other = sleepers; other != null; other = other.nextSleeper) {
            awaitedEdges |= other.awaitedEdges;
        }
    }

    @NoAllocation
    private static void wakeOnEdges(boolean promptly) {
        int edges = Magic.loadInt(Device.EDGES);
        for (Task task = sleepers; task != null; task = task.nextSleeper) {
            if ((task.awaitedEdges & edges) != 0) {
                cancelDeadline(task);
                enqueue(task, promptly);
            }
        }
    }

    @NoAllocation
    private static void setWakers(int edges) {
        wakers = edges;
        Magic.storeInt(Device.WAKERS, edges);
    }

    @NoAllocation
    private static void addSleeper(Task task, long deadline) {
        task.deadline = deadline;
        Task before = null;
        Task after = sleepers;
        while (after != null && after.deadline <= deadline) {
            before = after;
            after = after.nextSleeper;
        }
        task.nextSleeper = after;
        if (before == null) {
            sleepers = task;
        } else {
            before.nextSleeper = task;
        }
    }

    /** Readies those whose time is up. The first of them may go ahead of all, so that periods are kept. */
    @NoAllocation
    private static void wakeSleepers(boolean promptly) {
        for (boolean first = promptly; sleepers != null && sleepers.deadline <= Mailbox.cycles(); first = false) {
            Task due = sleepers;
            cancelDeadline(due);
            enqueue(due, first);
        }
        if (awaitedEdges != 0) {
            wakeOnEdges(promptly);
        }
    }

    /** Sets the alarm for the end of a time slice or the next deadline, if there is either. */
    @NoAllocation
    private static void arm() {
        long cycles = firstReady != null ? SLICE_MICROSECONDS * Clock.megahertz : sleepers != null ? LONGEST_ALARM : 0;
        long untilDeadline = sleepers == null ? cycles : sleepers.deadline - Mailbox.cycles();
        if (untilDeadline < cycles) {
            cycles = untilDeadline < 1 ? 1 : untilDeadline;
        }
        if (cycles != 0 || isArmed) {
            Magic.storeInt(Protocol.ALARM, (int) cycles);
            isArmed = cycles != 0;
        }
        if (wakers != awaitedEdges) {
            setWakers(awaitedEdges);
        }
    }

    @Handles(Trap.TIMER)
    static void preempt(int pc) {
        if (holds != 0 || Mailbox.phase() != Phase.PROGRAM) {
            Magic.storeInt(Protocol.ALARM, RETRY_CYCLES);
            if (wakers != 0) {
                // Or the edge would interrupt again at once.
                setWakers(0);
            }
        } else {
            wakeSleepers(true);
            if (firstReady != null) {
                enqueue(running, false);
                switchTo(next());
            } else {
                arm();
            }
        }
        Frames.returnTo(Frames.pointer(Magic.frame()), pc);
    }

    @Native("java/lang/Thread.yield0")
    static void giveWay() {
        wakeSleepers(false);
        enqueue(running, false);
        switchTo(next());
    }

    /** Lets others run until this thread is woken, or some nanoseconds have passed unless they are negative. */
    static void block(int status, long nanoseconds) {
        Task self = running;
        self.status = nanoseconds < 0 || status == Task.SLEEPING ? status : status ^ Task.TIMED;
        long deadline = Clock.cycleAfter(nanoseconds);
        if (deadline != 0) {
            addSleeper(self, deadline);
        }
        switchTo(next());
        self.status = Task.RUNNABLE;
    }

    /** Sleeps for less than a year, or until {@code Device.EDGES} has one of some bits. */
    public static void awaitEdges(int edges, long nanoseconds) {
        running.awaitedEdges = edges;
        awaitedEdges |= edges;
        block(Task.SLEEPING, nanoseconds);
    }

    public static boolean isInterrupted() {
        return ThreadNatives.current().interrupted;
    }

    /** Takes the next thread that is ready, after waiting for one if need be. */
    static Task next() {
        wakeSleepers(false);
        while (firstReady == null) {
            if (sleepers == null) {
                holds++;
                Heap.openReserveForGood();
                Deadlock.report();
            }
            int phase = Mailbox.enterPhase(Phase.IDLE);
            arm();
            Magic.loadInt(Protocol.ALARM);
            Mailbox.enterPhase(phase);
            wakeSleepers(false);
        }
        Task next = firstReady;
        firstReady = next.nextReady;
        next.isReady = false;
        return next;
    }

    /** It returns when the running thread is next chosen. */
    static void switchTo(Task next) {
        Task self = running;
        int phase = Mailbox.enterPhase(Phase.PROGRAM);
        if (next != self) {
            Initialiser.hideProgress(self);
            Monitors.setAside(self);
            Monitors.adopt(next);
        }
        running = next;
        announce(next.number);
        arm();
        if (next != self) {
            Stack.exchange(self, next);
        }
        Mailbox.enterPhase(phase);
    }

    @Observed("Switch")
    private static void announce(int number) {
        runningNumber = number;
    }

    /** Blocks until some class's initialisation has ended. */
    public static void awaitClass() {
        block(Task.AWAITING_CLASS, -1);
    }

    public static void wakeAllAwaitingClass() {
        for (Task task = Task.newest; task != null; task = task.older) {
            if (task.status == Task.AWAITING_CLASS) {
                wake(task);
            }
        }
    }
}
