package cezve.optimiser;

import cezve.machine.Form;
import cezve.machine.Layout;
import cezve.machine.Op;

/** Translates arithmetic on ints, and on single words of longs. It computes what depends only on constants. */
final class Arithmetic {
    private Arithmetic() {}

    /** For two ints that make one. */
    static void translate(int opcode) {
        int first = Slots.top - 2;
        if ((opcode == Op.IDIV || opcode == Op.IREM) && !foldsDivision(first)) {
            int dividend = Slots.place(first);
            int divisor = Slots.place(first + 1);
            Notes.complete();
            Output.produce(formOf(opcode), divisor, dividend, first);
            Slots.define(first);
        } else {
            Notes.complete();
            binary(opcode, first, first + 1);
        }
        Slots.top = first + 1;
    }

    private static boolean foldsDivision(int first) {
        return Slots.isConstant(first) && Slots.isConstant(first + 1) && Slots.valueOf(first + 1) != 0;
    }

    private static int formOf(int opcode) {
        return switch (opcode) {
            case Op.IADD -> Form.ADD;
            case Op.ISUB -> Form.SUBTRACT;
            case Op.IMUL -> Form.MULTIPLY;
            case Op.IDIV -> Form.DIVIDE;
            case Op.IREM -> Form.REMAINDER;
            case Op.ISHL -> Form.SHL;
            case Op.ISHR -> Form.SHR;
            case Op.IUSHR -> Form.USHR;
            case Op.IAND -> Form.AND;
            case Op.IOR -> Form.OR;
            default -> Form.XOR;
        };
    }

    private static int compute(int opcode, int first, int second) {
        return switch (opcode) {
            case Op.IADD -> first + second;
            case Op.ISUB -> first - second;
            case Op.IMUL -> first * second;
            case Op.IDIV -> first / second;
            case Op.IREM -> first % second;
            case Op.ISHL -> first << second;
            case Op.ISHR -> first >> second;
            case Op.IUSHR -> first >>> second;
            case Op.IAND -> first & second;
            case Op.IOR -> first | second;
            default -> first ^ second;
        };
    }

    private static boolean isShift(int opcode) {
        return opcode >= Op.ISHL && opcode <= Op.IUSHR;
    }

    /** The result replaces the first operand. */
    static void binary(int opcode, int first, int second) {
        boolean startsWithConstant = Slots.isConstant(first) && !isShift(opcode);
        int constant = Slots.valueOf(first);
        if (Slots.isConstant(second)) {
            withConstant(opcode, first, first, Slots.valueOf(second));
        } else if (startsWithConstant && opcode != Op.ISUB) {
            withConstant(opcode, first, second, constant);
        } else if (startsWithConstant && constant == (short) constant) {
            produce(Form.SUBTRACT_FROM, constant, Slots.sourceOf(second), first);
        } else {
            produce(formOf(opcode), Slots.sourceOf(second), Slots.place(first), first);
        }
    }

    private static void produce(int form, int immediate, int left, int result) {
        Output.produce(form, immediate, left, result);
        Slots.define(result);
    }

    /** Computes an operand from another and a constant. */
    static void withConstant(int opcode, int result, int operand, int constant) {
        if (Slots.isConstant(operand)) {
            Slots.setConstant(result, compute(opcode, Slots.valueOf(operand), constant));
        } else if (opcode == Op.ISUB) {
            withConstant(Op.IADD, result, operand, -constant);
        } else if (opcode == Op.IMUL && constant > 0 && (constant & (constant - 1)) == 0) {
            withConstant(Op.ISHL, result, operand, logarithm(constant));
        } else if (isShift(opcode) ? (constant & 31) == 0 : constant == (opcode == Op.IAND ? -1 : 0)
                && opcode != Op.IMUL) {
            Slots.assign(result, operand, result);
        } else if (constant == 0 && !isShift(opcode)) {
            Slots.setConstant(result, 0);
        } else if (opcode == Op.IADD && result == operand && Output.joinWithSum(operand, Form.ADD_CONSTANT, constant)) {
            Slots.define(result);
        } else {
            int form = formWithConstant(opcode, constant);
            if (form < 0) {
                Output.constant(Slots.top, constant);
            }
            produce(form < 0 ? formOf(opcode) : form, form < 0 ? Slots.top : constant, Slots.sourceOf(operand), result);
        }
    }

    private static int logarithm(int powerOfTwo) {
        int bits = 0;
        while ((powerOfTwo >>= 1) != 0) {
            bits++;
        }
        return bits;
    }

    /** It is -1 if no form has room for the constant. */
    private static int formWithConstant(int opcode, int constant) {
        boolean isSigned = constant == (short) constant;
        boolean isUnsigned = constant == (char) constant;
        return switch (opcode) {
            case Op.IADD -> isSigned ? Form.ADD_CONSTANT : -1;
            case Op.IMUL -> isSigned ? Form.MULTIPLY_CONSTANT : -1;
            case Op.ISHL -> Form.SHL_CONSTANT;
            case Op.ISHR -> Form.SHR_CONSTANT;
            case Op.IUSHR -> Form.USHR_CONSTANT;
            case Op.IAND -> isSigned ? Form.AND_CONSTANT : isUnsigned ? Form.AND_UNSIGNED : -1;
            case Op.IOR -> isUnsigned ? Form.OR_UNSIGNED : -1;
            default -> isSigned ? Form.XOR_CONSTANT : -1;
        };
    }

    static void negate() {
        Notes.complete();
        int operand = Slots.top - 1;
        if (Slots.isConstant(operand)) {
            Slots.setConstant(operand, -Slots.valueOf(operand));
        } else {
            produce(Form.SUBTRACT_FROM, 0, Slots.sourceOf(operand), operand);
        }
    }

    /** Narrows the top operand to one of {@code Layout}'s {@code NARROW_} types. */
    static void narrow(int type) {
        int operand = Slots.top - 1;
        int maker = Output.makerOf(Slots.sourceOf(operand));
        if (type == Layout.NARROW_BOOLEAN || type == Layout.NARROW_CHAR) {
            if (type != Layout.NARROW_CHAR || (maker != Form.GET_CHAR && maker != Form.READ_CHAR)) {
                withConstant(Op.IAND, operand, operand, type == Layout.NARROW_CHAR ? Character.MAX_VALUE : 1);
            }
        } else if (Slots.isConstant(operand)) {
            int value = Slots.valueOf(operand);
            Slots.setConstant(operand, type == Layout.NARROW_BYTE ? (byte) value : (short) value);
        } else if (maker != Form.GET_BYTE && maker != Form.READ_BYTE) {
            produce(Form.NARROW, type << (Layout.NARROWING_SHIFT - 16), Slots.sourceOf(operand), operand);
        }
    }
}
