package cezve.optimiser;

import cezve.machine.Bytes;
import cezve.machine.Form;
import cezve.machine.Fused;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.memory.Metaspace;
import cezve.metadata.FusedCode;

/** Writes fused instructions. It may still change the last one, for as long as no other path joins after it. */
final class Output {
    /** No bytecode but a switch makes more code than this. */
    private static final int MARGIN = 2 * Fused.FRAME_SLOTS * Fused.INSTRUCTION_BYTES;
    private static final int NO_SLOT = -2;

    /** The code is the firmware's, which has no notes, and records only for its exits. */
    static boolean isFirmware;
    /** The address of the next instruction. */
    static int next;
    /** The last instruction, if it may stand for more bytecodes than it does. Otherwise it is 0. */
    private static int last;
    /** The slot that only the last instruction has written, and how many words from there. */
    private static int made;
    private static int madeWords;
    /** The slot that the last instruction gives late. */
    private static int late;
    /** A receiver that has yet to be checked for null. The next instruction often does that anyway. */
    private static int unchecked;
    private static int end;
    private static int hazards;

    private Output() {}

    static void setUp() {
        hazards = Metaspace.take(4 * Fused.FORM_COUNT);
        for (int form = 0; form < Fused.FORM_COUNT; form++) {
            int high = Magic.utf8(Form.HIGH_HAZARDS).at(form) - '0';
            int low = Magic.utf8(Form.LOW_HAZARDS).at(form) - '0';
            Magic.storeInt(hazards + 4 * form, (high << Form.HAZARD_BITS) | low);
        }
    }

    static void begin(int from, int to) {
        next = from;
        end = to - MARGIN;
        last = 0;
        made = late = unchecked = NO_SLOT;
    }

    static boolean hasRoom() {
        return next < end;
    }

    /** Whether a first step that reads these parts of a slot, and of the one after it, needs the late result. */
    private static boolean readsLate(int parts, int slot) {
        int distance = late - slot;
        return (distance >>> 1) == 0 && ((parts >> distance) & 1) != 0;
    }

    private static void write(int form, int immediate, int left, int main) {
        int own = Magic.loadInt(hazards + 4 * form);
        int at = next;
        if (late >= 0 && (form >= Fused.FIRST_STACKED ? (own & Form.READS_MAIN) != 0
                : readsLate(own, main & ~Fused.POLLS) || readsLate(own / Form.READS_LEFT, left)
                || readsLate(own / Form.READS_RIGHT, immediate & 0xff))) {
            form |= Fused.WAITS;
        }
        late = (own & Form.LATE_LOW) != 0 ? main : (own & Form.LATE_HIGH) != 0 ? main + 1 : NO_SLOT;
        Magic.storeByte(at, form);
        Bytes.setU2(at + Fused.AT_IMMEDIATE, immediate);
        Magic.storeByte(at + Fused.AT_LEFT, left);
        Magic.storeByte(at + Fused.AT_MAIN, main);
        next = at + Fused.INSTRUCTION_BYTES;
        made = NO_SLOT;
    }

    /** An instruction that stands for the bytecodes since the last one, and may later stand for some after it. */
    static void emit(int form, int immediate, int left, int main) {
        if (unchecked >= 0) {
            if (left != unchecked || (Magic.loadInt(hazards + 4 * form) & Form.CHECKS_LEFT) == 0) {
                checkNow();
            }
            unchecked = NO_SLOT;
        }
        last = next;
        Notes.close(next);
        write(form, immediate, left, main);
    }

    /** An instruction after which the state must be that of its own bytecode: a branch, a call or a guard. */
    static void emitSealed(int form, int immediate, int left, int main) {
        emit(form, immediate, left, main);
        last = 0;
    }

    static void emitWithPointer(int form, int pointer, int main) {
        emit(form, pointer >>> 10, (pointer >>> 2) & 0xff, main);
    }

    /** It comes before its bytecode is complete, so the next record says which bytecode it guards. */
    static void guard(int form, int hub, int object) {
        emitWithPointer(form, hub, object);
        last = 0;
    }

    static void produce(int form, int immediate, int left, int result) {
        emit(form, immediate, left, result);
        made = result;
        madeWords = 1;
    }

    static void producePair(int form, int immediate, int left, int result) {
        produce(form, immediate, left, result);
        madeWords = 2;
    }

