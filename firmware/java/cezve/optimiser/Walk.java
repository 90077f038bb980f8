package cezve.optimiser;

import cezve.machine.Bytes;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.machine.OpKind;
import cezve.machine.Opcodes;
import cezve.memory.Metaspace;
import cezve.metadata.Instructions;

/** Where the translation of a method stands, and the quick way to read the bytecode there. */
final class Walk {
    /** An opcode's row has a byte for each of these. */
    private static final int LENGTH = 0;
    private static final int KIND = 1;
    private static final int OPERAND = 2;
    private static final int PUSHES = 3;
    private static final int ROW_BYTES = 4;

    static Scope scope;
    /** The address of the bytecode that is being translated, and of the one to go on with. */
    static int pc;
    static int next;
    /** If not, the translation goes on at a label. */
    static boolean isReachable;
    /** It goes on at {@link #next} even if paths meet there, and so makes a copy of what follows. */
    static boolean passesJoin;
    /** The bytecodes so far. */
    static int translated;
    private static int opcodes;

    private Walk() {}

    static void setUp() {
        opcodes = Metaspace.take(ROW_BYTES * Op.FIRST_EXTENDED);
        for (int opcode = 0; opcode < Op.FIRST_EXTENDED; opcode++) {
            int row = opcodes + ROW_BYTES * opcode;
            boolean varies = opcode == Op.WIDE || Opcodes.kind(opcode) == OpKind.SWITCH;
            Magic.storeByte(row + LENGTH, varies ? 0 : Opcodes.length(opcode));
            Magic.storeByte(row + KIND, Opcodes.kind(opcode));
            Magic.storeByte(row + OPERAND, Opcodes.operandForm(opcode));
            Magic.storeByte(row + PUSHES, Opcodes.pushes(opcode));
        }
    }

    static int kindOf(int opcode) {
        return Magic.loadByte(opcodes + ROW_BYTES * opcode + KIND);
    }

    static int pushesOf(int opcode) {
        return Magic.loadByte(opcodes + ROW_BYTES * opcode + PUSHES);
    }

    static int lengthAt(int code, int address) {
        int length = Magic.loadByte(opcodes + ROW_BYTES * Bytes.u1(address) + LENGTH);
        return length != 0 ? length : Instructions.length(code, address);
    }

    static int operandAt(int address, int opcode) {
        int form = Magic.loadByte(opcodes + ROW_BYTES * opcode + OPERAND);
        return form < Op.OPERAND_BYTE ? form : Opcodes.operandAt(address);
    }

    /** Where the branch or {@code goto} at an address goes. */
    static int targetAt(int address) {
        return address + (short) Bytes.u2(address + 1);
    }

    /** The opcode at an address that only the bytecode before it leads to, or else -1. */
    static int following(int address) {
        return scope.isJoin(address) ? -1 : Bytes.u1(address);
    }
}
