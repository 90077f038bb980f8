package cezve.optimiser;

import cezve.machine.Implements;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.memory.CallStack;
import cezve.metadata.Frames;
import cezve.metadata.FusedCode;
import cezve.metadata.Method;
import cezve.metadata.WayBack;
import cezve.threads.Alarm;

/**
 * Finds hot code by looking where the program is, every so many cycles. A method is optimised when its bytecode has
 * taken about as many cycles as that will.
 */
final class Sampler {
    /** A shorter run is never looked at. */
    private static final int FIRST_DELAY = 500_000;
    /** The samples grow rarer for as long as they meet only fused code. */
    private static final int SHORTEST_INTERVAL = 40_000;
    private static final int LONGEST_INTERVAL = 100_000;
    /** While the budget is spent, a sample can only add to it. */
    private static final int INDEBTED_INTERVAL = 200_000;
    private static final int STRESSED_INTERVAL = 1024;
    /** Under stress, after a sample in a method that must stay bytecode. That could otherwise hardly go on. */
    private static final int FRUITLESS_INTERVAL = 16 << 10;
    /** The alarm waits for the firmware. A sample later than this says nothing of the bytecode that it meets. */
    private static final int MOST_LATENESS = 600;
    /** Fused code polls more often than this, unless it leaves. */
    private static final int FUSED_LATENESS = 150;
    /** What a method must have taken: so many cycles, and so many for each of its bytes. */
    private static final int HOT_CYCLES = 40_000;
    private static final int HOT_CYCLES_PER_BYTE = 300;
    /** A method that its caller would inline must have taken this many times as much. */
    private static final int CALLEE_FACTOR = 3;
    /** What fused code must have taken to be optimised harder: so many cycles, and so many for each bytecode. */
    private static final int HOTTER_CYCLES = 1_000_000;
    private static final int HOTTER_CYCLES_PER_BYTECODE = 4000;
    private static final int MOST_CALLERS = 8;
    /** The bytes of the methods that a sample is charged to, before it stops at the next. */
    private static final int MOST_CHARGED_BYTES = 400;

    static boolean isStressed;
    private static int interval;
    private static int seed;
    /** The bytecode at which the last sample has sent a frame into fused code, or 0. */
    private static int lastEntry;

    private Sampler() {}

    static void start(boolean stressed) {
        isStressed = stressed;
        Budget.open();
        interval = stressed ? STRESSED_INTERVAL : SHORTEST_INTERVAL;
        Alarm.sampleIn(stressed ? interval : FIRST_DELAY);
    }

    /** A number below a limit of 16 bits at most. It is the same in every run. */
    static int random(int limit) {
        seed = seed * 1664525 + 1013904223;
        return ((seed >>> 17) * limit) >>> 15;
    }

    /** The varying delay keeps the samples from falling into step with a loop. */
    private static void scheduleNext() {
        Alarm.sampleIn(isStressed ? 1 + random(2 * interval) : interval - (interval >> 3) + random(interval >> 2));
    }

    /** A method has lost its fused code, and should soon get more. */
    static void expect(Method method) {
        Heat.of(method).cycles = CALLEE_FACTOR * threshold(method);
        interval = isStressed ? interval : SHORTEST_INTERVAL;
        scheduleNext();
    }

    private static int threshold(Method method) {
        return isStressed ? 0 : HOT_CYCLES + HOT_CYCLES_PER_BYTE * method.codeLength;
    }

    /** The frame of the timer's handler. It may move whenever a record is made, so it is looked up each time. */
    private static int handler() {
        return Frames.callerOf(Frames.callerOf(Frames.pointer(Magic.frame())));
    }

    @Implements("Scheduler.sample")
    static void take(int pc, int lateness) {
        boolean isFused = (pc & Layout.FUSED_BIT) != 0;
        boolean entersHere = false;
        Budget.earn(interval + lateness, isFused ? interval : 0);
        Budget.begin();
        if ((isFused || isStressed || (lateness < MOST_LATENESS && Budget.isLeft())) && Optimiser.canWork()) {
            int height = handler() - CallStack.running.bottom;
            if (isFused) {
                Exits.credit(Unit.at(pc), lateness < FUSED_LATENESS ? interval : 0);
                chargeUnit(Unit.at(pc), height);
            } else {
                entersHere = chargeBytecode(pc, height);
            }
        }
        Budget.pay();
        if (!Budget.isLeft()) {
            interval = INDEBTED_INTERVAL;
        }
        scheduleNext();
        int frameWord = Frames.callerWord(handler());
        // A bytecode that faults in fused code must get its turn, however soon the next sample comes.
        lastEntry = entersHere && pc != lastEntry ? pc : 0;
        if (lastEntry != 0) {
            Loops.enter(pc, frameWord, handler() - 1 - Frames.firstArgument(frameWord));
        } else if (isFused && isStressed && random(8) == 0) {
            WayBack.leave(FusedCode.recordAt(pc), frameWord);
        }
    }

