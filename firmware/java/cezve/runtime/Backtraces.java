package cezve.runtime;

import cezve.classes.Klass;
import cezve.classes.Method;
import cezve.classes.Mirrors;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Native;
import cezve.threads.Scheduler;
import cezve.threads.Stack;
import cezve.threads.Task;

/** Records a thread's frames for a Throwable, as pairs of a method and an address in it. */
public final class Backtraces {
    private static final int MAX_DEPTH = 1024;

    private Backtraces() {}

    /** The constructors of the Throwable are left out, if its class is given. */
    public static int[] capture(Task task, Klass throwable) {
        int[] trace = new int[2 * walk(task, throwable, null)];
        walk(task, throwable, trace);
        return trace;
    }

    /** Another thread's stack is all in memory. */
    private static int read(Task task, int slot) {
        return task == Scheduler.running ? (int) Magic.loadSlot(slot) : Magic.loadInt(slot * Layout.SLOT_BYTES);
    }

    /** Counts the frames and, if there is a trace, records them. */
    private static int walk(Task task, Klass throwable, int[] trace) {
        int depth = 0;
        int frame = Frames.pointer(task == Scheduler.running ? Magic.frame() : task.frame);
        while (frame != task.bottom && depth < MAX_DEPTH) {
            int pc = read(task, frame + Layout.LINK_RETURN) - 1;
            frame = Frames.pointer(read(task, frame + Layout.LINK_FRAME));
            if ((pc & Layout.FIRMWARE_BIT) != 0) {
                continue;
            }
            Klass owner = Magic.loadReference(read(task, frame + Layout.LINK_CONSTANTS));
            if (owner.isSupport
                    || depth == 0 && throwable != null && isConstructing(throwable, Frames.methodAt(owner, pc))) {
                continue;
            }
            if (trace != null) {
                trace[2 * depth] = Magic.pointerTo(Frames.methodAt(owner, pc));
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

    /** The class of the caller of the method that asks, past reflection's frames, or null. */
    @Native("jdk/internal/reflect/Reflection.getCallerClass")
    static Class<?> callerClass() {
        boolean isAsker = true;
        for (int frame = Frames.pointer(Magic.frame()); frame != Stack.bottom(); frame = Frames.callerOf(frame)) {
            int pc = Frames.callSite(frame);
            if ((pc & Layout.FIRMWARE_BIT) == 0) {
                Klass caller = Frames.classOf(Frames.callerOf(frame));
                if (!isAsker && !caller.name.is(Magic.utf8("cezve/library/reflection/Invoker"))
                        && !(caller.name.is(Magic.utf8("java/lang/reflect/Method"))
                        && Frames.methodAt(caller, pc).name.is(Magic.utf8("invoke")))) {
                    return Mirrors.of(caller);
                }
                isAsker = false;
            }
        }
        return null;
    }
}
