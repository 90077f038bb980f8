package cezve.machine;

/** What the machine's opcode table says of an opcode. {@link Op} has its columns as texts, with a letter for each. */
@NoAllocation
public final class Opcodes {
    private Opcodes() {}

    /** It is 1 for the switches and {@code wide}. */
    public static int length(int opcode) {
        return Magic.utf8(Op.LENGTHS).at(opcode) - '0';
    }

    /** One of {@link OpKind}'s. */
    public static int kind(int opcode) {
        return Magic.utf8(Op.KINDS).at(opcode) - '0';
    }

    /** The slots that it takes from the operand stack, unless that depends on what it names. */
    public static int pops(int opcode) {
        return Magic.utf8(Op.POPS).at(opcode) - '0';
    }

    /** The slots that it leaves on the operand stack, unless that depends on what it names. */
    public static int pushes(int opcode) {
        return Magic.utf8(Op.PUSHES).at(opcode) - '0';
    }

    /** Its constant or index, if that is implied. Otherwise it is one of {@link Op}'s {@code OPERAND_} values. */
    public static int operandForm(int opcode) {
        return Magic.utf8(Op.OPERANDS).at(opcode) - '0';
    }

    /** The constant of the bytecode at an address, or the index of its local or resolved constant. */
    public static int operandAt(int pc) {
        int opcode = Bytes.u1(pc);
        int form = operandForm(opcode);
        return switch (form) {
            case Op.OPERAND_BYTE -> kind(opcode) == OpKind.CONSTANT ? Magic.loadByte(pc + 1) : Bytes.u1(pc + 1);
            case Op.OPERAND_SHORT -> kind(opcode) == OpKind.CONSTANT ? (short) Bytes.u2(pc + 1) : Bytes.u2(pc + 1);
            default -> form;
        };
    }
}
