package cezve.optimiser;

import cezve.machine.Bytes;
import cezve.machine.Handles;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.machine.OpKind;
import cezve.machine.Trap;
import cezve.memory.Metaspace;
import cezve.metadata.Frames;
import cezve.metadata.Method;

/**
 * Takes frames that are running into fused code. The {@code goto} that closes a hot loop becomes a {@code goto_hot},
 * which traps. A frame in bytecode has all its values in their slots, so it can simply go on at the loop's fused code.
 */
final class Loops {
    /** A method whose loop starts within so many bytes is translated whole. A longer start may well run only once. */
    private static final int SHORT_START = 64;
    /** It is translated whole all the same when so many frames have come in at its loops. */
    private static final int MOST_ENTRIES = 8;
    /** No frame comes in at a method's later loops. */
    private static final int MOST_LOOPS = 1024;

    private Loops() {}

    private static int backBranchesOf(Method method) {
        Heat heat = Heat.of(method);
        if (heat.backBranches == 0) {
            Workspace.clear();
            int list = Workspace.take(0);
            int bytes = 0;
            int end = method.code + method.codeLength;
            for (int pc = method.code; pc < end && bytes < 4 * MOST_LOOPS; pc += Walk.lengthAt(method.code, pc)) {
                int opcode = Bytes.u1(pc);
                if ((opcode == Op.GOTO || Walk.kindOf(opcode) == OpKind.BRANCH) && Magic.loadByte(pc + 1) < 0) {
                    Magic.storeInt(list + bytes, pc);
                    bytes += 4;
                }
            }
            heat.backBranches = Metaspace.allocate(method.owner, bytes + 4);
            Bytes.copy(list, heat.backBranches, bytes);
        }
        return heat.backBranches;
    }

    private static boolean encloses(int branch, int address) {
        return Walk.targetAt(branch) <= address && address < branch + 3;
    }

    /** The start of the outermost loop around an address, or 0 if there is none. */
    static int enclosing(Method method, int address) {
        int start = 0;
        for (int at = backBranchesOf(method), branch; (branch = Magic.loadInt(at)) != 0; at += 4) {
            if (encloses(branch, address) && (start == 0 || Walk.targetAt(branch) < start)) {
                start = Walk.targetAt(branch);
            }
        }
        return start;
    }

    /** Makes the {@code goto}s of the loops around an address trap, and returns whether there are any. */
    private static boolean arm(Method method, int address) {
        boolean isArmed = false;
        for (int at = backBranchesOf(method), branch; (branch = Magic.loadInt(at)) != 0; at += 4) {
            if (encloses(branch, address) && Walk.kindOf(Bytes.u1(branch)) == OpKind.JUMP) {
                isArmed = true;
                if (Bytes.u1(branch) == Op.GOTO) {
                    Magic.patch(branch, Op.GOTO_HOT);
                }
            }
        }
        return isArmed;
    }

    /**
     * A hot method has a frame in bytecode, at an address. This returns whether that frame should come in just where it
     * is, which is for loops that have no {@code goto}. Only the newest frame can.
     */
    static boolean optimiseFor(Method method, int address, boolean isNewest) {
        Heat heat = Heat.of(method);
        heat.cycles = 0;
        if (heat.unit == null && !Optimiser.mayTryAgain(method)) {
            return false;
        }
        int loop = enclosing(method, address);
        boolean entersAnywhere = Sampler.isStressed && Sampler.random(4) == 0;
        if (isNewest && entersAnywhere) {
            return true;
        }
        if (loop != 0 && arm(method, address)) {
            return false;
        }
        if (loop != 0 && isNewest && (heat.unit != null || loop - method.code > SHORT_START)) {
            return true;
        }
        if (heat.unit == null) {
            Optimiser.optimise(method, true, 0, 0);
        } else if (!heat.unit.isEntered) {
            Optimiser.optimise(method, true, heat.unit.firstLoop, heat.unit.firstLoopTop);
        }
        return false;
    }

    /**
     * Has the frame below the trap's handler go on in fused code, from a bytecode. It returns if there is no such code,
     * and none can be made.
     */
    static void enter(int pc, int frameWord, int top) {
        int height = frameWord - Frames.pointer(Magic.frame());
        Method method = Methods.at(pc, Frames.value(Frames.pointer(frameWord) + Layout.LINK_CONSTANTS));
        Heat heat = Heat.of(method);
        Unit unit = heat.unit;
        boolean isCalledOften = unit != null && !unit.isEntered && ++unit.loopEntries == MOST_ENTRIES;
        if ((unit == null || isCalledOften || unit.codeOfLoop(pc, top) == 0) && Optimiser.canWork()) {
            boolean isEntered = unit != null || heat.wasEntered || enclosing(method, pc) - method.code <= SHORT_START;
            Budget.begin();
            Optimiser.optimise(method, isEntered, pc, top);
            Budget.pay();
        }
        int code = heat.unit == null ? 0 : heat.unit.codeOfLoop(pc, top);
        if (code != 0) {
            // Making records may have moved the stack.
            frameWord = Frames.pointer(Magic.frame()) + height;
            Magic.resume(code, frameWord, Frames.firstArgument(frameWord) + top);
        }
    }

    @Handles(Trap.HOT_LOOP)
    static void closeHotLoop(int pc) {
        int handler = Frames.pointer(Magic.frame());
        int frameWord = Frames.callerWord(handler);
        enter(Walk.targetAt(pc), frameWord, handler - 1 - Frames.firstArgument(frameWord));
        Magic.patch(pc, Op.GOTO);
        Frames.returnTo(Frames.pointer(Magic.frame()), Walk.targetAt(pc));
    }
}
