package cezve.linking;

import cezve.machine.Bytes;
import cezve.machine.Hook;
import cezve.machine.Magic;
import cezve.memory.Pool;
import cezve.metadata.Access;
import cezve.metadata.ConstantPool;
import cezve.metadata.Descriptors;
import cezve.metadata.Field;
import cezve.metadata.Klass;

/** Places static fields in the pool. */
public final class Statics {
    private static final int STATIC_FINAL = Access.STATIC | Access.FINAL;

    private Statics() {}

    /** A static gets its words, and its constant value, when it is first used. */
    public static int poolIndexOf(Field field) {
        if (field.place == 0) {
            ConstantPool constants = field.owner.constants;
            int attribute = constants.findAttribute(field.position + 6, Magic.utf8("ConstantValue"));
            int value = attribute == 0 ? 0 : Constants.resolve(constants, constants.file.u2(attribute));
            field.place = field.type == 'L'
                    ? Pool.addReference(field.owner, value == 0 ? null : Magic.loadReference(value))
                    : addPrimitive(field.owner, field.type, value);
            noteIfConstant(field);
        }
        return field.place;
    }

    /** A final field's value is final once its class is initialised. */
    private static void noteIfConstant(Field field) {
        if (field.place != 0 && (field.flags & STATIC_FINAL) == STATIC_FINAL) {
            Pool.setConstant(field.place, Linkage.of(field.owner).state == Linkage.INITIALISED && !field.changes);
        }
    }

    static void noteConstants(Klass type) {
        for (Field field : type.fields) {
            noteIfConstant(field);
        }
    }

    /** An old class file may store to its static final fields in any method, and the support library to the JDK's. */
    public static void allowChanges(Field field) {
        field.changes = true;
        if (field.place != 0 && Pool.isConstant(field.place)) {
            Pool.setConstant(field.place, false);
            withdrawConstants();
        }
    }

    /** Has the optimiser discard all code, since it may have the value of a field that is no constant after all. */
    @Hook
    private static native void withdrawConstants();

    /** The value is at an address, unless that is 0. A narrow field's second word tells the hardware its width. */
    private static int addPrimitive(Klass owner, int type, int value) {
        int words = Descriptors.slots(type);
        int narrowing = Descriptors.narrowing(type);
        int index = Pool.reserve(owner, narrowing == 0 ? words : 2);
        if (narrowing != 0) {
            Magic.storeInt(Pool.address(index + 1), narrowing);
        }
        Bytes.copy(value, Pool.address(index), value == 0 ? 0 : 4 * words);
        return index;
    }
}
