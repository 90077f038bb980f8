package cezve.memory;

import cezve.machine.Inlined;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.metadata.Frames;
import cezve.metadata.FusedCode;
import cezve.metadata.Klass;

/** Goes through a thread's frames as bytecode would have them, from the newest. Nothing may be allocated meanwhile. */
@NoAllocation
public final class StackWalk {
    /** An address inside the bytecode at which the present frame waits. */
    public static int pc;

    private static CallStack stack;
    private static int frame;
    /** The present frame's scope, if it is a part of a fused one. Otherwise it is 0. */
    private static int scope;

    private StackWalk() {}

    /** Starts at a frame of the firmware's, which is left out. */
    @Inlined
    public static void begin(CallStack walked, int newest) {
        stack = walked;
        frame = newest;
        scope = 0;
    }

    /** Goes to the caller, and returns whether there is one. The first frame of a stack doesn't count. */
    @Inlined
    public static boolean next() {
        if (scope != 0 && FusedCode.callerOf(scope) != 0) {
            pc = FusedCode.returnAddressOf(scope) - 1;
            scope = FusedCode.callerOf(scope);
            return true;
        }
        if (frame == stack.bottom) {
            return false;
        }
        CallStack walked = stack;
        int returnAddress = (int) walked.slot(frame + Layout.LINK_RETURN);
        int caller = frame = (int) walked.slot(frame + Layout.LINK_FRAME) & Frames.POINTER_MASK;
        if (FusedCode.hasRecords(returnAddress)) {
            scope = FusedCode.scopeOf(FusedCode.recordAt(returnAddress));
            pc = FusedCode.waitingAt(returnAddress);
        } else {
            scope = 0;
            pc = returnAddress - 1;
        }
        return caller != walked.bottom;
    }

    /** The class of the present frame's method, or null for the linker's own stubs. */
    @Inlined
    public static Klass owner() {
        return scope != 0 ? FusedCode.classOf(scope)
                : Magic.loadReference((int) stack.slot(frame + Layout.LINK_CONSTANTS));
    }
}
