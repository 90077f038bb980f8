package cezve.optimiser;

import cezve.machine.Bytes;
import cezve.machine.InWorkspace;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.machine.Op;
import cezve.machine.OpKind;
import cezve.machine.Opcodes;
import cezve.metadata.Frames;
import cezve.metadata.Instructions;
import cezve.metadata.Method;

/** The method that is being optimised, or one copy of a method that is inlined into it. */
@InWorkspace
final class Scope extends Metadata {
    /** The map has a word for each byte of the code. It has these bits, and above them the address of a label. */
    private static final int TARGET = 1;
    private static final int JOIN = 2;
    private static final int LOOP = 4;
    private static final int LABEL_SHIFT = 3;

    private static int count;

    final Scope caller;
    final Method method;
    final int code;
    /** Later scopes have higher numbers. */
    final int number;
    final int depth;
    /** Its slots, counted from the first argument of the fused frame. */
    final int firstSlot;
    final int frame;
    final int firstOperand;
    /** The address of the caller's bytecode after the call. */
    final int returnAddress;
    /** Where its returns meet, if it has several. */
    Label returned;
    /** The address of what {@link Notes} has written of it, or 0. */
    int published;
    boolean hasLoop;
    /** It has a bytecode that needs a frame of its own, or that fused code has no form for. */
    boolean needsBytecode;
    private final int map;
    /** A bit for each of the first locals that it stores to. */
    private int stored;

    Scope(Scope caller, Method method, int firstSlot, int returnAddress) {
        this.caller = caller;
        this.method = method;
        this.firstSlot = firstSlot;
        this.returnAddress = returnAddress;
        code = method.code;
        number = ++count;
        depth = caller == null ? 0 : caller.depth + 1;
        frame = firstSlot + Bytes.u1(code - Layout.CODE_SHAPE);
        firstOperand = firstSlot + Frames.localCount(method.code) + Layout.LINK_SLOTS;
        map = Workspace.allocate(4 * method.codeLength) - 4 * code;
        survey();
    }

    /** Finds where paths meet, and which locals change. */
    private void survey() {
        int end = code + method.codeLength;
        boolean fallsIn = true;
        for (int pc = code; pc < end; pc += Walk.lengthAt(code, pc)) {
            int opcode = Bytes.u1(pc);
            if (fallsIn && marksAt(pc) != 0) {
                mark(pc, JOIN);
            }
            int kind = Walk.kindOf(opcode);
            fallsIn = true;
            if (kind == OpKind.STORE_LOCAL || kind == OpKind.INCREMENT) {
                int local = Walk.operandAt(pc, opcode);
                stored |= local >= Integer.SIZE ? 0 : (Opcodes.pops(opcode) == 2 ? 3 : 1) << local;
            } else if (kind >= OpKind.BRANCH && kind != OpKind.CALL) {
                surveyTargets(pc);
                fallsIn = Instructions.fallsThrough(opcode);
            } else if (opcode > Op.EXTENDED || (opcode == Op.EXTENDED && Stacked.formOfExtended(pc) < 0)) {
                needsBytecode = true;
            }
        }
    }

    private void surveyTargets(int pc) {
        for (int index = Instructions.targetCount(code, pc); --index >= 0; ) {
            int target = pc + Instructions.target(code, pc, index);
            mark(target, target <= pc ? JOIN | LOOP : marksAt(target) != 0 ? JOIN : TARGET);
            hasLoop |= target <= pc;
        }
    }

    private int marksAt(int pc) {
        return Magic.loadInt(map + 4 * pc);
    }

    private void mark(int pc, int bits) {
        Magic.storeInt(map + 4 * pc, marksAt(pc) | bits);
    }

    /** Whether more than one path may come to a bytecode. */
    boolean isJoin(int pc) {
        return (marksAt(pc) & JOIN) != 0;
    }

    void markJoin(int pc) {
        mark(pc, JOIN);
    }

    boolean startsLoop(int pc) {
        return (marksAt(pc) & LOOP) != 0;
    }

    void markLoop(int pc) {
        mark(pc, JOIN | LOOP);
    }

    Label labelAt(int pc) {
        return Magic.at(marksAt(pc) >>> LABEL_SHIFT);
    }

    void setLabel(int pc, Label label) {
        int bits = marksAt(pc) & ((1 << LABEL_SHIFT) - 1);
        Magic.storeInt(map + 4 * pc, bits | (Magic.pointerTo(label) << LABEL_SHIFT));
    }

    int slotOf(int local) {
        return firstSlot + local < frame ? firstSlot + local : firstSlot + local + Layout.LINK_SLOTS;
    }

    /** Whether a slot of its own may be written while it runs. */
    boolean mayChange(int slot) {
        int local = slot - firstSlot - (slot < frame ? 0 : Layout.LINK_SLOTS);
        return slot >= firstOperand || local >= Integer.SIZE || (local >= 0 && ((stored >>> local) & 1) != 0);
    }

    /** Whether it is the program's or the library's. Only their bytecodes count, and only they are interrupted. */
    boolean isProgram() {
        return (code & Layout.FIRMWARE_BIT) == 0;
    }
}