    /** Frames are given by their heights above the stack's bottom. */
    private static int callerOf(int height) {
        return Frames.callerOf(CallStack.running.bottom + height) - CallStack.running.bottom;
    }

    private static int returnAddressOf(int height) {
        return Frames.callSite(CallStack.running.bottom + height) + 1;
    }

    private static Method methodOf(int height, int pc) {
        return Methods.at(pc, Frames.value(CallStack.running.bottom + height + Layout.LINK_CONSTANTS));
    }

    /** The caller may gain by inlining the sampled method, so the sample counts for it too. */
    private static void chargeUnit(Unit unit, int handler) {
        int returnAddress = returnAddressOf(callerOf(handler));
        interval = isStressed ? STRESSED_INTERVAL : interval;
        unit.chunk.kilocycles += interval >> 10;
        boolean isSmall = unit.method.codeLength <= Inlining.SECOND_SEEN;
        if (isSmall && FusedCode.hasRecords(returnAddress) && improves(Unit.at(returnAddress))) {
            return;
        }
        if (!improves(unit) && !isStressed && interval < LONGEST_INTERVAL) {
            interval += interval >> 3;
        }
    }

    /** Charges a sample to a unit, and returns whether that has had it optimised harder. */
    private static boolean improves(Unit unit) {
        if (unit.state != Unit.RUNNING || !unit.mayImprove || Heat.of(unit.method).level == Inlining.SECOND) {
            return false;
        }
        unit.cycles += interval;
        if (unit.cycles < (isStressed ? 4 * interval : HOTTER_CYCLES + HOTTER_CYCLES_PER_BYTECODE * unit.size)
                || !Budget.isLeft()) {
            return false;
        }
        Heat.of(unit.method).level = Inlining.SECOND;
        Optimiser.optimise(unit.method, unit.isEntered, unit.firstLoop, unit.firstLoopTop);
        return true;
    }

    /**
     * Charges a sample to a method, and to the callers that would inline it. The outermost of those that is hot is
     * optimised. It returns whether the sampled frame is to go on in fused code from where it is.
     */
    private static boolean chargeBytecode(int pc, int handler) {
        interval = isStressed ? STRESSED_INTERVAL : SHORTEST_INTERVAL;
        Method hot = null;
        int hotAt = 0;
        int bytes = 0;
        int height = callerOf(handler);
        Method method = methodOf(height, pc);
        for (int at = pc, callers = 0; method != null; callers++) {
            Heat heat = Heat.of(method);
            heat.cycles += interval;
            bytes += method.codeLength;
            // A loop may never return to its caller.
            boolean isInlined = method.codeLength <= Inlining.FIRST_SEEN && bytes < MOST_CHARGED_BYTES
                    && callers < MOST_CALLERS && (isStressed ? random(2) != 0 : Loops.enclosing(method, at) == 0);
            int callSite = returnAddressOf(height) - 1;
            height = callerOf(height);
            Method caller = isInlined && (callSite & Layout.FUSED_BIT) == 0 ? methodOf(height, callSite) : null;
            caller = caller == null || Methods.isFirmwareProper(caller) ? null : caller;
            // A wrapper's frame is exempt from the stack limit, so it must not take in the frames that it calls.
            if (heat.cycles >= threshold(method) * (caller == null ? 1 : CALLEE_FACTOR) && method.index >= 0) {
                hot = method;
                hotAt = at;
            }
            method = caller;
            at = callSite;
        }
        if (isStressed && (hot == null || !Optimiser.mayTryAgain(hot))) {
            interval = FRUITLESS_INTERVAL;
        }
        return hot != null && Loops.optimiseFor(hot, hotAt, hotAt == pc);
    }
}
