package cezve.optimiser;

import cezve.board.Phases;
import cezve.linking.Receivers;
import cezve.machine.Bytes;
import cezve.machine.CriticalSection;
import cezve.machine.Form;
import cezve.machine.Fused;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Phase;
import cezve.machine.Protocol;
import cezve.memory.Arena;
import cezve.memory.Metaspace;
import cezve.metadata.Instructions;
import cezve.metadata.Method;

/**
 * Gives hot methods fused code, and takes it from them again.
 *
 * <p>It loads nothing, throws nothing and causes no collection. If memory is short, a method stays as it is.
 */
public final class Optimiser {
    /** A method is translated at most this often, or under stress the second. */
    private static final int MOST_ATTEMPTS = 10;
    private static final int MOST_STRESSED_ATTEMPTS = 16;
    /** What must be free beside a chunk, for the records that a sample or a translation makes. */
    private static final int SPARE_BYTES = 32 << 10;
    static final int WORK_BYTES = Methods.TABLE_BYTES + Assumptions.FILTER_BYTES + Workspace.BYTES;

    /** All units whose chunks have not been freed. */
    static Unit newest;
    private static Unit unused;
    private static int serial;
    private static int memoryBytes;

    private Optimiser() {}

    /** For the zygote of a machine that can run fused code. */
    public static void setUp(boolean hasFpu, int memoryEnd) {
        Pairs.hasFpu = hasFpu;
        memoryBytes = memoryEnd;
        Walk.setUp();
        Output.setUp();
        Receivers.setUp(Metaspace.allocate(Receivers.TABLE_BYTES));
    }

    /** Starts to look for a program's hot code, as a {@code Protocol.OPTIMISE_} value says. */
    public static void start(int mode) {
        if (mode != Protocol.OPTIMISE_NOTHING && memoryBytes != 0) {
            Receivers.areWanted = true;
            CodeSpace.open(memoryBytes, mode == Protocol.OPTIMISE_UNDER_STRESS);
            Sampler.start(mode == Protocol.OPTIMISE_UNDER_STRESS);
        }
    }

    /** Keeps a method from being inlined. */
    public static void observe(Method method) {
        Heat.of(method).isObserved = true;
    }

    static void workIn(int address) {
        Methods.place(address);
        Assumptions.place(address + Methods.TABLE_BYTES);
        Workspace.place(address + Methods.TABLE_BYTES + Assumptions.FILTER_BYTES);
    }

    /** Whether it may make records now. Inside a critical section the firmware's own state is half changed. */
    static boolean canWork() {
        if (CriticalSection.isEntered() || !Metaspace.isSpare(SPARE_BYTES + (Workspace.isPlaced() ? 0 : WORK_BYTES))) {
            return false;
        }
        if (!Workspace.isPlaced()) {
            workIn(Metaspace.takeLines(WORK_BYTES));
        }
        return true;
    }

    static boolean mayTryAgain(Method method) {
        return Heat.of(method).attempts < (Sampler.isStressed ? MOST_STRESSED_ATTEMPTS : MOST_ATTEMPTS)
                && Translator.canTake(method);
    }

    /** Gives a method new fused code, if it can. The other parameters are {@link Translator#translate}'s. */
    static void optimise(Method method, boolean isEntered, int loop, int loopTop) {
        Heat heat = Heat.of(method);
        if (heat.cycles < 0) {
            return;
        }
        heat.cycles = 0;
        // Under stress the attempts grow rarer, so that some are left when all of a method has run.
        if (!mayTryAgain(method) || (Sampler.isStressed && Sampler.random(heat.attempts + 1) != 0)) {
            return;
        }
        int phase = Phases.enter(Phase.OPTIMISE);
        heat.attempts++;
        Unit unit = unused != null ? unused : new Unit();
        unused = unit.older;
        unit.method = method;
        unit.level = heat.level;
        unit.isEntered = isEntered;
        unit.firstLoop = loop;
        unit.firstLoopTop = loopTop;
        Chunk chunk = CodeSpace.current();
        boolean fits = chunk != null && translate(unit, chunk);
        if (!fits && chunk != null && chunk.nextCode != chunk.start && !Translator.hasRoom()) {
            chunk = CodeSpace.takeEmpty();
            fits = chunk != null && translate(unit, chunk);
        }
        while (!fits && chunk != null && unit.level != Inlining.NONE) {
            unit.level--;
            fits = translate(unit, chunk);
        }
        unit.serial = ++serial;
        unit.older = newest;
        newest = unit;
        if (fits) {
            install(unit, chunk, heat);
        } else {
            unit.state = Unit.TOO_LARGE;
            unit.chunk = chunk;
            heat.attempts = chunk == null ? heat.attempts : MOST_STRESSED_ATTEMPTS;
        }
        Phases.enter(phase);
    }

