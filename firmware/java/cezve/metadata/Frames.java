package cezve.metadata;

import cezve.machine.Frequent;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;

/**
 * Reads the frames on the stack. Most methods take a frame's pointer; a <i>frame word</i> has the argument
 * count too.
 */
@NoAllocation
public final class Frames {
    public static final int POINTER_MASK = (1 << Layout.FRAME_ARGUMENTS_SHIFT) - 1;

    private Frames() {}

    @Frequent
    public static int pointer(int frameWord) {
        return frameWord & POINTER_MASK;
    }

    public static int firstArgument(int frameWord) {
        return pointer(frameWord) - (frameWord >>> Layout.FRAME_ARGUMENTS_SHIFT);
    }

    /** The locals after the arguments lie past the link. */
    public static int localSlot(int frameWord, int index) {
        int slot = firstArgument(frameWord) + index;
        return slot < pointer(frameWord) ? slot : slot + Layout.LINK_SLOTS;
    }

    /** The slots that the locals of the method at an entry take, with its arguments. */
    public static int localCount(int entry) {
        int shape = Magic.loadInt(entry - Layout.CODE_SHAPE);
        return (shape & 0xff) + ((shape >> Layout.SHAPE_LOCALS_SHIFT) & 0xffff);
    }

    /** The operand stack starts where one more local would be. */
    public static int firstOperand(int frameWord, Method method) {
        return localSlot(frameWord, localCount(method.code));
    }

    public static int value(int slot) {
        return (int) Magic.loadSlot(slot);
    }

    public static Object reference(int slot) {
        return Magic.at((int) Magic.loadSlot(slot));
    }

    public static void setReference(int slot, Object value) {
        Magic.storeSlot(slot, Magic.addressOf(value), 1);
    }

    /** Writes a value with its tag, as {@code Magic.loadSlot} gives them. */
    public static void set(int slot, long tagged) {
        Magic.storeSlot(slot, (int) tagged, (int) (tagged >> 32));
    }

    public static void copy(int from, int to) {
        set(to, Magic.loadSlot(from));
    }

    public static int callerWord(int frame) {
        return (int) Magic.loadSlot(frame + Layout.LINK_FRAME);
    }

    public static int callerOf(int frame) {
        return pointer(callerWord(frame));
    }

    /** An address inside the caller's bytecode that made or caused the call. */
    public static int callSite(int frame) {
        return (int) Magic.loadSlot(frame + Layout.LINK_RETURN) - 1;
    }

    @Frequent
    public static void returnTo(int frame, int pc) {
        Magic.storeSlot(frame + Layout.LINK_RETURN, pc, 0);
    }

    /** The class of a frame's method, or null for the linker's own stubs. */
    public static Klass classOf(int frame) {
        return Magic.loadReference((int) Magic.loadSlot(frame + Layout.LINK_CONSTANTS));
    }

    public static Method methodAt(Klass type, int pc) {
        Method method = type == null ? null : type.linkedMethods;
        while (method != null && (pc < method.code || pc >= method.code + method.codeLength)) {
            method = method.nextLinked;
        }
        return method;
    }
}
