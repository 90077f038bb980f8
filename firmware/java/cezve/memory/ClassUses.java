package cezve.memory;

import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.metadata.Frames;
import cezve.metadata.Klass;

/**
 * What keeps a class loaded: an instance, its {@code Class} object, a frame, or a stack trace. A loader's namespace
 * has the {@code Class} objects of all that its classes have resolved, so the records themselves need no tracing.
 */
@NoAllocation
public final class ClassUses {
    /** A hidden first field of {@code Class} points back at the type. */
    public static final int MIRRORED_OFFSET = Layout.OBJECT_FIELDS;
    /** The bits that say which classes an object keeps. */
    private static final int OWN = 1;
    private static final int MIRRORED = 2;
    private static final int TRACED = 4;

    /** The offset in a Throwable of its array of classes and addresses. */
    private static int backtrace;

    private ClassUses() {}

    /** For the objects of a type whose parent has been described. */
    static int bitsFor(Klass type) {
        int bits = type.parent == null ? 0 : Instances.of(type.parent).classUses;
        if (type.arena != null) {
            return bits | OWN;
        }
        if (type.module != null && type.name.is(Magic.utf8("java/lang/Throwable"))) {
            backtrace = type.declaredField(Magic.utf8("backtrace"), null).place;
            return TRACED;
        }
        return type.module != null && type.name.is(Magic.utf8("java/lang/Class")) ? MIRRORED : bits;
    }

    /** It takes null too. */
    private static void mark(Klass type) {
        if (type != null) {
            Arenas.mark((Arena) type.arena);
        }
    }

    static void markIn(int object, Klass type, int bits) {
        mark(type);
        if ((bits & MIRRORED) != 0) {
            mark(Magic.loadReference(object + MIRRORED_OFFSET));
        }
        int trace = (bits & TRACED) == 0 ? 0 : Magic.loadInt(object + backtrace);
        for (int index = trace == 0 ? 0 : Magic.loadInt(trace + Layout.ARRAY_LENGTH); (index -= 2) >= 0; ) {
            mark(Magic.loadReference(trace + Layout.ARRAY_ELEMENTS + 4 * index));
        }
    }

    /** The running thread's frames end at the collector's. */
    static void markInFrames(int stackEnd) {
        for (CallStack stack = CallStack.newest; stack != null; stack = stack.older) {
            StackWalk.begin(stack, stack == CallStack.running ? stackEnd : Frames.pointer(stack.frame));
            while (StackWalk.next()) {
                mark((StackWalk.pc & Layout.FUSED_BIT) == 0 ? StackWalk.owner() : null);
            }
        }
    }
}
