package cezve.runtime;

import cezve.linking.Dispatch;
import cezve.linking.HotCalls;
import cezve.loading.UserClasses;
import cezve.machine.Bytes;
import cezve.machine.Frequent;
import cezve.machine.Handles;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.machine.OpKind;
import cezve.machine.Opcodes;
import cezve.machine.Trap;
import cezve.memory.Heap;
import cezve.memory.Hubs;
import cezve.memory.Instances;
import cezve.metadata.Frames;
import cezve.metadata.Klass;
import cezve.optimiser.Exits;

/** Prepares what a quick form found missing, so that its next try succeeds, or else throws. */
final class Assists {
    private Assists() {}

    @Handles(Trap.ASSIST)
    @Frequent
    static void assist(int pc) {
        if ((pc & Layout.FUSED_BIT) != 0) {
            Exits.take(pc);
            return;
        }
        int top = Frames.pointer(Magic.frame()) - 2;
        int opcode = Bytes.u1(pc);
        int operand = Bytes.u2(pc + 1);
        if (opcode == Op.NEW_QUICK) {
            Heap.makeRoom(Instances.of(Hubs.withKey(operand)).size);
        } else if (Opcodes.kind(opcode) == OpKind.CALL) {
            assistCall(pc, top);
        } else if (opcode == Op.AASTORE) {
            assistStore(classAt(top), classAt(top - 2));
        } else {
            assistTypeTest(classAt(top), operand, opcode == Op.CHECKCAST_QUICK);
        }
        Frames.returnTo(Frames.pointer(Magic.frame()), pc);
    }

    private static void assistStore(Klass element, Klass array) {
        if (!Hubs.answerSubtype(element, Hubs.keyOf(array.component))) {
            throw new ArrayStoreException(element.javaName());
        }
    }

    private static void assistTypeTest(Klass type, int key, boolean isCast) {
        if (!Hubs.answerSubtype(type, key) && isCast) {
            throw failedCast(type, Hubs.withKey(key));
        }
    }

    private static void assistCall(int pc, int top) {
        int opcode = Bytes.u1(pc);
        int operand = Bytes.u2(pc + 1);
        if (opcode == Op.INVOKEINTERFACE_QUICK) {
            Klass receiver = classAt(top + 1 - Bytes.u1(pc + 3));
            if (HotCalls.takeCount(pc)) {
                HotCalls.optimiseInterface(pc, receiver);
            } else {
                Dispatch.fillAnswer(receiver, operand);
            }
            return;
        }
        Klass receiver = classAt(top + 1 - (operand >> Layout.VTABLE_INDEX_BITS));
        int index = operand & ((1 << Layout.VTABLE_INDEX_BITS) - 1);
        if (!HotCalls.goesByVtable(opcode)) {
            Dispatch.fillAnswer(receiver, index);
        } else if (HotCalls.vtableEntry(Hubs.of(receiver), operand) != 0 && HotCalls.takeCount(pc)) {
            HotCalls.optimiseVirtual(pc, receiver);
        } else {
            Dispatch.fillVtable(receiver, index);
        }
    }

    private static Klass classAt(int slot) {
        return Klass.of(Frames.reference(slot));
    }

    /** HotSpot's wording, since programs print it. */
    private static ClassCastException failedCast(Klass from, Klass to) {
        String first = from.javaName();
        String second = to.javaName();
        String where = home(from).equals(home(to))
                ? first + " and " + second + " are in " + home(from)
                : first + " is in " + home(from) + "; " + second + " is in " + home(to);
        return new ClassCastException("class " + first + " cannot be cast to class " + second + " (" + where + ")");
    }

    private static String home(Klass type) {
        Object loader = UserClasses.loaderOf(type);
        return loader == null ? "module " + type.module.text() + " of loader 'bootstrap'"
                : "unnamed module of loader " + ((shadow.java.lang.ClassLoader) loader).nameAndId;
    }
}
