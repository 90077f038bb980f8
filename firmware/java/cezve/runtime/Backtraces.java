package cezve.runtime;

import cezve.classes.Klass;
import cezve.classes.Method;
import cezve.machine.Layout;
import cezve.machine.Magic;

/** Records the program's frames for a Throwable, as pairs of a method and an address in it. */
public final class Backtraces {
    private static final int MAX_DEPTH = 1024;

    private Backtraces() {}

    public static int[] capture(Klass throwable) {
        int[] trace = new int[2 * walk(throwable, null)];
        walk(throwable, trace);
        return trace;
    }

    /** Counts the frames and, if there is a trace, records them. */
    private static int walk(Klass throwable, int[] trace) {
        int depth = 0;
        int callee = Frames.pointer(Magic.frame());
        while (Frames.callerOf(callee) != Stack.bottom() && depth < MAX_DEPTH) {
            int frame = Frames.callerOf(callee);
            int pc = Frames.callSite(callee);
            callee = frame;
            if ((pc & Layout.FIRMWARE_BIT) != 0
                    || depth == 0 && isConstructing(throwable, Frames.methodAt(Frames.classOf(frame), pc))) {
                continue;
            }
            if (trace != null) {
                trace[2 * depth] = Magic.pointerTo(Frames.methodAt(Frames.classOf(frame), pc));
                trace[2 * depth + 1] = pc;
            }
            depth++;
        }
        return depth;
    }

    private static boolean isConstructing(Klass throwable, Method method) {
        return (method.name.is(Magic.utf8("<init>")) || method.name.is(Magic.utf8("fillInStackTrace")))
                && throwable.isSubtypeOf(method.owner);
    }
}
