package cezve.metadata;

import cezve.machine.Bytes;
import cezve.machine.Fused;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;

/** Reads fused instructions, and the records and scopes that say which bytecodes they stand for. */
@NoAllocation
public final class FusedCode {
    private static final int ADDRESS_MASK = (1 << Layout.ADDRESS_BITS) - 1;

    private FusedCode() {}

    /** Whether an address is in fused code outside the firmware. Only that has a record for each instruction. */
    public static boolean hasRecords(int pc) {
        return (pc & (Layout.FUSED_BIT | Layout.FIRMWARE_BIT)) == Layout.FUSED_BIT;
    }

    public static int form(int pc) {
        return Magic.loadByte(pc) & (Fused.FORM_COUNT - 1);
    }

    public static int immediate(int pc) {
        return Bytes.u2(pc + Fused.AT_IMMEDIATE);
    }

    public static int pointer(int pc) {
        return ((immediate(pc) << Byte.SIZE) | Bytes.u1(pc + Fused.AT_LEFT)) << 2;
    }

    /** The slot that an instruction names in one of its bytes. */
    public static int slot(int pc, int at) {
        return Magic.loadByte(pc + at) & (Fused.FRAME_SLOTS - 1);
    }

    public static int noteOf(int pc) {
        return (pc & ADDRESS_MASK & -4) + Fused.NOTE_DISTANCE;
    }

    /** For a frame that waits, the record at its return address has the state in which it goes on. */
    public static int recordAt(int pc) {
        return Magic.loadInt(noteOf(pc)) & ADDRESS_MASK & -4;
    }

    public static int scopeOf(int record) {
        return Magic.loadInt(record + Fused.RECORD_SCOPE) & ADDRESS_MASK;
    }

    /** The address of the bytecode that a record comes before. */
    public static int bytecodeOf(int record) {
        return codeOf(scopeOf(record)) + Magic.loadChar(record + Fused.RECORD_OFFSET);
    }

    public static int topOf(int record) {
        return Bytes.u1(record + Fused.RECORD_TOP);
    }

    /** An address inside the bytecode at which the innermost scope of a frame waits. */
    public static int waitingAt(int returnAddress) {
        return bytecodeOf(recordAt(returnAddress)) - ((returnAddress & Fused.STOPPED_BEFORE) == 0 ? 1 : 0);
    }

    public static int callerOf(int scope) {
        return Magic.loadInt(scope + Fused.SCOPE_CALLER);
    }

    public static int codeOf(int scope) {
        return Magic.loadInt(scope + Fused.SCOPE_CODE);
    }

    /** The address of the bytecode after the call that an inlined scope stands for. */
    public static int returnAddressOf(int scope) {
        return codeOf(callerOf(scope)) + Magic.loadChar(scope + Fused.SCOPE_RETURN);
    }

    /** What its frame's link would have for them. */
    public static int constantsOf(int scope) {
        return Magic.loadInt(codeOf(scope) - Layout.CODE_CONSTANTS);
    }

    public static Klass classOf(int scope) {
        return Magic.loadReference(constantsOf(scope));
    }

    /** The frame word that a scope would have as bytecode, given the first argument of the fused frame. */
    public static int frameWord(int scope, int base) {
        int arguments = Bytes.u1(codeOf(scope) - Layout.CODE_SHAPE);
        return (base + Bytes.u1(scope + Fused.SCOPE_FIRST_SLOT) + arguments)
                | (arguments << Layout.FRAME_ARGUMENTS_SHIFT);
    }
}
