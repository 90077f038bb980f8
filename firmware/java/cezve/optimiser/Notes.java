package cezve.optimiser;

import cezve.machine.Fused;
import cezve.machine.Magic;
import cezve.metadata.FusedCode;
import cezve.metadata.Handlers;

/**
 * Writes each instruction's note and record, as {@code isa/fused.rs} defines them.
 *
 * <p>A record has the state after the instruction before, and not that at its own bytecode. The bytecodes between the
 * two have made no code, so an instruction that faults can leave them all to be run again.
 */
final class Notes {
    /** No bytecode but a switch needs more room than this. */
    private static final int MARGIN = 8 << 10;
    private static final int MOST_PATH_WORDS = (1 << (Integer.SIZE - Fused.WEIGHT_SHIFT)) - 1;
    /** No bytecode adds more words than this to a path. */
    private static final int PATH_MARGIN = 8;

    /** Records grow up to here, and all else down to {@link #bottom}. */
    static int next;
    static int bottom;
    private static Unit unit;
    /** The record of the next instruction, or 0 if it has not been opened. */
    private static int open;
    private static int flags;
    private static int path;
    private static int weight;
    /** The frame that the path's last bytecode ran in, or -1 if it has to be named again. */
    private static int frame;
    /** The present bytecode is on a path, so the state is no longer the one before it. */
    private static boolean isComplete;

    private Notes() {}

    static void begin(Unit owner, int from, int to) {
        unit = owner;
        next = from;
        bottom = to;
        open = 0;
        frame = -1;
        isComplete = false;
    }

    static boolean hasRoom() {
        return bottom - next > MARGIN;
    }

    /** Memory that lasts as long as the code. */
    static int take(int bytes) {
        return bottom -= bytes;
    }

    /** Copies the rows of the absent values among some slots to an address, and returns their end. */
    private static int listAbsent(int from, int to, int address) {
        for (int slot = from; slot < to; slot++) {
            if (Slots.isAbsent(slot)) {
                Magic.storeLong(address, Magic.loadLong(Slots.row(slot)));
                address += Fused.ABSENT_BYTES;
            }
        }
        return address;
    }

    /** What is absent below a scope's link stays so while it runs, so this can be written when it is first needed. */
    private static int publish(Scope scope) {
        Scope caller = scope.caller;
        int outer = caller == null ? 0 : caller.published != 0 ? caller.published : publish(caller);
        int from = caller == null ? scope.frame : caller.firstOperand;
        int bytes = listAbsent(from, scope.frame, next) - next;
        int address = take(Fused.SCOPE_ABSENT + bytes);
        listAbsent(from, scope.frame, address + Fused.SCOPE_ABSENT);
        if (unit != null && Handlers.count(scope.method) != 0) {
            unit.hasHandlers = true;
        }
        Magic.storeInt(address + Fused.SCOPE_CALLER, outer);
        Magic.storeInt(address + Fused.SCOPE_CODE, scope.code);
        Magic.storeReference(address + Fused.SCOPE_UNIT, unit);
        Magic.storeChar(address + Fused.SCOPE_RETURN, caller == null ? 0 : scope.returnAddress - caller.code);
        Magic.storeByte(address + Fused.SCOPE_FIRST_SLOT, scope.firstSlot);
        Magic.storeByte(address + Fused.SCOPE_ABSENT_COUNT, bytes / Fused.ABSENT_BYTES);
        return scope.published = address;
    }

    /** Writes a record of the present state, and returns its address. */
    static int recordState() {
        Scope scope = Walk.scope;
        int record = next;
        Magic.storeInt(record + Fused.RECORD_SCOPE, scope.published != 0 ? scope.published : publish(scope));
        Magic.storeChar(record + Fused.RECORD_OFFSET, Walk.pc - scope.code);
        Magic.storeByte(record + Fused.RECORD_TOP, Slots.top);
        int absent = record + Fused.RECORD_ABSENT;
        next = isComplete ? absent : listAbsent(scope.firstOperand, Slots.top, absent);
        Magic.storeByte(record + Fused.RECORD_ABSENT_COUNT, (next - absent) / Fused.ABSENT_BYTES);
        return record;
    }

    private static void open() {
        open = recordState();
        flags = isComplete ? Fused.NOTE_INEXACT : 0;
        path = next;
        weight = 0;
        frame = frame == Walk.scope.frame ? frame : -1;
    }

    /** Puts the present bytecode on the path. From now on it may change the state, and none of its code may fault. */
    static void complete() {
        add(Walk.pc);
    }

    /** Puts a bytecode of the present scope on the path. The next instruction stands for it. */
    static void add(int pc) {
        if (Output.isFirmware) {
            return;
        }
        if (open == 0) {
            open();
        }
        Scope scope = Walk.scope;
        int at = next;
        if (frame != scope.frame) {
            frame = scope.frame;
            Magic.storeInt(at, Fused.PATH_FRAME | frame);
            at += 4;
        }
        Magic.storeInt(at, pc);
        next = at + 4;
        weight += scope.isProgram() ? 1 : 0;
        isComplete = true;
    }

    /** The state is again that before a bytecode. */
    static void advance() {
        isComplete = false;
        if (open != 0 && next - path > 4 * (MOST_PATH_WORDS - PATH_MARGIN)) {
            Output.flush();
        }
    }

    static boolean hasPath() {
        return open != 0 && next != path;
    }

    /** Whether the next instruction's state would have slots above the present operand stack. */
    static boolean startsHigher() {
        return open != 0 && FusedCode.topOf(open) > Slots.top;
    }

    private static void addTo(int address, int count) {
        Magic.storeInt(address, Magic.loadInt(address) + (count << Fused.WEIGHT_SHIFT));
    }

    /** Gives the open record to the instruction at an address. */
    static void close(int pc) {
        if (Output.isFirmware) {
            return;
        }
        if (open == 0) {
            open();
        }
        addTo(open + Fused.RECORD_SCOPE, (next - path) >> 2);
        Magic.storeInt(FusedCode.noteOf(pc), open | flags | (weight << Fused.WEIGHT_SHIFT));
        open = 0;
    }

    /** Gives the instruction at an address the open record's state, and keeps the record for the next one. */
    static void lend(int pc) {
        Magic.storeInt(FusedCode.noteOf(pc), open | Fused.NOTE_BORROWS);
    }

    /** Moves the open path to the end of the last instruction's, and returns whether it fits there. */
    static boolean absorb(int pc) {
        if (open == 0) {
            return true;
        }
        int record = FusedCode.recordAt(pc) + Fused.RECORD_SCOPE;
        int words = (next - path) >> 2;
        if ((Magic.loadInt(record) >>> Fused.WEIGHT_SHIFT) + words > MOST_PATH_WORDS) {
            return false;
        }
        addTo(record, words);
        addTo(FusedCode.noteOf(pc), weight);
        int to = open;
        for (int from = path; from < next; from += 4, to += 4) {
            Magic.storeInt(to, Magic.loadInt(from));
        }
        next = to;
        open = 0;
        return true;
    }
}
