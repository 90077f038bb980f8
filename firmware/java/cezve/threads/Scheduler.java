package cezve.threads;

import cezve.board.Clock;
import cezve.board.Phases;
import cezve.library.threads.Deadlock;
import cezve.machine.CriticalSection;
import cezve.machine.Device;
import cezve.machine.Fused;
import cezve.machine.Handles;
import cezve.machine.Hook;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Native;
import cezve.machine.NoAllocation;
import cezve.machine.Observed;
import cezve.machine.Phase;
import cezve.machine.Protocol;
import cezve.machine.Trap;
import cezve.memory.Blocks;
import cezve.memory.CallStack;
import cezve.memory.Reserves;
import cezve.metadata.Frames;

/**
 * Switches threads, with the alarm for time slices and sleeps. The alarm never interrupts the firmware, so all that
 * is here is atomic.
 *
 * <p>A thread's status changes only while it runs, or when it is notified. That its time is up just makes it ready.
 * So the order of the switches says all that {@code cezve diff} needs to replay.
 */
public final class Scheduler {
    /** A thread is offered a turn in the ordinary way at least this often before it gets one at once. */
    private static final int PATIENT_OFFERS = 3;
    /** How soon the alarm tries again while the running thread is in a {@link CriticalSection}. */
    private static final int RETRY_CYCLES = 2000;
    private static final int LONGEST_ALARM = (1 << Protocol.ALARM_BITS) - 1;

    public static Task running;
    public static int runningNumber;

    /** The alarm has been set for a thread that is owed a turn. */
    private static boolean mustGiveWay;
    private static int seed;
    /** The edges that the device has been told of. */
    private static int wakers;

    private Scheduler() {}

    /** Makes the main thread, on the boot stack, which ends at an address. */
    public static void setUp(int stackEnd) {
        running = Task.prepare();
        running.enlist(0);
        running.stack.adoptBootStack(stackEnd);
        Monitors.adopt(running);
    }

    /** Lets a thread that is not running run again. */
    @NoAllocation
    static void wake(Task task) {
        if (!task.isReady && task != running) {
            ready(task, false);
        }
    }

    @NoAllocation
    private static void ready(Task task, boolean isHeir) {
        boolean wasAlone = ReadyThreads.isEmpty();
        Sleepers.remove(task);
        if (isHeir) {
            ReadyThreads.addHeir(task);
        } else {
            ReadyThreads.add(task, false);
        }
        if (wasAlone) {
            arm();
        }
    }

    /**
     * Wakes a thread because what it waits for is free. The running thread may take that again before its slice
     * ends, and so for ever. So every few offers, but at most once in a slice's time, the woken thread takes over.
     * The alarm does that, which makes it a switch like any other to {@code cezve diff}.
     */
    static void offerTurn(Task task) {
        if (task.isReady || task == running) {
            return;
        }
        if (task.offers == 0) {
            task.firstOffered = Magic.loadInt(Protocol.CYCLES_LOW);
        }
        if (task.offers++ < PATIENT_OFFERS || !ReadyThreads.haveSlicesPassed(1, task.firstOffered) || random() < 0) {
            ready(task, true);
            return;
        }
        task.offers = 0;
        Sleepers.remove(task);
        ReadyThreads.add(task, true);
        mustGiveWay = true;
        Alarm.set(1);
    }

    /** It keeps the scheduler from falling into step with a program's loops, and is the same in every run. */
    @NoAllocation
    private static int random() {
        return seed = seed * 1664525 + 1013904223;
    }

    @NoAllocation
    private static void wakeOnEdges(boolean promptly) {
        int edges = Magic.loadInt(Device.EDGES);
        for (Task task = Sleepers.firstAwaitingEdges; task != null; task = task.nextAwaitingEdges) {
            if ((task.awaitedEdges & edges) != 0) {
                Sleepers.remove(task);
                ReadyThreads.add(task, promptly);
            }
        }
    }

    @NoAllocation
    private static void setWakers(int edges) {
        wakers = edges;
        Magic.storeInt(Device.WAKERS, edges);
    }

    /** Readies those whose time is up. The first of them may go ahead of all, so that periods are kept. */
    @NoAllocation
    private static void wakeSleepers(boolean promptly) {
        for (boolean first = promptly; Sleepers.first != null && Sleepers.first.deadline <= Clock.cycles(); ) {
            Task due = Sleepers.first;
            Sleepers.remove(due);
            ReadyThreads.add(due, first);
            first = false;
        }
        if (Sleepers.awaitedEdges != 0) {
            wakeOnEdges(promptly);
        }
        Task signalled = Signals.period == 0 ? null : Signals.poll();
        if (signalled != null) {
            ReadyThreads.add(signalled, true);
        }
    }

    /** Sets the alarm for a thread that runs: to end its slice if others are ready, or else to ask for signals. */
    @NoAllocation
    private static void arm() {
        if (!ReadyThreads.isEmpty()) {
            // A slice is up to an eighth longer or shorter.
            Alarm.set(watchSleepers((ReadyThreads.SLICE_MICROSECONDS + (random() >> 23)) * Clock.megahertz));
        } else {
            Alarm.set(watchSleepers(Signals.period < LONGEST_ALARM ? Signals.period : LONGEST_ALARM));
        }
    }

