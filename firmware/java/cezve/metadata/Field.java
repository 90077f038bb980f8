package cezve.metadata;

import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.machine.Utf8;

/** A field of a loaded class. */
public final class Field extends Metadata {
    public final Klass owner;
    public final int flags;
    public final Utf8 name;
    /** Of its name. */
    final int fingerprint;
    public final Utf8 descriptor;
    /** The descriptor's first letter, with {@code L} for arrays too. */
    public final int type;
    /** In the class file. */
    public final int position;
    /** An instance field's offset, or a static's pool index once it has one. */
    public int place;
    /** It is static and final, but a method other than its class's initialiser stores to it. */
    public boolean changes;

    public Field(Klass owner, int position) {
        this.owner = owner;
        this.position = position;
        flags = owner.file.u2(position);
        name = owner.constants.memberTextAt(position + 2);
        fingerprint = Utf8.fingerprintAt(Magic.pointerTo(name));
        descriptor = owner.constants.memberTextAt(position + 4);
        type = Descriptors.typeAt(descriptor, 0);
    }

    public boolean isStatic() {
        return (flags & Access.STATIC) != 0;
    }
}
