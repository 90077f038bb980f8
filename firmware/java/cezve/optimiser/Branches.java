package cezve.optimiser;

import cezve.machine.Bytes;
import cezve.machine.Form;
import cezve.machine.Magic;
import cezve.machine.Op;

/** Translates conditional branches. One whose other side has never run becomes an exit, and needs no label. */
final class Branches {
    /** In the order of the bytecodes, and the first four in that of the forms. The lowest bit negates one. */
    static final int EQUAL = 0;
    static final int UNEQUAL = 1;
    static final int LESS = 2;
    static final int AT_LEAST = 3;
    private static final int GREATER = 4;
    private static final int BRANCH_BYTES = 3;

    /** What is learnt of a slot on the side on which a condition holds. The slot is negative if nothing is. */
    private static int learntSlot;
    private static int learntIf;
    private static int learntKind;
    private static int learntValue;

    private Branches() {}

    static void translate(int opcode) {
        int top = Slots.top;
        if (opcode >= Op.IF_ICMPEQ && opcode <= Op.IF_ACMPNE) {
            compare(opcode - (opcode >= Op.IF_ACMPEQ ? Op.IF_ACMPEQ : Op.IF_ICMPEQ), top - 2, top - 1, 2);
        } else {
            Slots.setConstant(top, 0);
            compare(opcode - (opcode >= Op.IFNULL ? Op.IFNULL : Op.IFEQ), top - 1, top, 1);
        }
    }

    /** The condition that holds of the two operands in the other order. */
    private static int mirrored(int condition) {
        return condition < LESS ? condition : condition < GREATER ? condition + 2 : condition - 2;
    }

    private static boolean holds(int condition, int first, int second) {
        boolean plain = condition < LESS ? first == second : condition < GREATER ? first < second : first > second;
        return plain == ((condition & 1) == 0);
    }

    private static void compare(int condition, int first, int second, int pops) {
        if (Slots.isConstant(first) && !Slots.isConstant(second)) {
            compare(mirrored(condition), second, first, pops);
            return;
        }
        learntSlot = -1;
        if (Slots.isConstant(second)) {
            int constant = Slots.valueOf(second);
            boolean testsNull = constant == 0 && condition < LESS;
            if (Slots.isConstant(first) || (testsNull && Slots.knownOf(first) >= Slots.NOT_NULL)) {
                decide(holds(condition, Slots.isConstant(first) ? Slots.valueOf(first) : 1, constant), pops);
                return;
            }
            if (constant >= Byte.MIN_VALUE && constant < Byte.MAX_VALUE) {
                if (testsNull) {
                    learnIf(UNEQUAL, Slots.sourceOf(first), Slots.NOT_NULL, 0);
                }
                boolean isInclusive = condition >= GREATER;
                int form = Form.IF_EQUAL_SMALL + (!isInclusive ? condition : condition == GREATER ? AT_LEAST : LESS);
                branch(form, Slots.sourceOf(first), constant + (isInclusive ? 1 : 0), pops, Walk.pc);
                return;
            }
        }
        int main = Slots.place(condition >= GREATER ? second : first);
        int left = Slots.place(condition >= GREATER ? first : second);
        branch(Form.IF_EQUAL + (condition >= GREATER ? mirrored(condition) : condition), main, left, pops, Walk.pc);
    }

    private static void decide(boolean isTaken, int pops) {
        Notes.complete();
        Slots.top -= pops;
        Flow.choose(isTaken ? Walk.targetAt(Walk.pc) : Walk.next);
    }

    private static void learnIf(int condition, int slot, int known, int value) {
        learntIf = condition;
        learntSlot = slot;
        learntKind = known;
        learntValue = value;
    }

    /** For an {@code instanceof} of a class without subclasses, and the {@code ifeq} or {@code ifne} after it. */
    static void testHub(int hub) {
        int object = Slots.place(Slots.top - 1);
        int found = Slots.top;
        Output.produce(Form.PEEK_WORD, 0, object, found);
        Output.constant(found + 1, hub);
        learnIf(EQUAL, object, Slots.OF_HUB, hub);
        branch(Form.IF_EQUAL + (Bytes.u1(Walk.next) == Op.IFNE ? EQUAL : UNEQUAL), found, found + 1, 1, Walk.next);
    }

    /** Translates the branch at an address, which takes so many operands, as a form that has its condition. */
    private static void branch(int form, int main, int left, int pops, int pc) {
        int target = Walk.targetAt(pc);
        int other = pc + BRANCH_BYTES;
        int reason = 0;
        boolean swaps = Flow.isTranslated(other);
        if (!swaps && (reason = Lookahead.reasonToLeaveAt(target)) == 0) {
            swaps = (reason = Lookahead.reasonToLeaveAt(other)) != 0;
        }
        if (swaps) {
            form = Form.IF_EQUAL + ((form - Form.IF_EQUAL) ^ 1);
            other = target;
            target = pc + BRANCH_BYTES;
        }
        if (reason == 0 && Walk.scope.isJoin(target)) {
            Slots.settle(Walk.scope.firstOperand, Slots.top - pops);
        }
        Notes.complete();
        if (pc != Walk.pc) {
            Notes.add(pc);
        }
        Slots.top -= pops;
        boolean learnsIfTaken = learntSlot >= 0 && ((form - Form.IF_EQUAL) & 3) == learntIf;
        if (reason == 0) {
            Flow.branch(form, left, main, learnsIfTaken ? labelThatKnows(target) : Flow.toBytecode(target));
        } else if (Output.isFirmware) {
            Flow.branch(form, left, main, Flow.toError(target));
        } else {
            Output.emit(form + Form.EXIT_EQUAL - Form.IF_EQUAL, reason, left, main);
        }
        if (learntSlot >= 0 && !learnsIfTaken) {
            Slots.learn(learntSlot, learntKind, learntValue);
        }
        Walk.next = other;
    }

    private static Label labelThatKnows(int target) {
        long row = Magic.loadLong(Slots.row(learntSlot));
        Slots.learn(learntSlot, learntKind, learntValue);
        Label label = Flow.toBytecode(target);
        Magic.storeLong(Slots.row(learntSlot), row);
        return label;
    }
}
