package cezve.optimiser;

import cezve.machine.Bytes;
import cezve.machine.Form;
import cezve.machine.Op;
import cezve.machine.Opcodes;

/** Translates the bytecodes that keep their own routines, and so need their operands on the stack. */
final class Stacked {
    private Stacked() {}

    /** The form of the extended opcode at an address, or -1 if it has none. */
    static int formOfExtended(int pc) {
        return switch (Op.FIRST_EXTENDED + Bytes.u1(pc + 1)) {
            case Op.COPY_FOUR -> Form.COPY_FOUR;
            case Op.COPY_EIGHT -> Form.COPY_EIGHT;
            case Op.COPY_WORDS -> Form.COPY_WORDS;
            case Op.LOAD_SLOT -> Form.LOAD_SLOT;
            case Op.STORE_SLOT -> Form.STORE_SLOT;
            case Op.LOWEST_CACHED -> Form.LOWEST_CACHED;
            default -> -1;
        };
    }

    static void extended() {
        int opcode = Op.FIRST_EXTENDED + Bytes.u1(Walk.pc + 1);
        emit(formOfExtended(Walk.pc), 0, 0, 0, Opcodes.pops(opcode), Opcodes.pushes(opcode));
    }

    static void newArray(int opcode) {
        emit(opcode == Op.NEWARRAY ? Form.NEW_ARRAY : Form.NEW_REFERENCE_ARRAY, Bytes.u2(Walk.pc + 1), 0, 0, 1, 1);
        Slots.learn(Slots.top - 1, Slots.NOT_NULL, 0);
    }

    static void monitor(int opcode) {
        emit(opcode == Op.MONITORENTER ? Form.ENTER_MONITOR : Form.EXIT_MONITOR, 0, 0, 0, 1, 0);
    }

    /** The timer may stop a call, so that a recursion can't keep it out. */
    static void call(int form, int immediate, int left, int arguments, int results) {
        emit(form, immediate, left, Flow.pollBit(), arguments, results);
    }

    private static void emit(int form, int immediate, int left, int polls, int pops, int pushes) {
        int first = Slots.top - pops;
        Slots.settle(first, Slots.top);
        // The routine, and the handler of a fault, take the slots above the operands.
        if (Notes.startsHigher()) {
            Output.flush();
        }
        Notes.complete();
        Output.emitSealed(form, immediate, left, Slots.top | polls);
        Slots.top = first + pushes;
        Slots.defineAll(first, Slots.top);
    }
}
