package cezve.optimiser;

import cezve.machine.Bytes;
import cezve.machine.Form;
import cezve.machine.Op;
import cezve.metadata.Instructions;

/** Translates switches: into a table of jumps if they are long and dense, and otherwise into a binary search. */
final class Cases {
    private static final int LEAST_TABLE_CASES = 5;
    private static final int MOST_CHAINED_CASES = 3;

    private static int key;
    /** A slot that is free for constants. */
    private static int spare;

    private Cases() {}

    /** Cases count from 1, and 0 is the default. */
    private static int targetOf(int index) {
        return Walk.pc + Instructions.target(Walk.scope.code, Walk.pc, index);
    }

    private static int keyOf(int index) {
        int table = Instructions.table(Walk.scope.code, Walk.pc);
        return Bytes.u1(Walk.pc) == Op.TABLESWITCH ? Bytes.s4(table + 4) + index - 1 : Bytes.s4(table + 8 * index);
    }

    static void translate(int opcode) {
        int last = Instructions.targetCount(Walk.scope.code, Walk.pc) - 1;
        spare = Slots.top;
        if (Slots.isConstant(spare - 1)) {
            int chosen = last;
            while (chosen > 0 && keyOf(chosen) != Slots.valueOf(spare - 1)) {
                chosen--;
            }
            Notes.complete();
            Slots.top--;
            Walk.next = targetOf(chosen);
            return;
        }
        key = Slots.sourceOf(spare - 1);
        Slots.settle(Walk.scope.firstOperand, spare - 1);
        Walk.scope.markJoin(targetOf(0));
        // The branches below start in the middle of the bytecode, where the timer has no state to stop in.
        for (int index = 0; index <= last; index++) {
            if (targetOf(index) <= Walk.pc) {
                Flow.poll();
                break;
            }
        }
        Notes.complete();
        Slots.top--;
        if (opcode == Op.TABLESWITCH && last >= LEAST_TABLE_CASES) {
            jumpByTable(last);
        } else {
            search(1, last);
        }
        Walk.isReachable = false;
    }

    private static void branch(int condition, int constant, Label label) {
        if (constant == (byte) constant) {
            Flow.branchWithoutPoll(Form.IF_EQUAL_SMALL + condition, constant, key, label);
        } else {
            Output.constant(spare, constant);
            Flow.branchWithoutPoll(Form.IF_EQUAL + condition, spare, key, label);
        }
    }

    private static void jumpTo(int index) {
        Flow.branchWithoutPoll(Form.JUMP, 0, 0, Flow.toBytecode(targetOf(index)));
    }

    private static void jumpByTable(int last) {
        int low = keyOf(1);
        branch(Branches.LESS, low, Flow.toBytecode(targetOf(0)));
        if (keyOf(last) != Integer.MAX_VALUE) {
            branch(Branches.AT_LEAST, keyOf(last) + 1, Flow.toBytecode(targetOf(0)));
        }
        if (low != 0 && -low == (short) -low) {
            Output.produce(Form.ADD_CONSTANT, -low, key, spare);
        } else if (low != 0) {
            Output.constant(spare, low);
            Output.produce(Form.SUBTRACT, spare, key, spare);
        }
        Output.emitSealed(Form.SKIP, 0, 0, low == 0 ? key : spare);
        for (int index = 1; index <= last && Translator.hasRoom(); index++) {
            jumpTo(index);
        }
    }

    private static void search(int first, int last) {
        while (last - first >= MOST_CHAINED_CASES && Translator.hasRoom()) {
            int middle = (first + last + 1) >> 1;
            Label upper = new Label(Walk.pc);
            branch(Branches.AT_LEAST, keyOf(middle), upper);
            search(first, middle - 1);
            upper.bind();
            first = middle;
        }
        for (; first <= last && Translator.hasRoom(); first++) {
            branch(Branches.EQUAL, keyOf(first), Flow.toBytecode(targetOf(first)));
        }
        jumpTo(0);
    }
}
