package cezve.optimiser;

import cezve.loading.Types;
import cezve.machine.Bytes;
import cezve.machine.Op;
import cezve.machine.OpKind;
import cezve.memory.Hubs;

/** Looks a few bytecodes ahead of the translation. */
final class Lookahead {
    private static final int MOST_STEPS = 16;
    private static final int MOST_TEST_BYTES = 16;

    private Lookahead() {}

    private static boolean isShortJump(int opcode) {
        return opcode == Op.GOTO || opcode == Op.GOTO_HOT;
    }

    /** Whether the top operand is a constant that only jumps and returns keep from a branch on it. */
    static boolean constantDecidesBranch() {
        Scope scope = Walk.scope;
        if (Slots.top == scope.firstOperand || !Slots.isConstant(Slots.top - 1)) {
            return false;
        }
        for (int pc = Walk.pc; ; ) {
            int opcode = Bytes.u1(pc);
            if (opcode == Op.GOTO && Walk.targetAt(pc) > pc) {
                pc = Walk.targetAt(pc);
            } else if (opcode == Op.IRETURN && scope.caller != null) {
                pc = scope.returnAddress;
                scope = scope.caller;
            } else {
                return opcode == Op.IFEQ || opcode == Op.IFNE;
            }
        }
    }

    /** The address after the branch that ends a short and plain test at the start of a loop, or 0. */
    static int endOfTest(int start) {
        for (int pc = start; pc - start < MOST_TEST_BYTES && (pc == start || !Walk.scope.isJoin(pc)); ) {
            int opcode = Bytes.u1(pc);
            int kind = Walk.kindOf(opcode);
            pc += Walk.lengthAt(Walk.scope.code, pc);
            if (kind >= OpKind.BRANCH) {
                return kind == OpKind.BRANCH ? pc : 0;
            }
        }
        return 0;
    }

    /** Whether a {@code new} starts the way to a {@code throw}, which is left to bytecode. */
    static boolean makesError(int pc) {
        return Output.isFirmware || Hubs.withKey(Bytes.u2(pc + 1)).isSubtypeOf(Types.throwable);
    }

    /**
     * Why the path from a bytecode of the present scope is not worth translating, as one of {@link Exits}' reasons, or
     * else 0. A site is resolved when it first runs, so the first one on a path tells whether that has been taken.
     */
    static int reasonToLeaveAt(int pc) {
        Scope scope = Walk.scope;
        boolean hasConstant = false;
        int constant = 0;
        for (int step = 0; step < MOST_STEPS; step++) {
            int opcode = Bytes.u1(pc);
            int kind = Walk.kindOf(opcode);
            if (kind == OpKind.UNRESOLVED) {
                return Exits.UNRESOLVED;
            } else if (opcode == Op.ATHROW || (opcode == Op.NEW_QUICK && makesError(pc))) {
                return Exits.THROWS;
            } else if (isShortJump(opcode)) {
                pc = Walk.targetAt(pc);
            } else if (hasConstant && opcode == Op.IRETURN && scope.caller != null) {
                pc = scope.returnAddress;
                scope = scope.caller;
            } else if (hasConstant && (opcode == Op.IFEQ || opcode == Op.IFNE)) {
                pc = (constant == 0) == (opcode == Op.IFEQ) ? Walk.targetAt(pc) : pc + 3;
                hasConstant = false;
            } else if ((kind >= OpKind.BRANCH && kind != OpKind.CALL) || kind == OpKind.LEAVE_SUBROUTINE
                    || (opcode >= Op.GETFIELD_BYTE && !Output.isFirmware)) {
                return 0;
            } else {
                hasConstant = opcode == Op.ICONST_0 || opcode == Op.ICONST_1;
                constant = opcode - Op.ICONST_0;
                pc += Walk.lengthAt(scope.code, pc);
            }
        }
        return 0;
    }
}
