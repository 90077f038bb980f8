package cezve.memory;

import cezve.machine.Bytes;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Op;
import cezve.machine.OpKind;
import cezve.machine.Opcodes;
import cezve.metadata.Frames;
import cezve.metadata.FusedCode;
import cezve.metadata.Groups;
import cezve.metadata.Handlers;
import cezve.metadata.Instructions;
import cezve.metadata.Method;

/**
 * Erases references in locals that will never be read. A frame's unwritten locals hold what earlier frames left,
 * which would keep objects from their weak references for no reason that a program could see.
 */
@NoAllocation
final class DeadLocals {
    /** Frames at one site, as in a recursion or in many threads, share their answers through a table of sites. */
    private static final int SITE_BYTES = 32;
    private static final int TABLE_BYTES = 128 * SITE_BYTES;
    /** Offsets in a site's entry. {@code EXAMINED} and {@code DEAD} have a bit for each of the first locals. */
    private static final int ADDRESS = 0;
    private static final int METHOD = 4;
    private static final int START = 8;
    private static final int EXAMINED = 12;
    private static final int DEAD = 16;
    /** What following a method takes for each byte of its code. */
    private static final int SCRATCH_PER_BYTE = 5;

    private static int table;
    private static int mostCodeBytes;
    /** A byte for each of the code's that says whether it was reached, then the stack of those to go on from. */
    private static int reached;
    private static int pending;
    private static int code;

    private DeadLocals() {}

    /** In every thread that has run since this was last done; in the running one, below the collector's frame. */
    static void erase(int stackEnd, int scratch, int scratchBytes) {
        table = scratch;
        FusedSlots.place(table + TABLE_BYTES);
        reached = table + TABLE_BYTES + FusedSlots.BYTES;
        mostCodeBytes = (scratch + scratchBytes - reached) / SCRATCH_PER_BYTE - 4;
        Bytes.clear(table, reached);
        for (CallStack stack = CallStack.newest; stack != null; stack = stack.older) {
            if (stack == CallStack.running || stack.hasRunSinceMajor) {
                eraseIn(stack, stack == CallStack.running ? stackEnd : Frames.pointer(stack.frame));
                stack.hasRunSinceMajor = false;
            }
        }
    }

    private static void eraseIn(CallStack stack, int callee) {
        // The newest frame is the firmware's, and so is its caller.
        for (int end = callee; callee != stack.bottom; ) {
            int returnAddress = (int) stack.slot(callee + Layout.LINK_RETURN);
            int frame = (int) stack.slot(callee + Layout.LINK_FRAME);
            callee = Frames.pointer(frame);
            if (FusedCode.hasRecords(returnAddress)) {
                eraseInFused(stack, Frames.firstArgument(frame), end, returnAddress);
            } else if ((returnAddress & Layout.FIRMWARE_BIT) == 0) {
                eraseIn(stack, frame, siteAt(returnAddress - 1, (int) stack.slot(callee + Layout.LINK_CONSTANTS)));
            }
            end = Frames.firstArgument(frame);
        }
    }

    /** A fused frame has slots that bytecode would not have, and may keep a live value in a dead local. */
    private static void eraseInFused(CallStack stack, int base, int end, int returnAddress) {
        int record = FusedCode.recordAt(returnAddress);
        int top = FusedCode.topOf(record);
        int pc = FusedCode.waitingAt(returnAddress);
        FusedSlots.begin(record);
        for (int scope = FusedCode.scopeOf(record); scope != 0; scope = FusedCode.callerOf(scope)) {
            int frame = FusedCode.frameWord(scope, 0);
            int locals = Frames.localCount(FusedCode.codeOf(scope));
            int site = (pc & Layout.FIRMWARE_BIT) != 0 ? 0 : siteAt(pc, FusedCode.constantsOf(scope));
            for (int local = 0; local < locals; local++) {
                int source = FusedSlots.sourceOf(Frames.localSlot(frame, local));
                if (source >= 0 && (int) (stack.slot(base + source) >> 32) != 0
                        && (site == 0 || !isDead(Magic.at(Magic.loadInt(site + METHOD)), site, local))) {
                    FusedSlots.keep(source);
                }
            }
            for (int slot = Frames.localSlot(frame, locals); slot < top; slot++) {
                FusedSlots.keep(FusedSlots.sourceOf(slot));
            }
            top = Frames.firstArgument(frame);
            pc = FusedCode.callerOf(scope) == 0 ? 0 : FusedCode.returnAddressOf(scope) - 1;
        }
        for (int slot = base; slot < end; slot++) {
            if (!FusedSlots.isKept(slot - base) && (int) (stack.slot(slot) >> 32) != 0) {
                stack.setSlot(slot, Layout.POISON);
            }
        }
    }