    static void produceFrom(int form, int pointer, int result) {
        produce(form, pointer >>> 10, (pointer >>> 2) & 0xff, result);
        madeWords = form == Form.LOAD_PAIR ? 2 : 1;
    }

    static boolean isPointer(int value) {
        return (value & 3) == 0 && (value >>> Layout.ADDRESS_BITS) == 0;
    }

    static boolean takesOneInstruction(int constant) {
        return constant == (short) constant || constant == (char) constant || (char) constant == 0;
    }

    static void constant(int slot, int value) {
        if (value == (short) value || value == (char) value) {
            produce(value < 0 ? Form.SET : Form.SET_UNSIGNED, value, 0, slot);
        } else if (isPointer(value)) {
            produceFrom(Form.SET_POINTER, value, slot);
        } else {
            produce(Form.SET_HIGH, value >> 16, 0, slot);
            if ((char) value != 0) {
                produce(Form.OR_UNSIGNED, value, slot, slot);
            }
        }
    }

    /** Has a slot checked for null before anything else happens. */
    static void checkSoon(int slot) {
        if (unchecked >= 0) {
            checkNow();
        }
        unchecked = slot;
        last = 0;
    }

    /** The check changes nothing, so the next instruction can start from the same state. */
    private static void checkNow() {
        Notes.lend(next);
        write(Form.CHECK_NULL, 0, 0, unchecked);
    }

    /** Has some instruction stand for the bytecodes so far, so that the next one starts from the present state. */
    static void flush() {
        if (unchecked >= 0) {
            int slot = unchecked;
            unchecked = NO_SLOT;
            emit(Form.CHECK_NULL, 0, 0, slot);
        } else if (Notes.hasPath() && !absorb()) {
            emit(Form.NOTHING, 0, 0, 0);
        }
    }

    /** Other paths join here. The one that falls through may still have to wait for a late result. */
    static void seal() {
        flush();
        last = 0;
    }

    /** Has the last instruction stand for the bytecodes since it too, and returns whether it can. */
    private static boolean absorb() {
        return last != 0 && Notes.absorb(last);
    }

    static boolean hasJustMade(int slot, int words) {
        return slot == made && words == madeWords && last != 0;
    }

    /** The form of the last instruction, if that has made a slot's value, or else -1. */
    static int makerOf(int slot) {
        return hasJustMade(slot, 1) ? FusedCode.form(last) : -1;
    }

    /** Has the last instruction put its result in another slot, and returns whether it can. */
    static boolean redirect(int slot) {
        boolean overlaps = madeWords == 2 && (isBeside(slot, Fused.AT_LEFT) || isBeside(slot, Fused.AT_RIGHT));
        if (overlaps || !absorb()) {
            return false;
        }
        Magic.storeByte(last + Fused.AT_MAIN, slot);
        late += late >= 0 ? slot - made : 0;
        made = slot;
        return true;
    }

    private static boolean isBeside(int slot, int at) {
        int distance = slot - FusedCode.slot(last, at);
        return distance == 1 || distance == -1;
    }

    /**
     * Joins an addition of a constant, which has just made an operand, with another or with a load from that address.
     * It returns whether it can.
     */
    static boolean joinWithSum(int operand, int form, int added) {
        if (makerOf(operand) != Form.ADD_CONSTANT || Slots.isAbsent(operand)) {
            return false;
        }
        int sum = (short) FusedCode.immediate(last) + added;
        if (sum != (form == Form.ADD_CONSTANT ? (short) sum : (char) sum) || !absorb()) {
            return false;
        }
        Magic.storeByte(last, (Magic.loadByte(last) & Fused.WAITS) | form);
        Bytes.setU2(last + Fused.AT_IMMEDIATE, sum);
        late = form == Form.ADD_CONSTANT ? NO_SLOT : operand;
        return true;
    }

    /** Goes back to bytecode before the present one. The reason is one of {@link Exits}'. */
    static void exit(int reason) {
        unchecked = NO_SLOT;
        if (isFirmware) {
            emitWithPointer(Form.EXIT, Notes.recordState(), 0);
        } else {
            emit(Form.EXIT, reason, 0, 0);
        }
        last = 0;
        Walk.isReachable = false;
    }
}
