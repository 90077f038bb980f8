package cezve.memory;

import cezve.machine.Frequent;
import cezve.machine.Metadata;
import cezve.machine.NoAllocation;
import cezve.metadata.Field;
import cezve.metadata.Klass;

/** What the allocator and the collector know of a type's objects. */
public final class Instances extends Metadata {
    /** In bytes, or 0 for arrays. */
    public final int size;
    public final int vtableLength;
    /** Null for arrays. A Reference's leaves the referent out. */
    int[] referenceOffsets;
    /** How an object holds on to its referent, as {@link WeakReferences} has it. */
    int strength;
    /** The classes that an object keeps loaded, as {@link ClassUses} has it. */
    int classUses;
    /** It is 0 until there is an object. */
    int hub;
    /** The pool index by which code names the type, or 0 until some does. */
    int key;
    /** Its hub has answers on classes that can be unloaded, and {@link Hubs} has it in a list. */
    boolean wasAsked;
    Instances nextAsked;

    private Instances(int size, int vtableLength) {
        this.size = size;
        this.vtableLength = vtableLength;
    }

    @NoAllocation
    @Frequent
    public static Instances of(Klass type) {
        return (Instances) type.instances;
    }

    public static void describeArray(Klass type) {
        Metadata.placeNextIn(type.arena);
        type.instances = new Instances(0, of(type.parent).vtableLength);
        of(type).classUses = ClassUses.bitsFor(type);
    }

    /** For a class whose fields have been placed. */
    public static void describeClass(Klass type, int size, int vtableLength) {
        Metadata.placeNextIn(type.arena);
        Instances own = new Instances(size, vtableLength);
        type.instances = own;
        own.strength = type.parent == null ? WeakReferences.STRONG : of(type.parent).strength;
        own.classUses = ClassUses.bitsFor(type);
        if (type.module != null) {
            WeakReferences.notice(type);
            NativeMemory.notice(type);
        }
        own.listReferences(type);
    }

    private void listReferences(Klass type) {
        int[] inherited = type.parent == null ? Metaspace.array(0) : of(type.parent).referenceOffsets;
        int next = inherited.length;
        int count = next;
        for (Field field : type.fields) {
            count += field.type == 'L' && isStrong(field) ? 1 : 0;
        }
        referenceOffsets = count == next ? inherited : Metaspace.copyOf(type, inherited, count);
        for (int index = 0; next < count; index++) {
            Field field = type.fields[index];
            if (field.type == 'L' && isStrong(field)) {
                referenceOffsets[next++] = field.place;
            }
        }
    }

    private boolean isStrong(Field field) {
        return !field.isStatic() && (strength == WeakReferences.STRONG || field.place != WeakReferences.referent);
    }
}
