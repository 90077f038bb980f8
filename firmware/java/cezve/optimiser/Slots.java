package cezve.optimiser;

import cezve.machine.Form;
import cezve.machine.Fused;
import cezve.machine.Magic;

/**
 * Where the value of each slot of the frame is, and what is known of it. A load or a constant makes no code: its value
 * stays <i>absent</i> from its own slot until something needs it there.
 *
 * <p>The <i>source</i> of an absent value is a lower slot that is not absent itself. Of the locals, only an inlined
 * method's arguments are ever absent, and only those that it never stores to.
 */
final class Slots {
    /** What may be known. A constant or a hub is in the row's value, and so is the address of the one object. */
    static final int UNKNOWN = 0;
    static final int CONSTANT = 1;
    static final int NOT_NULL = 2;
    static final int OF_HUB = 3;
    static final int OBJECT = 4;

    /** A row is laid out as an absent value is in a record, and has what is known in a spare byte. */
    static final int KNOWN = 1;
    static final int VALUE = Fused.ABSENT_CONSTANT;
    static final int ROW_BYTES = Fused.ABSENT_BYTES;
    private static final int NO_SOURCE = -1;

    /** The slot after the operand stack. */
    static int top;
    private static int rows;

    private Slots() {}

    static void begin() {
        rows = Workspace.take(ROW_BYTES * Fused.FRAME_SLOTS);
        for (int slot = 0; slot < Fused.FRAME_SLOTS; slot++) {
            Magic.storeByte(row(slot) + Fused.ABSENT_SLOT, slot);
        }
    }

    static int row(int slot) {
        return rows + ROW_BYTES * slot;
    }

    /** The slot that has its value, or a negative number for a constant that none has. */
    static int sourceOf(int slot) {
        return Magic.loadByte(row(slot));
    }

    static boolean isAbsent(int slot) {
        return sourceOf(slot) != slot;
    }

    /** What is known of a value is kept with its source. */
    private static int factsOf(int slot) {
        int source = sourceOf(slot);
        return row(source < 0 ? slot : source);
    }

    static int knownOf(int slot) {
        return Magic.loadByte(factsOf(slot) + KNOWN);
    }

    static int valueOf(int slot) {
        return Magic.loadInt(factsOf(slot) + VALUE);
    }

    static boolean isConstant(int slot) {
        return knownOf(slot) == CONSTANT;
    }

    static boolean isZero(int slot) {
        return isConstant(slot) && valueOf(slot) == 0;
    }

    /** The hub of its object, or 0 if that isn't known. */
    static int hubOf(int slot) {
        int known = knownOf(slot);
        return known == OF_HUB ? valueOf(slot) : known == OBJECT ? Magic.loadInt(valueOf(slot)) : 0;
    }

    private static void set(int slot, int source, int known, int value) {
        int row = row(slot);
        Magic.storeChar(row, (source & 0xff) | (known << Byte.SIZE));
        Magic.storeInt(row + VALUE, value);
    }

    /** The slot has been written. */
    static void define(int slot) {
        int row = row(slot);
        Magic.storeChar(row, slot);
        Magic.storeInt(row + VALUE, 0);
    }

    static void define(int slot, int known, int value) {
        set(slot, slot, known, value);
    }

    static void defineAll(int from, int to) {
        for (; from < to; from++) {
            define(from);
        }
    }

    static void setConstant(int slot, int value) {
        set(slot, NO_SOURCE, CONSTANT, value);
    }

    static void pushConstant(int value) {
        setConstant(top++, value);
    }

    /** Takes note of what a check has shown of a source, unless more is known. */
    static void learn(int source, int known, int value) {
        int before = Magic.loadByte(row(source) + KNOWN);
        if (before < known && before != CONSTANT) {
            define(source, known, value);
        }
    }

    /** Gives a slot the value of another, without code. That one's source must be lower. */
    static void share(int slot, int other) {
        int source = sourceOf(other);
        if (source < 0) {
            setConstant(slot, Magic.loadInt(row(other) + VALUE));
        } else {
            set(slot, source, UNKNOWN, 0);
        }
    }

    /** Copies a slot's value to another with code, and what is known of it too. */
    private static void copy(int to, int from) {
        int source = sourceOf(from);
        int facts = factsOf(from);
        if (source < 0) {
            Output.constant(to, Magic.loadInt(facts + VALUE));
        } else {
            Output.produce(Form.MOVE, 0, source, to);
        }
        define(to, Magic.loadByte(facts + KNOWN), Magic.loadInt(facts + VALUE));
    }

    /** Has the operands from a slot up to another hold their own values. */
    static void settle(int from, int to) {
        for (; from < to; from++) {
            if (isAbsent(from)) {
                copy(from, from);
            }
        }
    }

    /** A slot that has an operand's value. */
    static int place(int slot) {
        if (sourceOf(slot) < 0) {
            copy(slot, slot);
        }
        return sourceOf(slot);
    }

    /** The first of two slots that have the value of a pair of operands. */
    static int placePair(int slot) {
        if (sourceOf(slot) < 0 || sourceOf(slot + 1) != sourceOf(slot) + 1) {
            settle(slot, slot + 2);
        }
        return sourceOf(slot);
    }

    /** Readies a slot to be overwritten: the operands from {@code lowest} up stop relying on it. */
    static void release(int slot, int lowest) {
        for (int other = lowest; other < top; other++) {
            if (sourceOf(other) == slot && other != slot) {
                copy(other, other);
            }
        }
    }

    /**
     * Writes an operand's value to a lower slot, if it can by changing where the last instruction puts its result.
     *
     * @param lowest the slots from this one up are operands, or will never be read again
     */
    static void write(int to, int from, int lowest) {
        if (sourceOf(from) != to) {
            release(to, Walk.scope.firstOperand);
            if (!redirect(to, sourceOf(from), 1, lowest)) {
                copy(to, from);
            }
        }
    }

    /** Does so for a pair in one piece, if the last instruction has made that, and returns whether it has. */
    static boolean writePair(int to, int from, int lowest) {
        int source = sourceOf(from);
        if (sourceOf(from + 1) != source + 1 || source < to + 2 || !Output.hasJustMade(source, 2)) {
            return false;
        }
        release(to, Walk.scope.firstOperand);
        release(to + 1, Walk.scope.firstOperand);
        return redirect(to, source, 2, lowest);
    }

    private static boolean redirect(int to, int source, int words, int lowest) {
        if (source < lowest || source < to || !Output.hasJustMade(source, words) || !Output.redirect(to)) {
            return false;
        }
        for (int word = 0; word < words; word++) {
            define(to + word, knownOf(source + word), valueOf(source + word));
            for (int other = source; other < top; other++) {
                if (sourceOf(other) == source + word) {
                    set(other, to + word, UNKNOWN, 0);
                }
            }
        }
        return true;
    }

    /** Gives an operand the value of another, without code if it can. {@code lowest} is as for {@link #write}. */
    static void assign(int to, int from, int lowest) {
        if (sourceOf(from) >= to) {
            write(to, from, lowest);
        } else {
            release(to, Walk.scope.firstOperand);
            share(to, from);
        }
    }
}
