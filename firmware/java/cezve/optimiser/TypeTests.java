package cezve.optimiser;

import cezve.machine.Bytes;
import cezve.machine.Form;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.memory.Hubs;
import cezve.memory.Pool;
import cezve.metadata.Access;
import cezve.metadata.Klass;

/** Translates casts and {@code instanceof}, and the {@code new} that often makes them needless. */
final class TypeTests {
    private TypeTests() {}

    static boolean isSubtype(int hub, int key) {
        return Magic.<Klass>loadReference(hub + Layout.HUB_CLASS).isSubtypeOf(Hubs.withKey(key));
    }

    static void allocate() {
        int hub = Magic.loadInt(Pool.address(Bytes.u2(Walk.pc + 1)));
        Assumptions.noteUseOfClass();
        Notes.complete();
        Output.produceFrom(Form.NEW, hub, Slots.top);
        Slots.define(Slots.top++, Slots.OF_HUB, hub);
    }

    /** The check learns its class when it first fails, as {@link Repairs} says. */
    static void cast() {
        int operand = Slots.top - 1;
        int hub = Slots.hubOf(operand);
        if (!Slots.isZero(operand) && (hub == 0 || !isSubtype(hub, Bytes.u2(Walk.pc + 1)))) {
            Output.guard(Form.CAST_EXACTLY, 0, Slots.place(operand));
        }
        Notes.complete();
    }

    static void instanceOf() {
        int operand = Slots.top - 1;
        int key = Bytes.u2(Walk.pc + 1);
        int hub = Slots.hubOf(operand);
        Klass type = Hubs.withKey(key);
        int onlyHub = (type.flags & Access.FINAL) != 0 && type.component == null ? Magic.loadInt(Pool.address(key)) : 0;
        int following = Walk.following(Walk.next);
        if (hub != 0 || Slots.isZero(operand)) {
            Notes.complete();
            Slots.setConstant(operand, hub != 0 && isSubtype(hub, key) ? 1 : 0);
        } else if (onlyHub != 0 && (following == Op.IFEQ || following == Op.IFNE)) {
            Branches.testHub(onlyHub);
        } else {
            int object = Slots.place(operand);
            Notes.complete();
            Output.produce(Form.INSTANCE_OF, key, object, operand);
            Slots.define(operand);
        }
    }
}
