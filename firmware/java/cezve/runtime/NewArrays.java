package cezve.runtime;

import cezve.loading.Resolver;
import cezve.loading.Types;
import cezve.machine.Bytes;
import cezve.machine.Handles;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.machine.Trap;
import cezve.memory.Heap;
import cezve.memory.Hubs;
import cezve.metadata.Frames;
import cezve.metadata.Klass;
import cezve.optimiser.Exits;
import cezve.threads.Stack;

/** The bytecodes that allocate arrays. */
public final class NewArrays {
    private NewArrays() {}

    /**
     * What the microcode leaves to the firmware, and the exits of fused code. It has no locals, where a stale reference
     * could keep an object.
     */
    @Handles(Trap.DEFER)
    static void ofOneDimension(int pc) {
        if ((pc & Layout.FUSED_BIT) != 0) {
            Exits.take(pc);
        } else {
            replaceLength(Heap.newArray(typeAt(pc), Frames.value(Frames.pointer(Magic.frame()) - 2)));
        }
    }

    private static void replaceLength(Object array) {
        Frames.setReference(Frames.callerOf(Frames.pointer(Magic.frame())) - 2, array);
    }

    private static Klass typeAt(int pc) {
        if (Bytes.u1(pc) != Op.NEWARRAY) {
            return Hubs.withKey(Bytes.u2(pc + 1));
        }
        int code = Bytes.u1(pc + 1);
        Klass type = Types.primitiveArray(code);
        Magic.storeInt(Layout.ARRAY_FLAGS + 4 * code, Heap.lengthFlag(type));
        Magic.storeInt(Layout.ARRAY_HUBS + 4 * code, Hubs.of(type));
        return type;
    }

    @Handles(Trap.MULTI_NEW_ARRAY)
    static void ofArrays(int pc) {
        Klass owner = Frames.classOf(Frames.callerOf(Frames.pointer(Magic.frame())));
        Klass type = Resolver.resolveClass(owner.constants, Bytes.u2(pc + 1));
        int[] lengths = new int[Bytes.u1(pc + 3)];
        for (int dimension = 0; dimension < lengths.length; dimension++) {
            lengths[dimension] = Frames.value(Frames.pointer(Magic.frame()) - 1 - lengths.length + dimension);
        }
        Object array = nested(type, lengths);
        int handler = Frames.pointer(Magic.frame());
        int first = handler - 1 - lengths.length;
        Frames.setReference(first, array);
        Magic.resume(Frames.callSite(handler) + 1, Frames.callerWord(handler), first + 1);
    }

    public static Object nested(Klass type, int[] lengths) {
        for (int length : lengths) {
            if (length < 0) {
                throw new NegativeArraySizeException(Integer.toString(length));
            }
        }
        return fill(type, lengths, 0);
    }

    private static Object fill(Klass type, int[] lengths, int dimension) {
        Object array = Heap.newArray(type, lengths[dimension]);
        if (dimension + 1 < lengths.length) {
            Stack.ensureRoom();
            for (int index = 0; index < lengths[dimension]; index++) {
                ((Object[]) array)[index] = fill(type.component, lengths, dimension + 1);
            }
        }
        return array;
    }
}
