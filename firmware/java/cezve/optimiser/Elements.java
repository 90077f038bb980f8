package cezve.optimiser;

import cezve.machine.Form;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Op;

/** Translates accesses to arrays. */
final class Elements {
    private Elements() {}

    static void length() {
        int operand = Slots.top - 1;
        int array = Slots.place(operand);
        Notes.complete();
        if (Slots.knownOf(operand) == Slots.OBJECT) {
            int word = Magic.loadInt(Slots.valueOf(operand) + Layout.ARRAY_LENGTH);
            Slots.setConstant(operand, word & ~Layout.BOOLEAN_ARRAY);
        } else {
            Slots.learn(array, Slots.NOT_NULL, 0);
            Output.produce(Form.LENGTH, 0, array, operand);
            Slots.define(operand);
        }
    }

    static void read(int opcode) {
        int operand = Slots.top - 2;
        int array = Slots.place(operand);
        int index = Slots.place(operand + 1);
        Notes.complete();
        Slots.learn(array, Slots.NOT_NULL, 0);
        if (opcode == Op.LALOAD || opcode == Op.DALOAD) {
            Output.producePair(Form.READ_PAIR, index, array, operand);
        } else {
            Output.produce(switch (opcode) {
                case Op.AALOAD -> Form.READ_REFERENCE;
                case Op.BALOAD -> Form.READ_BYTE;
                case Op.CALOAD -> Form.READ_CHAR;
                case Op.SALOAD -> Form.READ_SHORT;
                default -> Form.READ_WORD;
            }, index, array, operand);
            Slots.top--;
        }
        Slots.defineAll(operand, Slots.top);
    }

    /** A reference's two checks learn their classes when they first fail, as {@link Repairs} says. */
    static void write(int opcode) {
        boolean isPair = opcode == Op.LASTORE || opcode == Op.DASTORE;
        int operand = Slots.top - (isPair ? 4 : 3);
        int array = Slots.place(operand);
        int index = Slots.place(operand + 1);
        int value = isPair ? Slots.placePair(operand + 2) : Slots.place(operand + 2);
        if (opcode == Op.AASTORE && !Slots.isZero(operand + 2)) {
            Output.guard(Form.CHECK_ARRAY, 0, array);
            Output.guard(Form.CAST_EXACTLY, 0, value);
        }
        Notes.complete();
        Slots.learn(array, Slots.NOT_NULL, 0);
        Output.emit(switch (opcode) {
            case Op.LASTORE, Op.DASTORE -> Form.WRITE_PAIR;
            case Op.BASTORE -> Form.WRITE_BYTE;
            case Op.CASTORE, Op.SASTORE -> Form.WRITE_HALF;
            default -> Form.WRITE_WORD;
        }, index, array, value);
        Slots.top = operand;
    }
}
