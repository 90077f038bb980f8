package cezve.optimiser;

import cezve.machine.Bytes;
import cezve.machine.Form;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.machine.Opcodes;

/** Translates the bytecodes that only move values between locals and the operand stack. Most make no code. */
final class Locals {
    private Locals() {}

    static void load(int opcode) {
        int local = Walk.operandAt(Walk.pc, opcode);
        Notes.complete();
        Slots.share(Slots.top++, Walk.scope.slotOf(local));
        if (Walk.pushesOf(opcode) == 2) {
            Slots.share(Slots.top++, Walk.scope.slotOf(local + 1));
        }
    }

    static void store(int opcode) {
        Scope scope = Walk.scope;
        int local = Walk.operandAt(Walk.pc, opcode);
        int slot = scope.slotOf(local);
        int value = Slots.top - Opcodes.pops(opcode);
        Notes.complete();
        if (value == Slots.top - 1) {
            Slots.write(slot, value, scope.firstOperand);
        } else if (scope.slotOf(local + 1) != slot + 1 || !Slots.writePair(slot, value, scope.firstOperand)) {
            // The high word is often the last that was made.
            Slots.write(scope.slotOf(local + 1), value + 1, scope.firstOperand);
            Slots.top--;
            Slots.write(slot, value, scope.firstOperand);
        }
        Slots.top = value;
    }

    static void increment(int opcode) {
        int slot = Walk.scope.slotOf(Walk.operandAt(Walk.pc, opcode));
        Slots.release(slot, Walk.scope.firstOperand);
        Notes.complete();
        int added = opcode == Op.IINC ? Magic.loadByte(Walk.pc + 2) : Bytes.u2(Walk.pc + 3);
        Output.emit(Form.ADD_CONSTANT, added, slot, slot);
        Slots.define(slot);
    }

    /** Copies so many words from the top of the stack to below so many under them. */
    static void duplicate(int words, int under) {
        Notes.complete();
        int top = Slots.top;
        int lowest = Walk.scope.firstOperand;
        for (int word = 0; word < words; word++) {
            Slots.share(Slots.top++, top - words + word);
        }
        for (int slot = top - 1; slot >= top - under; slot--) {
            Slots.assign(slot, slot - words, lowest);
        }
        for (int word = 0; under > 0 && word < words; word++) {
            Slots.assign(top - under - words + word, top + word, lowest);
        }
    }
}