    private static boolean translate(Unit unit, Chunk chunk) {
        unit.assumptions = unit.classes = unit.loops = 0;
        unit.hasHandlers = false;
        Translator.unit = unit;
        return Translator.translate(unit.method, chunk, unit.level, unit.isEntered, unit.firstLoop, unit.firstLoopTop);
    }

    /** Keeps what has just been translated. The next code starts on a line of its own, which fetch has not read. */
    static void keep(Chunk chunk) {
        Instructions.publish(chunk.nextCode, Output.next);
        chunk.nextCode = Bytes.roundUp(Output.next, Layout.LINE_BYTES);
        chunk.nextRecord = Notes.next;
        chunk.recordsEnd = Notes.bottom;
    }

    private static void install(Unit unit, Chunk chunk, Heat heat) {
        unit.state = Unit.RUNNING;
        unit.chunk = chunk;
        unit.start = chunk.nextCode;
        unit.end = Output.next;
        unit.size = Walk.translated;
        unit.mayImprove = Inlining.hasDeclined;
        unit.exits = unit.loopEntries = unit.cycles = unit.gain = 0;
        keep(chunk);
        if (heat.unit != null) {
            stop(heat.unit, Unit.REPLACED);
        }
        heat.unit = unit;
        heat.wasEntered |= unit.isEntered;
        heat.cycles = 0;
        if (unit.isEntered) {
            sendCalls(unit.method, unit.start | Layout.FUSED_BIT);
        }
        Instructions.forgetTargets();
    }

    /** Fetch reads the header's line too, so memory must have what the data cache has. */
    private static void sendCalls(Method method, int target) {
        int word = method.code - Layout.CODE_TARGET;
        Magic.storeInt(word, target);
        Instructions.publish(word, word + 4);
    }

    /** Turns all its instructions into exits. So each frame that is in it leaves when it next runs. */
    private static void stop(Unit unit, int reason) {
        unit.state = reason;
        Heat.of(unit.method).unit = null;
        sendCalls(unit.method, unit.method.code);
        for (int pc = unit.start; pc < unit.end; pc += Fused.INSTRUCTION_BYTES) {
            Magic.storeByte(pc, Form.EXIT);
        }
        Instructions.publish(unit.start, unit.end);
    }

    /** Takes a unit's code away, if it still runs. Its method was hot, so the next sample that meets it suffices. */
    static void discard(Unit unit, int reason) {
        if (unit.state == Unit.RUNNING) {
            int phase = Phases.enter(Phase.OPTIMISE);
            stop(unit, reason);
            Instructions.forgetTargets();
            Sampler.expect(unit.method);
            Phases.enter(phase);
        }
    }

    /** Drops the units of a chunk that no frame is in. Being cold is no failure, so their methods may try as often. */
    static void free(Chunk chunk) {
        for (Unit unit = newest; unit != null; unit = unit.older) {
            if (unit.chunk == chunk) {
                withdraw(unit, Unit.FREED);
            }
        }
        dropUnits(chunk);
        Instructions.forgetTargets();
    }

    /** Stops the code that knows a dead class, and drops that class's own. */
    public static void forgetDead() {
        if (!Workspace.isPlaced()) {
            return;
        }
        int phase = Phases.enter(Phase.OPTIMISE);
        dropUnits(null);
        for (Unit unit = newest; unit != null; unit = unit.older) {
            if (unit.state == Unit.RUNNING && unit.expectsDeadClass()) {
                withdraw(unit, Unit.ASSUMPTION_FAILED);
            }
        }
        Methods.forgetAll();
        Phases.enter(phase);
    }

    /** Stops a unit if it still runs, and gives its method the attempt back. */
    private static void withdraw(Unit unit, int reason) {
        if (unit.state == Unit.RUNNING) {
            stop(unit, reason);
            Heat.of(unit.method).attempts -= Sampler.isStressed ? 0 : 1;
        }
    }

    /** Those of a chunk, or with null those of dead classes. */
    private static void dropUnits(Chunk chunk) {
        Unit newer = null;
        for (Unit unit = newest, older; unit != null; unit = older) {
            older = unit.older;
            if (chunk != null ? unit.chunk != chunk : !Arena.isDead(unit.method.owner)) {
                newer = unit;
                continue;
            }
            if (newer == null) {
                newest = older;
            } else {
                newer.older = older;
            }
            unit.older = unused;
            unused = unit;
        }
    }
}
