package cezve.loading;

import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.memory.ClassUses;
import cezve.memory.Heap;
import cezve.memory.Pool;
import cezve.memory.Raw;
import cezve.metadata.Access;
import cezve.metadata.ConstantPool;
import cezve.metadata.Klass;

/** The {@code Class} objects that stand for types in Java. */
public final class Mirrors {
    private Mirrors() {}

    /** The pool index of a type's mirror. */
    public static int cellOf(Klass type) {
        Definition definition = Definition.of(type);
        if (definition.mirror == 0) {
            shadow.java.lang.Class mirror = (shadow.java.lang.Class) Heap.newInstance(Types.classType);
            Raw.putInt(mirror, ClassUses.MIRRORED_OFFSET, Magic.pointerTo(type));
            mirror.primitive = type.primitive != 0;
            mirror.classLoader = UserClasses.loaderOf(type);
            mirror.modifiers = (char) modifiers(type);
            mirror.componentType = type.component == null ? null : of(type.component);
            definition.mirror = Pool.addReference(type, mirror);
        }
        return definition.mirror;
    }

    public static Class<?> of(Klass type) {
        int cell = ((Definition) type.definition).mirror;
        return Magic.loadReference(Layout.POOL + 4 * (cell != 0 ? cell : cellOf(type)));
    }

    public static Klass typeOf(Class<?> mirror) {
        if (mirror == null) {
            throw new NullPointerException();
        }
        return Magic.at(Raw.getInt(mirror, ClassUses.MIRRORED_OFFSET));
    }

    /** The position of a nested class's own row in its InnerClasses attribute, or 0. */
    public static int nesting(Klass type) {
        ConstantPool constants = type.constants;
        int table = constants == null ? 0 : constants.findAttribute(type.file.attributes, Magic.utf8("InnerClasses"));
        for (int row = 0; table != 0 && row < type.file.u2(table); row++) {
            if (constants.namesClassAt(table + 2 + 8 * row, type.name)) {
                return table + 2 + 8 * row;
            }
        }
        return 0;
    }

    private static int modifiers(Klass type) {
        if (type.component != null) {
            int visibility = Access.PUBLIC | Access.PRIVATE | Access.PROTECTED;
            return (modifiers(type.component) & visibility) | Access.FINAL | Access.ABSTRACT;
        }
        int row = nesting(type);
        return (row != 0 ? type.file.u2(row + 6) : type.flags) & ~Access.SUPER;
    }
}
