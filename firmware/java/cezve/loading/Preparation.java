package cezve.loading;

import cezve.machine.Bytes;
import cezve.machine.Hook;
import cezve.machine.Layout;
import cezve.machine.Limits;
import cezve.machine.Magic;
import cezve.memory.Arena;
import cezve.memory.ClassUses;
import cezve.memory.Instances;
import cezve.memory.Metaspace;
import cezve.metadata.Access;
import cezve.metadata.Descriptors;
import cezve.metadata.Field;
import cezve.metadata.Klass;

/** Loads a parsed class's supertypes, and lays it out. */
final class Preparation {
    /** The quick forms hold a field's offset in 16 bits. */
    private static final int MAX_INSTANCE_BYTES = 1 << 16;

    private Preparation() {}

    static void prepare(Klass type) {
        if (!type.isTrusted && type.name.startsWith(Magic.utf8("java/"))) {
            throw new SecurityException("Prohibited package name for " + type.javaName());
        }
        loadSupertypes(type);
        collectInterfaces(type);
        if (!type.isTrusted) {
            Inheritance.checkOverriding(type);
        }
        Instances.describeClass(type, placeFields(type), Vtables.lengthOf(type));
        admit(type);
        Loader.classCount++;
        if (type.arena != null) {
            ((Arena) type.arena).classCount++;
        }
        Definition.of(type).state = Definition.LOADED;
    }

    /** Lets the linker undo what it has assumed of the classes that were loaded so far. */
    @Hook
    private static native void admit(Klass type);

    static void requireDepth(Klass type, int depth) {
        if (depth > Limits.HIERARCHY_DEPTH) {
            throw new LinkageError(type.javaName() + " is in a chain of more than " + Limits.HIERARCHY_DEPTH
                    + " supertypes");
        }
    }

    private static void inherit(Klass type, Klass supertype) {
        Definition definition = Definition.of(type);
        int inherited = Definition.of(supertype).depth;
        definition.depth = inherited < definition.depth ? definition.depth : inherited + 1;
        if (!type.isTrusted) {
            requireDepth(type, definition.depth);
            Inheritance.checkPermitted(type, supertype);
        }
    }

    private static void loadSupertypes(Klass type) {
        int parentIndex = type.file.u2(type.file.hierarchy);
        if (parentIndex != 0 || !type.name.is(Magic.utf8("java/lang/Object"))) {
            type.parent = Resolver.resolveClass(type.constants, parentIndex);
            if ((type.parent.flags & (Access.INTERFACE | Access.FINAL)) != 0) {
                throw new IncompatibleClassChangeError("class " + type.javaName() + " cannot inherit from "
                        + (type.parent.isInterface() ? "interface " : "final class ") + type.parent.javaName());
            }
            inherit(type, type.parent);
        }
        type.interfaces = Metaspace.array(type, type.file.u2(type.file.hierarchy + 2));
        for (int index = 0; index < type.interfaces.length; index++) {
            Klass implemented =
                    Resolver.resolveClass(type.constants, type.file.u2(type.file.hierarchy + 4 + 2 * index));
            if (!implemented.isInterface()) {
                throw new IncompatibleClassChangeError("class " + type.javaName() + " cannot implement "
                        + implemented.javaName() + ", because it is not an interface");
            }
            inherit(type, implemented);
            type.interfaces[index] = implemented;
        }
    }

    private static void collectInterfaces(Klass type) {
        Klass[] inherited = type.parent == null ? type.interfaces : type.parent.allInterfaces;
        int most = inherited.length;
        for (Klass direct : type.interfaces) {
            most += 1 + direct.allInterfaces.length;
        }
        if (most == inherited.length) {
            type.allInterfaces = inherited;
            return;
        }
        Klass[] all = Metaspace.copyOf(type, inherited, most);
        int count = inherited.length;
        for (Klass direct : type.interfaces) {
            count = addNew(all, addNew(all, count, direct.allInterfaces), direct);
        }
        type.allInterfaces = Metaspace.copyOf(type, all, count);
    }

    /** Appends the candidates that are not among the first {@code count}, and returns the new count. */
    private static int addNew(Klass[] all, int count, Klass[] candidates) {
        for (Klass candidate : candidates) {
            count = addNew(all, count, candidate);
        }
        return count;
    }

    /** Appends a candidate unless it is among the first {@code count}, and returns the new count. */
    private static int addNew(Klass[] all, int count, Klass candidate) {
        int index = 0;
        while (index < count && all[index] != candidate) {
            index++;
        }
        all[index] = candidate;
        return index == count ? count + 1 : count;
    }

    /** Returns an instance's size. The widest come first, so that all are aligned. A long is aligned to a word. */
    private static int placeFields(Klass type) {
        int offset = type.parent == null ? Layout.OBJECT_FIELDS : Instances.of(type.parent).size;
        if (type.name.is(Magic.utf8("java/lang/Class"))) {
            offset = ClassUses.MIRRORED_OFFSET + 4;
        }
        for (int shift = 3; shift >= 0; shift--) {
            for (Field field : type.fields) {
                if ((field.flags & Access.STATIC) == 0 && Descriptors.sizeShift(field.type) == shift) {
                    field.place = offset;
                    offset += 1 << shift;
                }
            }
        }
        if (offset > MAX_INSTANCE_BYTES) {
            throw new LinkageError("the fields of " + type.javaName() + " take more than " + MAX_INSTANCE_BYTES
                    + " bytes");
        }
        return Bytes.roundUp(offset, 4);
    }
}
