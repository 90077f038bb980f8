package cezve.classes;

import cezve.linking.Dispatch;
import cezve.linking.Resolver;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.memory.Bytes;
import cezve.memory.Metaspace;

/** Loads a parsed class's supertypes, and lays it out. */
final class Preparation {
    /** The quick forms hold a field's offset in 16 bits. */
    private static final int MAX_INSTANCE_BYTES = 1 << 16;

    private Preparation() {}

    static void prepare(Klass type) {
        loadSupertypes(type);
        collectInterfaces(type);
        placeFields(type);
        type.vtableLength = Dispatch.vtableLength(type);
        type.state = Klass.LOADED;
    }

    private static void loadSupertypes(Klass type) {
        int parentIndex = Bytes.u2(type.hierarchy);
        if (parentIndex != 0 || !type.name.is(Magic.utf8("java/lang/Object"))) {
            type.parent = Resolver.resolveClass(type.constants, parentIndex);
            if ((type.parent.flags & (Access.INTERFACE | Access.FINAL)) != 0) {
                throw new IncompatibleClassChangeError("class " + type.javaName() + " cannot inherit from "
                        + (type.parent.isInterface() ? "interface " : "final class ") + type.parent.javaName());
            }
        }
        type.interfaces = Metaspace.array(Bytes.u2(type.hierarchy + 2));
        for (int index = 0; index < type.interfaces.length; index++) {
            Klass implemented = Resolver.resolveClass(type.constants, Bytes.u2(type.hierarchy + 4 + 2 * index));
            if (!implemented.isInterface()) {
                throw new IncompatibleClassChangeError("class " + type.javaName() + " cannot implement "
                        + implemented.javaName() + ", because it is not an interface");
            }
            type.interfaces[index] = implemented;
        }
    }

    static void collectInterfaces(Klass type) {
        Klass[] inherited = type.parent == null ? type.interfaces : type.parent.allInterfaces;
        int most = inherited.length;
        for (Klass direct : type.interfaces) {
            most += 1 + direct.allInterfaces.length;
        }
        if (most == inherited.length) {
            type.allInterfaces = inherited;
            return;
        }
        Klass[] all = Metaspace.array(most);
        int count = addNew(all, 0, inherited);
        for (Klass direct : type.interfaces) {
            count = addNew(all, count, direct.allInterfaces);
        }
        count = addNew(all, count, type.interfaces);
        type.allInterfaces = Metaspace.array(count);
        addNew(type.allInterfaces, 0, all);
    }

    /** Appends those that are not among the first {@code count}, and returns the new count. */
    private static int addNew(Klass[] all, int count, Klass[] candidates) {
        for (Klass candidate : candidates) {
            int index = 0;
            while (index < count && all[index] != candidate) {
                index++;
            }
            if (index == count && candidate != null) {
                all[count++] = candidate;
            }
        }
        return count;
    }

    /** Widest first, so that every field is aligned. A long needs only a word's alignment. */
    private static void placeFields(Klass type) {
        int offset = type.parent == null ? Layout.OBJECT_FIELDS : type.parent.instanceSize;
        if (type.name.is(Magic.utf8("java/lang/Class"))) {
            offset = Mirrors.CLASS_OFFSET + 4;
        }
        int references = 0;
        for (int shift = 3; shift >= 0; shift--) {
            for (Field field : type.fields) {
                if ((field.flags & Access.STATIC) == 0 && Descriptors.sizeShift(field.type) == shift) {
                    field.place = offset;
                    offset += 1 << shift;
                    references += field.type == 'L' ? 1 : 0;
                }
            }
        }
        if (offset > MAX_INSTANCE_BYTES) {
            throw new LinkageError("the fields of " + type.javaName() + " take more than " + MAX_INSTANCE_BYTES
                    + " bytes");
        }
        type.instanceSize = offset + 3 & -4;
        int count = type.parent == null ? 0 : type.parent.referenceOffsets.length;
        type.referenceOffsets = Metaspace.array(count + references);
        for (int index = 0; index < count; index++) {
            type.referenceOffsets[index] = type.parent.referenceOffsets[index];
        }
        for (Field field : type.fields) {
            if (field.type == 'L' && !field.isStatic()) {
                type.referenceOffsets[count++] = field.place;
            }
        }
    }
}
