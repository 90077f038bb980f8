package cezve.optimiser;

import cezve.machine.Form;
import cezve.machine.Fused;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.memory.Hubs;
import cezve.metadata.FusedCode;
import cezve.metadata.Method;

/** The fused code of one method, with all that is inlined into it. The host reads these records for its log. */
final class Unit extends Metadata {
    /** Its state: it runs, or why it no longer does. */
    static final int RUNNING = 0;
    static final int LEFT_TOO_OFTEN = 1;
    static final int ASSUMPTION_FAILED = 2;
    static final int REPLACED = 3;
    static final int FREED = 4;
    /** It never had any code. */
    static final int TOO_LARGE = 5;

    /** A loop is a link, then the address of its bytecode, the top of its operand stack and the address of its code. */
    private static final int LOOP_BYTECODE = 4;
    private static final int LOOP_TOP = 8;
    private static final int LOOP_CODE = 12;
    private static final int LOOP_BYTES = 16;

    Unit older;
    Chunk chunk;
    /** In the order of making, from 1. */
    int serial;
    int state;
    Method method;
    int level;
    /** Its instructions. */
    int start;
    int end;
    /** The method's calls come to its start. */
    boolean isEntered;
    /** The bytecode at which a running frame was to come in, or 0, and the top of that frame's operand stack. */
    int firstLoop;
    int firstLoopTop;
    /** The bytecodes that were translated for it. */
    int size;
    /** A higher level would make more of it. */
    boolean mayImprove;
    /** The exits that another translation would spare, and the frames that have come in at a loop. */
    int exits;
    int loopEntries;
    /** The cycles that samples have charged to it. */
    int cycles;
    /** The cycles that it has saved lately, less those of the exits that no translation would spare. */
    int gain;
    /** Some method in it has an exception handler. */
    boolean hasHandlers;
    /** The lists of {@link Assumptions}. */
    int assumptions;
    int classes;
    int loops;

    static Unit at(int pc) {
        return Magic.loadReference(FusedCode.scopeOf(FusedCode.recordAt(pc)) + Fused.SCOPE_UNIT);
    }

    /** Whether a guard of its waits for a dead class. Any other class that it knows lives as long as its method's. */
    boolean expectsDeadClass() {
        for (int pc = start; pc < end; pc += Fused.INSTRUCTION_BYTES) {
            int form = FusedCode.form(pc);
            if ((form == Form.CHECK_RECEIVER || form == Form.CAST_EXACTLY || form == Form.CHECK_ARRAY)
                    && Hubs.isDead(FusedCode.pointer(pc))) {
                return true;
            }
        }
        return Assumptions.hasDeadClass(this);
    }

    /** Lets bytecode come in at the start of a loop. */
    void addLoop(int pc, int top, int address) {
        int loop = Notes.take(LOOP_BYTES);
        Magic.storeInt(loop, loops);
        Magic.storeInt(loop + LOOP_BYTECODE, pc);
        Magic.storeInt(loop + LOOP_TOP, top);
        Magic.storeInt(loop + LOOP_CODE, address | Layout.FUSED_BIT);
        loops = loop;
    }

    /** Where a frame that is at a bytecode goes on in fused code, or 0. */
    int codeOfLoop(int pc, int top) {
        for (int loop = loops; loop != 0; loop = Magic.loadInt(loop)) {
            if (Magic.loadInt(loop + LOOP_BYTECODE) == pc && Magic.loadInt(loop + LOOP_TOP) == top) {
                return Magic.loadInt(loop + LOOP_CODE);
            }
        }
        return 0;
    }
}
