package cezve.runtime;

import cezve.classes.Hubs;
import cezve.classes.Klass;
import cezve.classes.Types;
import cezve.linking.Resolver;
import cezve.machine.Handles;
import cezve.machine.Magic;
import cezve.machine.Trap;
import cezve.memory.Bytes;
import cezve.memory.Heap;
import cezve.threads.Stack;

/** The bytecodes that allocate arrays. */
public final class NewArrays {
    private NewArrays() {}

    @Handles(Trap.NEW_ARRAY)
    static Object ofPrimitives(int length, int code) {
        return Heap.newArray(Types.primitiveArray(code), length);
    }

    @Handles(Trap.NEW_REFERENCE_ARRAY)
    static Object ofReferences(int length, int key) {
        return Heap.newArray(Hubs.withKey(key), length);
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
