package cezve.optimiser;

import cezve.linking.Receivers;
import cezve.machine.Form;
import cezve.machine.Frequent;
import cezve.machine.Fused;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.metadata.Frames;
import cezve.metadata.FusedCode;
import cezve.metadata.WayBack;

/**
 * Deals with a fused instruction that has faulted. Unless it can be helped, its frame goes back to bytecode, which runs
 * into the same fault and throws if it must. Code that is left too often is discarded.
 */
public final class Exits {
    /** Why an exit is there. Only the first is counted, since another translation would be spared it. */
    static final int UNRESOLVED = 1;
    static final int THROWS = 2;
    static final int UNTRANSLATED = 3;
    /** A unit may be left so often, and once more for so many of its bytecodes, before that costs as much as it did. */
    private static final int FREE_EXITS = 4;
    private static final int BYTECODES_PER_EXIT = 4;
    /** About what it costs to leave, and to come back at a loop. */
    private static final int LEAVING_CYCLES = 600;
    /** A unit's gain stays within this. Its method stays bytecode for the second if it has lost so much. */
    private static final int MOST_GAIN = 600_000;
    private static final int RESTING_CYCLES = 50_000_000;

    private Exits() {}

    /** A sample has found a unit running. Bytecode would have taken about twice those cycles. */
    static void credit(Unit unit, int cycles) {
        unit.gain = unit.gain + cycles < MOST_GAIN ? unit.gain + cycles : MOST_GAIN;
    }

    /** Code that does little but throw and catch is quicker as bytecode. */
    private static void debit(Unit unit) {
        unit.gain -= LEAVING_CYCLES;
        if (unit.gain < -MOST_GAIN && unit.state == Unit.RUNNING && !Sampler.isStressed) {
            Optimiser.discard(unit, Unit.LEFT_TOO_OFTEN);
            Heat.of(unit.method).cycles = -RESTING_CYCLES;
        }
    }

    /** Whether some method in the fused code at an address has a handler. */
    public static boolean hasHandlers(int pc) {
        return Unit.at(pc).hasHandlers;
    }

    /** Turns a frame's fused caller into bytecode, for an exception to be caught in. */
    public static void leaveToCatch(int callee) {
        debit(Unit.at(Frames.callSite(callee) + 1));
        WayBack.leaveBelow(callee);
    }

    /** A fault's handler calls it. It returns only if the instruction is to have another try when that returns. */
    @Frequent
    public static void take(int pc) {
        if ((pc & Layout.FIRMWARE_BIT) != 0) {
            WayBack.leave(FusedCode.pointer(pc), Frames.callerWord(Frames.callerOf(Frames.pointer(Magic.frame()))));
        }
        int handler = Frames.callerOf(Frames.pointer(Magic.frame()));
        Frames.returnTo(handler, pc | Fused.STOPPED_BEFORE);
        if (!Repairs.mend(pc, Frames.firstArgument(Frames.callerWord(handler)))) {
            // A collection may have moved the stack.
            int frameWord = Frames.callerWord(Frames.callerOf(Frames.pointer(Magic.frame())));
            count(pc, Frames.firstArgument(frameWord));
            WayBack.leave(FusedCode.recordAt(pc), frameWord);
        }
    }

    /** A call's site may since have taken another form, and so never fill the table that its copy looks in. */
    private static boolean isAvoidable(int pc, int form) {
        boolean isExit = form == Form.EXIT || (form >= Form.EXIT_EQUAL && form <= Form.EXIT_AT_LEAST_SMALL);
        return isExit ? FusedCode.immediate(pc) == UNRESOLVED
                : form == Form.CALL_VIRTUAL || form == Form.CALL_INTERFACE || form == Form.CALL_CACHED;
    }

    private static void count(int pc, int base) {
        Unit unit = Unit.at(pc);
        int form = FusedCode.form(pc);
        if (unit.state != Unit.RUNNING) {
            return;
        }
        if (form == Form.CHECK_RECEIVER) {
            int receiver = Frames.value(base + FusedCode.slot(pc, Fused.AT_MAIN));
            if (receiver == 0) {
                return;
            }
            Receivers.note(Repairs.bytecodeAfter(pc), Magic.loadInt(receiver + Layout.OBJECT_HUB));
        } else if (!isAvoidable(pc, form)) {
            debit(unit);
            return;
        }
        if (Sampler.isStressed || ++unit.exits > FREE_EXITS + unit.size / BYTECODES_PER_EXIT) {
            Optimiser.discard(unit, Unit.LEFT_TOO_OFTEN);
        }
    }
}