    /** The table's entry for an address in a method whose frame has some constants. */
    private static int siteAt(int address, int constants) {
        int site = table + ((address * SITE_BYTES) & (TABLE_BYTES - 1));
        if (Magic.loadInt(site + ADDRESS) != address) {
            Method method = Frames.methodAt(Magic.loadReference(constants), address);
            Magic.storeInt(site + ADDRESS, address);
            Magic.storeInt(site + METHOD, Magic.pointerTo(method));
            Magic.storeInt(site + START, Groups.earliestStart(method.code, address));
            Magic.storeInt(site + EXAMINED, 0);
        }
        return site;
    }

    private static void eraseIn(CallStack stack, int frame, int site) {
        Method method = Magic.at(Magic.loadInt(site + METHOD));
        for (int local = Frames.localCount(method.code); --local >= 0; ) {
            int slot = Frames.localSlot(frame, local);
            if ((int) (stack.slot(slot) >> 32) != 0 && isDead(method, site, local)) {
                stack.setSlot(slot, Layout.POISON);
            }
        }
    }

    private static boolean isDead(Method method, int site, int local) {
        int bit = local < Integer.SIZE ? 1 << local : 0;
        if ((Magic.loadInt(site + EXAMINED) & bit) != 0) {
            return (Magic.loadInt(site + DEAD) & bit) != 0;
        }
        boolean isDead = method.codeLength <= mostCodeBytes && !mayBeRead(method, Magic.loadInt(site + START), local);
        Magic.storeInt(site + EXAMINED, Magic.loadInt(site + EXAMINED) | bit);
        Magic.storeInt(site + DEAD, (Magic.loadInt(site + DEAD) & ~bit) | (isDead ? bit : 0));
        return isDead;
    }

    private static void reach(int pc) {
        if (Magic.loadByte(reached + pc - code) == 0) {
            Magic.storeByte(reached + pc - code, 1);
            Magic.storeInt(pending, pc);
            pending += 4;
        }
    }

    private static boolean mayBeRead(Method method, int start, int local) {
        code = method.code;
        int bottom = reached + Bytes.roundUp(method.codeLength, 4);
        Bytes.clear(reached, bottom);
        pending = bottom;
        reach(start);
        while (pending > bottom) {
            pending -= 4;
            int pc = Magic.loadInt(pending);
            int opcode = Bytes.u1(pc);
            boolean isWide = opcode == Op.WIDE;
            int kind = Opcodes.kind(isWide ? Bytes.u1(pc + 1) : opcode);
            boolean namesLocal = (kind == OpKind.LOAD_LOCAL || kind == OpKind.STORE_LOCAL)
                    && (isWide ? Bytes.u2(pc + 2) : Opcodes.operandAt(pc)) == local;
            // Where a subroutine returns to is not followed.
            if ((namesLocal && kind == OpKind.LOAD_LOCAL) || kind == OpKind.LEAVE_SUBROUTINE) {
                return true;
            }
            for (int row = 0; row < Handlers.count(method); row++) {
                if (Handlers.covers(method, row, pc)) {
                    reach(code + Handlers.target(method, row));
                }
            }
            if (!namesLocal) {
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
