package cezve.classes;

import cezve.linking.Constants;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.memory.Bytes;
import cezve.memory.Pool;

/** A field of a loaded class. */
public final class Field extends Metadata {
    public final Klass owner;
    public final int flags;
    public Utf8 name;
    public Utf8 descriptor;
    /** The descriptor's first letter, with {@code L} for arrays too. */
    public final int type;
    /** In the class file. */
    public int address;
    /** An instance field's offset, or a static's pool index once it has one. */
    int place;

    Field(Klass owner, int address) {
        this.owner = owner;
        flags = Bytes.u2(address);
        readNames(address);
        type = descriptor.at(0) == '[' ? 'L' : descriptor.at(0);
    }

    void readNames(int member) {
        address = member;
        name = owner.constants.utf8At(member + 2);
        descriptor = owner.constants.utf8At(member + 4);
    }

    public boolean isStatic() {
        return (flags & Access.STATIC) != 0;
    }

    public int offset() {
        return place;
    }

    /** A static gets its words, and its constant value, when it is first used. */
    public int poolIndex() {
        if (place == 0) {
            ConstantPool constants = owner.constants;
            int attribute = constants.findAttribute(address + 6, Magic.utf8("ConstantValue"));
            int value = attribute == 0 ? 0 : Constants.resolve(constants, Bytes.u2(attribute));
            if (type == 'L') {
                place = Pool.addReference(value == 0 ? null : Magic.loadReference(value));
            } else {
                int words = Descriptors.slots(type);
                int narrowing = Descriptors.narrowing(type);
                int index = Pool.reserve(narrowing == 0 ? words : 2);
                if (narrowing != 0) {
                    Magic.storeInt(Pool.address(index + 1), narrowing);
                }
                Bytes.copy(value, Pool.address(index), value == 0 ? 0 : 4 * words);
                place = index;
            }
        }
        return place;
    }
}
