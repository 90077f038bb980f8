package cezve.metadata;

import cezve.machine.Bytes;
import cezve.machine.Largest;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Op;
import cezve.machine.OpKind;
import cezve.machine.Opcodes;

/** Steps through code, quickened or not. {@code code} is the address of its start, and {@code pc} of a bytecode. */
@NoAllocation
public final class Instructions {
    private Instructions() {}

    /** The address of a switch's default offset. */
    public static int table(int code, int pc) {
        return code + ((pc - code + 4) & -4);
    }

    /** The address of the bytecode that another address is in. */
    public static int startOf(int code, int address) {
        int pc = code;
        while (pc + length(code, pc) <= address) {
            pc += length(code, pc);
        }
        return pc;
    }

    /** A switch's count of cases must be sound. */
    public static int length(int code, int pc) {
        int opcode = Magic.loadByte(pc) & 0xff;
        if (opcode == Op.TABLESWITCH || opcode == Op.LOOKUPSWITCH) {
            int count = targetCount(code, pc);
            return table(code, pc) - pc + (opcode == Op.TABLESWITCH ? 8 + 4 * count : 8 * count);
        }
        if (opcode == Op.WIDE) {
            return Bytes.u1(pc + 1) == Op.IINC ? 6 : 4;
        }
        return Opcodes.length(opcode);
    }

    /** How many places it may branch to. */
    public static int targetCount(int code, int pc) {
        int opcode = Bytes.u1(pc);
        if (opcode == Op.TABLESWITCH) {
            return Bytes.s4(table(code, pc) + 8) - Bytes.s4(table(code, pc) + 4) + 2;
        }
        if (opcode == Op.LOOKUPSWITCH) {
            return Bytes.s4(table(code, pc) + 4) + 1;
        }
        int kind = Opcodes.kind(opcode);
        return kind == OpKind.BRANCH || kind == OpKind.JUMP ? 1 : 0;
    }

    /** The distance to one of the places that a bytecode may branch to. */
    public static int target(int code, int pc, int index) {
        int opcode = Bytes.u1(pc);
        if (opcode == Op.TABLESWITCH || opcode == Op.LOOKUPSWITCH) {
            int place = index == 0 ? 0 : opcode == Op.TABLESWITCH ? 8 + 4 * index : 4 + 8 * index;
            return Bytes.s4(table(code, pc) + place);
        }
        return opcode == Op.GOTO_W || opcode == Op.JSR_W ? Bytes.s4(pc + 1) : (short) Bytes.u2(pc + 1);
    }

    /** Whether the next bytecode may follow. After a {@code jsr} it doesn't. */
    public static boolean fallsThrough(int opcode) {
        return switch (Opcodes.kind(opcode)) {
            case OpKind.JUMP, OpKind.SWITCH, OpKind.LEAVE_SUBROUTINE, OpKind.RETURN, OpKind.THROW -> false;
            default -> true;
        };
    }

    /** Makes the code between two addresses visible to fetch. */
    public static void publish(int from, int to) {
        for (int line = from & -Layout.LINE_BYTES; line < to; line += Layout.LINE_BYTES) {
            Magic.patch(line, Magic.loadByte(line));
        }
    }

    /** The call cache has where calls used to go, and the branch table the branches of code that is gone. */
    public static void forgetTargets() {
        for (int entry = 0; entry < Largest.TABLE_ENTRIES; entry += Layout.FORGOTTEN_ENTRIES) {
            Magic.forget(entry);
        }
    }

    /** Gives a site another opcode and operand, where fetch sees them. */
    public static void rewrite(int pc, int opcode, int operand) {
        Magic.storeByte(pc + 1, operand >> 8);
        Magic.storeByte(pc + 2, operand);
        if (((pc + 2) ^ pc) >= Layout.LINE_BYTES) {
            Magic.patch(pc + 2, operand);
        }
        Magic.patch(pc, opcode);
    }
}
