package cezve.runtime;

import cezve.loading.Mirrors;
import cezve.loading.Types;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Native;
import cezve.memory.CallStack;
import cezve.memory.Metaspace;
import cezve.memory.StackWalk;
import cezve.metadata.Frames;
import cezve.metadata.Klass;
import cezve.metadata.Method;

/**
 * Records a thread's frames for a Throwable, as pairs of a class and an address in its code. Most traces are never
 * read, so their methods are found only then.
 */
public final class Backtraces {
    /** A Throwable keeps only so many frames, as on HotSpot. */
    private static final int MOST_THROWN_FRAMES = 1024;

    /** A Throwable's trace is written here first, which saves a walk to count its frames. */
    private static int[] draft;

    private Backtraces() {}

    public static void setUp() {
        draft = Metaspace.array(2 * MOST_THROWN_FRAMES);
    }

    /** The running thread's trace, for a Throwable of some class. */
    public static int[] forThrowable(Klass throwable) {
        int[] trace = new int[2 * fill(draft, CallStack.running, throwable, false)];
        for (int index = 0; index < trace.length; index++) {
            trace[index] = draft[index];
        }
        return trace;
    }

    /** Room for the trace of so many frames at most. It counts hidden frames too, which is quick. */
    public static int[] roomFor(CallStack stack, int most) {
        int count = 0;
        for (StackWalk.begin(stack, topOf(stack)); count < most && StackWalk.next(); ) {
            count++;
        }
        return new int[2 * count];
    }

    /** Returns the trace's depth. The constructors of the Throwable are left out, if its class is given. */
    public static int fill(int[] trace, CallStack stack, Klass throwable, boolean showsHidden) {
        int length = 0;
        for (StackWalk.begin(stack, topOf(stack)); length < trace.length && StackWalk.next(); ) {
            int pc = StackWalk.pc;
            boolean isFirmware = (pc & Layout.FIRMWARE_BIT) != 0;
            if (isFirmware && !showsHidden) {
                continue;
            }
            Klass owner = StackWalk.owner();
            boolean isShown = isFirmware ? owner != null && owner.isGenerated
                    : !owner.isSupport && (showsHidden || !(owner.isHidden || (owner == Types.thread && runsTask(pc))));
            if (isShown && (length != 0 || !isConstructing(throwable, owner, pc))) {
                trace[length] = Magic.pointerTo(owner);
                trace[length + 1] = pc;
                length += 2;
            }
        }
        return length >> 1;
    }

    public static Klass classAt(int[] trace, int index) {
        return Magic.at(trace[2 * index]);
    }

    public static int addressAt(int[] trace, int index) {
        return trace[2 * index + 1];
    }

    public static Method methodAt(int[] trace, int index) {
        return Frames.methodAt(classAt(trace, index), addressAt(trace, index));
    }

    /** For the running thread, that is the frame of the method that asks. */
    private static int topOf(CallStack stack) {
        return Frames.pointer(stack == CallStack.running ? Frames.callerWord(Frames.pointer(Magic.frame()))
                : stack.frame);
    }

    /** The JDK marks the method through which a thread runs its task as hidden, but the zygote keeps no such marks. */
    private static boolean runsTask(int pc) {
        return CallSite.at(pc, Types.thread).method.name.is(Magic.utf8("runWith"));
    }

    private static boolean isConstructing(Klass throwable, Klass owner, int pc) {
        while (throwable != null && throwable != owner) {
            throwable = throwable.parent;
        }
        return throwable != null && CallSite.at(pc, owner).constructs;
    }

    private static boolean onlyPassesCallOn(Klass owner, int pc) {
        return owner.name.is(Magic.utf8("cezve/library/reflection/Invoker"))
                || ((owner.isHidden || owner.isSupport) && owner.name.startsWith(Magic.utf8("java/lang/invoke/")))
                || (owner.name.is(Magic.utf8("java/lang/reflect/Method"))
                && Frames.methodAt(owner, pc).name.is(Magic.utf8("invoke")));
    }

    /** The class of the caller of the method that asks, past the frames of reflection and method handles, or null. */
    @Native("jdk/internal/reflect/Reflection.getCallerClass")
    static Class<?> callerClass() {
        return callerBelow(Magic.frame() & Frames.POINTER_MASK);
    }

    /** It doesn't read its own frame, so it can be fused. */
    private static Class<?> callerBelow(int frame) {
        boolean isAsker = true;
        for (StackWalk.begin(CallStack.running, frame); StackWalk.next(); ) {
            int pc = StackWalk.pc;
            if ((pc & Layout.FIRMWARE_BIT) == 0) {
                Klass caller = StackWalk.owner();
                if (!isAsker && (caller.module == null || !onlyPassesCallOn(caller, pc))) {
                    return Mirrors.of(caller);
                }
                isAsker = false;
            }
        }
        return null;
    }
}