    /** Lets edges ring the alarm, and returns the cycles to the next deadline, or some that are fewer and not 0. */
    @NoAllocation
    private static int watchSleepers(int cycles) {
        if (Sleepers.first != null) {
            long untilDeadline = Sleepers.first.deadline - Clock.cycles();
            cycles = cycles == 0 ? LONGEST_ALARM : cycles;
            cycles = untilDeadline < 1 ? 1 : untilDeadline < cycles ? (int) untilDeadline : cycles;
        }
        if (wakers != Sleepers.awaitedEdges) {
            setWakers(Sleepers.awaitedEdges);
        }
        return cycles;
    }

    @Handles(Trap.TIMER)
    static void preempt(int pc) {
        // Those who read a stack take the byte before a return address for its frame's bytecode.
        Frames.returnTo(Frames.pointer(Magic.frame()),
                (pc & Layout.FUSED_BIT) != 0 ? pc | Fused.STOPPED_BEFORE : pc + 1);
        int lateness = wakers != 0 && (Magic.loadInt(Device.EDGES) & wakers) != 0 ? -1 : Alarm.sampleLateness();
        if (lateness >= 0) {
            sample(pc, lateness);
        } else if (CriticalSection.isEntered()) {
            Alarm.set(RETRY_CYCLES);
            if (wakers != 0) {
                // Or the edge would interrupt again at once.
                setWakers(0);
            }
        } else {
            wakeSleepers(true);
            if (!ReadyThreads.isEmpty()) {
                ReadyThreads.putBack(running, mustGiveWay);
                switchTo(next());
            } else {
                arm();
            }
        }
        Frames.returnTo(Frames.pointer(Magic.frame()), pc);
    }

    /** Shows the optimiser where the program is. That may have the frame go on elsewhere, and then doesn't return. */
    @Hook
    private static native void sample(int pc, int lateness);

    @Native("java/lang/Thread.yield0")
    static void giveWay() {
        wakeSleepers(false);
        ReadyThreads.putBack(running, false);
        switchTo(next());
    }

    /** Lets others run until this thread is woken, or some nanoseconds have passed unless they are negative. */
    static void block(int status, long nanoseconds) {
        Task self = running;
        boolean hasTimedForm = status == Task.WAITING || status == Task.PARKED;
        self.status = hasTimedForm && nanoseconds >= 0 ? status ^ Task.TIMED : status;
        long deadline = Clock.cycleAfter(nanoseconds);
        if (deadline != 0) {
            Sleepers.add(self, deadline);
        }
        switchTo(next());
        self.status = Task.RUNNABLE;
    }

    /** Waits for less than a year, or until {@code Device.EDGES} has one of some bits. */
    public static void awaitEdges(int status, int edges, long nanoseconds) {
        if (edges != 0) {
            Sleepers.addEdges(running, edges);
        }
        block(status, nanoseconds);
    }

    /** How long the host may wait for input without holding up another thread, as a {@code Protocol.WAIT_} value. */
    public static int patience() {
        return !ReadyThreads.isEmpty() ? Protocol.WAIT_NOT
                : Sleepers.first != null ? Protocol.WAIT_BRIEFLY : Protocol.WAIT_FOR_EVER;
    }

    public static boolean isInterrupted() {
        return ThreadNatives.current().interrupted;
    }

    /** Takes the next thread that is ready, after waiting for one if need be. */
    static Task next() {
        wakeSleepers(false);
        while (ReadyThreads.isEmpty()) {
            if (Sleepers.first == null) {
                CriticalSection.enter();
                Reserves.openForAll();
                Deadlock.report();
            }
            int phase = Phases.enter(Phase.IDLE);
            Alarm.setAlone(watchSleepers(0));
            Magic.loadInt(Protocol.ALARM);
            Phases.enter(phase);
            wakeSleepers(false);
        }
        Task next = ReadyThreads.take();
        next.stack.unfold();
        return next;
    }

    /** It returns when the running thread is next chosen. */
    static void switchTo(Task next) {
        Task self = running;
        int phase = Phases.enter(Phase.PROGRAM);
        int sections = CriticalSection.suspend();
        if (next != self) {
            beforeSwitch(self);
            Monitors.adopt(next);
        }
        running = next;
        mustGiveWay = false;
        announce(next.number);
        arm();
        if (next != self) {
            next.stack.takeOver();
            Blocks.restoreRoom();
        }
        CriticalSection.resume(sections);
        Phases.enter(phase);
    }

    /** Lets the linker undo what only the thread that has been running may rely on. */
    @Hook
    private static native void beforeSwitch(Task running);

    @Observed("Switch")
    private static void announce(int number) {
        runningNumber = number;
    }

    /** Blocks until some class's initialisation has ended. */
    public static void awaitClass() {
        block(Task.AWAITING_CLASS, -1);
    }

    public static void wakeAllAwaitingClass() {
        for (CallStack stack = CallStack.newest; stack != null; stack = stack.older) {
            Task task = (Task) stack.thread;
            if (task.status == Task.AWAITING_CLASS) {
                wake(task);
            }
        }
    }
}
