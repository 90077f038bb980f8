package cezve.optimiser;

import cezve.machine.Bytes;
import cezve.machine.Form;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.machine.Opcodes;
import cezve.memory.Pool;

/** Translates arithmetic on longs and on floating-point numbers. Where it can, it treats a long's words one by one. */
final class Pairs {
    static boolean hasFpu;

    private Pairs() {}

    private static boolean isConstant(int slot) {
        return Slots.isConstant(slot) && Slots.isConstant(slot + 1);
    }

    private static long valueOf(int slot) {
        return ((long) Slots.valueOf(slot + 1) << Integer.SIZE) | (Slots.valueOf(slot) & 0xffff_ffffL);
    }

    private static void setConstant(int slot, long value) {
        Slots.setConstant(slot, (int) value);
        Slots.setConstant(slot + 1, (int) (value >> Integer.SIZE));
        Slots.top = slot + 2;
    }

    private static void produce(int form, int immediate, int left, int result, int words) {
        if (words == 2) {
            Output.producePair(form, immediate, left, result);
        } else {
            Output.produce(form, immediate, left, result);
        }
        Slots.top = result + words;
        Slots.defineAll(result, Slots.top);
    }

    /** The address of the constant that the bytecode at an address pushes as a pair, or else 0. */
    static int constantAt(int pc) {
        int opcode = Bytes.u1(pc);
        int index = Bytes.u2(pc + 1);
        return opcode == Op.LDC_PAIR ? Walk.scope.method.owner.constants.cell(index)
                : opcode == Op.GETSTATIC_PAIR && Pool.isConstant(index) ? Pool.address(index) : 0;
    }

    /** A constant that would take many instructions is loaded, but is still known. */
    static void pushConstant(int address) {
        int low = Magic.loadInt(address);
        int high = Magic.loadInt(address + 4);
        int slot = Slots.top;
        if (high == 0 || high == -1 || (Output.takesOneInstruction(low) && Output.takesOneInstruction(high))) {
            setConstant(slot, Magic.loadLong(address));
        } else {
            Output.produceFrom(Form.LOAD_PAIR, address, slot);
            Slots.define(slot, Slots.CONSTANT, low);
            Slots.define(slot + 1, Slots.CONSTANT, high);
            Slots.top += 2;
        }
    }

    /** An int that is widened only to be masked needs no sign. */
    static void widen() {
        Notes.complete();
        int low = Slots.top++ - 1;
        int mask = Walk.following(Walk.next) < 0 ? 0 : constantAt(Walk.next);
        if (mask != 0 && Magic.loadInt(mask + 4) == 0 && Walk.following(Walk.next + 3) == Op.LAND) {
            Notes.add(Walk.next);
            Notes.add(Walk.next + 3);
            Walk.next += 4;
            Slots.setConstant(low + 1, 0);
            Arithmetic.withConstant(Op.IAND, low, low, Magic.loadInt(mask));
        } else {
            Slots.define(low + 1);
            Arithmetic.withConstant(Op.ISHR, low + 1, low, Integer.SIZE - 1);
        }
    }

    /** For {@code land}, {@code lor} and {@code lxor}, each of which follows its like for ints. */
    static void bitwise(int opcode) {
        Notes.complete();
        int low = Slots.top - 4;
        Slots.release(low, low);
        Arithmetic.binary(opcode - 1, low, low + 2);
        Arithmetic.binary(opcode - 1, low + 1, low + 3);
        Slots.top = low + 2;
    }

    static void shift(int opcode) {
        Notes.complete();
        int low = Slots.top - 3;
        int high = low + 1;
        int distance = Slots.isConstant(low + 2) ? Slots.valueOf(low + 2) & (Long.SIZE - 1) : -1;
        if (distance >= 0 && isConstant(low)) {
            long value = valueOf(low);
            setConstant(low, opcode == Op.LSHL ? value << distance
                    : opcode == Op.LSHR ? value >> distance : value >>> distance);
        } else if (distance >= Integer.SIZE && opcode == Op.LSHL) {
            Arithmetic.withConstant(Op.ISHL, high, low, distance);
            Slots.release(low, low);
            Slots.setConstant(low, 0);
        } else if (distance >= Integer.SIZE) {
            Slots.release(low, low);
            Arithmetic.withConstant(opcode - 1, low, high, distance);
            Arithmetic.withConstant(opcode == Op.LSHR ? Op.ISHR : Op.IAND, high, high, opcode == Op.LSHR ? 31 : 0);
        } else if (distance != 0) {
            int form = opcode == Op.LSHL ? Form.SHL_LONG : opcode == Op.LSHR ? Form.SHR_LONG : Form.USHR_LONG;
            produce(form, Slots.place(low + 2), Slots.placePair(low), low, 2);
        }
        Slots.top = low + 2;
    }

    /** For {@code ladd}, {@code lsub} and {@code lcmp}. */
    static void add(int opcode) {
        Notes.complete();
        int first = Slots.top - 4;
        int second = first + 2;
        int words = opcode == Op.LCMP ? 1 : 2;
        if (isConstant(second)) {
            long constant = valueOf(second);
            if (isConstant(first)) {
                long value = valueOf(first);
                setConstant(first, opcode == Op.LADD ? value + constant : opcode == Op.LSUB ? value - constant
                        : value < constant ? -1 : value > constant ? 1 : 0);
                Slots.top = first + words;
                return;
            }
            if (constant == (char) constant) {
                int form = opcode == Op.LADD ? Form.ADD_LONG_UNSIGNED
                        : opcode == Op.LSUB ? Form.SUBTRACT_LONG_UNSIGNED : Form.COMPARE_LONG_UNSIGNED;
                produce(form, (int) constant, Slots.placePair(first), first, words);
                return;
            }
        }
        int form = opcode == Op.LADD ? Form.ADD_LONG : opcode == Op.LSUB ? Form.SUBTRACT_LONG : Form.COMPARE_LONG;
        produce(form, Slots.placePair(second), Slots.placePair(first), first, words);
    }

    static void negate() {
        Notes.complete();
        int operand = Slots.top - 2;
        setConstant(operand + 2, 0);
        produce(Form.SUBTRACT_LONG, Slots.placePair(operand), Slots.placePair(operand + 2), operand, 2);
    }

    /** Translates what the FPU does, or a trap in its place. It returns false for any other opcode. */
    static boolean onFpu(int opcode) {
        int form = Magic.utf8(Form.FPU_FORMS).at(opcode) - '0';
        int trap = Magic.utf8(Form.TRAPS_WITHOUT_FPU).at(opcode) - '0';
        int pops = Opcodes.pops(opcode);
        int pushes = Opcodes.pushes(opcode);
        if (opcode == Op.FREM || opcode == Op.DREM || (form >= 0 && trap >= 0 && !hasFpu)) {
            // A trap's number is the pool index of its handler, which takes the same operands.
            Stacked.call(Form.CALL_STATIC, trap, 0, pops, pushes);
            return true;
        }
        if (form < 0) {
            return false;
        }
        int first = Slots.top - pops;
        boolean takesPairs = pops == 4 || (pops == 2 && form != Form.FPU_WORD_OF_WORDS);
        int left = takesPairs ? Slots.placePair(first) : Slots.place(first);
        int right = pops == 4 ? Slots.placePair(first + 2) : pops == 2 && !takesPairs ? Slots.place(first + 1) : 0;
        Notes.complete();
        int operation = Magic.utf8(Form.FPU_OPERATIONS).at(opcode) - '0';
        produce(hasFpu ? form : Form.MULTIPLY_LONG, (operation << Byte.SIZE) | right, left, first, pushes);
        return true;
    }
}
