package cezve.memory;

import cezve.classes.Instructions;
import cezve.classes.Method;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Op;
import cezve.runtime.Frames;
import cezve.threads.Stack;

/**
 * Erases references in locals that will never be read. A frame's unwritten locals hold what earlier frames left,
 * which would keep objects from their weak references for no reason that a program could see.
 */
@NoAllocation
final class DeadLocals {
    /** These two bound the time that it takes, and the scratch memory. */
    private static final int MOST_FRAMES = 32;
    private static final int MOST_CODE_BYTES = 8192;
    /** In place of the first of four opcodes that name a local by themselves. */
    private static final int NO_SHORT_FORMS = -4;

    /** A byte for each of the code's that says whether it was reached, then the stack of those to go on from. */
    private static int reached;
    private static int pending;
    private static int code;

    private DeadLocals() {}

    /** In the running thread, below the frame of the collector. */
    static void erase(int callee, int scratch) {
        reached = scratch;
        for (int left = MOST_FRAMES; left > 0 && Frames.callerOf(callee) != Stack.bottom(); left--) {
            int pc = Frames.callSite(callee);
            int frame = Frames.callerWord(callee);
            callee = Frames.pointer(frame);
            Method method = (pc & Layout.FIRMWARE_BIT) != 0 ? null : Frames.methodAt(Frames.classOf(callee), pc);
            if (method != null && method.codeLength <= MOST_CODE_BYTES) {
                eraseIn(frame, method, pc);
            }
        }
    }

    private static void eraseIn(int frame, Method method, int site) {
        code = method.code;
        int before = code;
        int pc = code;
        while (pc + Instructions.length(code, pc) <= site) {
            before = pc;
            pc += Instructions.length(code, pc);
        }
        int shape = Magic.loadInt(code - Layout.CODE_SHAPE);
        for (int local = (shape & 0xff) + (shape >> Layout.SHAPE_LOCALS_SHIFT & 0xffff); --local >= 0; ) {
            int slot = Frames.localSlot(frame, local);
            // A load that is folded into the bytecode may be done again.
            if ((int) (Magic.loadSlot(slot) >> 32) != 0 && loaded(before) != local && !mayBeRead(method, pc, local)) {
                Magic.storeSlot(slot, Layout.POISON, 0);
            }
        }
    }

    /** The local that a bytecode loads a reference from, or -1. */
    private static int loaded(int pc) {
        return localOf(pc, Op.ALOAD, Op.ALOAD_0, Op.WIDE_LOAD);
    }

    private static int localOf(int pc, int plain, int first, int quick) {
        int opcode = Bytes.u1(pc);
        if (opcode == Op.WIDE || opcode == quick) {
            return opcode == quick ? Bytes.u2(pc + 1) : Bytes.u1(pc + 1) == plain ? Bytes.u2(pc + 2) : -1;
        }
        return opcode == plain ? Bytes.u1(pc + 1) : opcode >= first && opcode < first + 4 ? opcode - first : -1;
    }

    private static void reach(int pc) {
        if (Magic.loadByte(reached + pc - code) == 0) {
            Magic.storeByte(reached + pc - code, 1);
            Magic.storeInt(pending, pc);
            pending += 4;
        }
    }

    private static boolean mayBeRead(Method method, int start, int local) {
        int bottom = reached + Bytes.roundUp(method.codeLength, 4);
        Bytes.clear(reached, bottom);
        pending = bottom;
        reach(start);
        while (pending > bottom) {
            pending -= 4;
            int pc = Magic.loadInt(pending);
            int opcode = Bytes.u1(pc);
            // Where a subroutine returns to is not followed.
            if (loaded(pc) == local || localOf(pc, Op.RET, NO_SHORT_FORMS, Op.WIDE_RET) >= 0) {
                return true;
            }
            for (int row = method.handlers + 2, end = row + 8 * Bytes.u2(method.handlers); row < end; row += 8) {
                if (pc - code >= Bytes.u2(row) && pc - code < Bytes.u2(row + 2)) {
                    reach(code + Bytes.u2(row + 4));
                }
            }
            if (localOf(pc, Op.ASTORE, Op.ASTORE_0, Op.WIDE_STORE) != local) {
                for (int index = Instructions.targetCount(code, pc); --index >= 0; ) {
                    reach(pc + Instructions.target(code, pc, index));
                }
                if (Instructions.fallsThrough(opcode)) {
                    reach(pc + Instructions.length(code, pc));
                }
            }
        }
        return false;
    }
}
