package cezve.metadata;

import cezve.machine.Bytes;
import cezve.machine.Frequent;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.machine.NoAllocation;
import cezve.machine.Utf8;

/**
 * A loaded class, interface, array type or primitive type, as its definition describes it. What a higher layer keeps
 * about it is in a record of that layer's own.
 */
public final class Klass extends Metadata {
    public Utf8 name;
    /** Null outside the JDK. */
    public Utf8 module;
    public int flags;
    /** The pool index of its loader, or 0 for those of the JDK and the class path. */
    public int loader;
    /** No name finds it. */
    public boolean isHidden;
    /** It was made for a call site, and its code counts as the firmware's. */
    public boolean isGenerated;
    /** It is the support library's, or has the JDK's ready-made forms of method handles. Stack traces leave it out. */
    public boolean isSupport;
    /** The JDK's, the firmware's or generated: nothing that it does is checked. */
    public boolean isTrusted;
    /** It is an interface with an instance method that has code. */
    public boolean declaresDefaultMethod;

    public Klass parent;
    public Klass[] interfaces;
    /** Every interface that it implements: its parent's first, and each after its own superinterfaces. */
    public Klass[] allInterfaces;

    /** Arrays and primitives have no constants, no file and no members. */
    public ConstantPool constants;
    public FileIndex file;
    public Field[] fields;
    /** Each is made when it is first needed. */
    public Method[] methods;
    /** The newest of its methods that have code in memory. */
    public Method linkedMethods;

    /** An array type's elements take 2 to the power of {@link #elementShift} bytes. */
    public Klass component;
    public int elementShift;
    /** A primitive type's descriptor. */
    public char primitive;

    /** The {@code memory.Arena} that has its records and its code, or null if it is never unloaded. */
    public final Metadata arena;
    /** The {@code memory.Instances}: what the allocator and the collector know of its objects. */
    public Metadata instances;
    /** The {@code loading.Definition}: how far it has been loaded, and what was found out about it since. */
    public final Metadata definition;
    /** The {@code verifier.Verdict}, or null if it has not been verified. */
    public Metadata verdict;
    /** The {@code linking.Linkage}: its initialisation and its subclasses. It is null until it is needed. */
    public Metadata linkage;

    public Klass(Utf8 name, Metadata arena, Metadata definition) {
        this.name = name;
        this.arena = arena;
        this.definition = definition;
    }

    @NoAllocation
    @Frequent
    public static Klass of(Object object) {
        return Magic.loadReference(Magic.hubOf(object) + Layout.HUB_CLASS);
    }

    @NoAllocation
    public boolean isInterface() {
        return (flags & Access.INTERFACE) != 0;
    }

    @NoAllocation
    public boolean isSubtypeOf(Klass other) {
        if (this == other) {
            return true;
        }
        if (other.isInterface()) {
            for (Klass implemented : allInterfaces) {
                if (implemented == other) {
                    return true;
                }
            }
            return false;
        }
        if (component != null && other.component != null) {
            return component.isSubtypeOf(other.component);
        }
        Klass ancestor = parent;
        while (ancestor != null && ancestor != other) {
            ancestor = ancestor.parent;
        }
        return ancestor != null;
    }

    /** Its class file's major one. */
    public int version() {
        return file.u2(file.start + 6);
    }

    /** The position of one of its attributes, or 0. Before a version, that name has no meaning. */
    public int attribute(Utf8 attributeName, int since) {
        return version() < since ? 0 : constants.findAttribute(file.attributes, attributeName);
    }

    /** Whether an attribute of its, which may be 0, lists a class. */
    public boolean lists(int attribute, Utf8 className) {
        for (int row = attribute == 0 ? 0 : file.u2(attribute); row > 0; row--) {
            if (constants.namesClassAt(attribute + 2 * row, className)) {
                return true;
            }
        }
        return false;
    }

    public int methodCount() {
        return methods == null ? 0 : methods.length;
    }

    /** The method with an index in the class file. */
    public Method method(int index) {
        if (methods[index] == null) {
            Metadata.placeNextIn(arena);
            methods[index] = new Method(this, index);
        }
        return methods[index];
    }

    /** Of a method whose name and descriptor are at two addresses. */
    public static int fingerprint(int name, int descriptor) {
        return Utf8.fingerprintAt(name) * 127 + Bytes.u2(descriptor);
    }

    private static int fingerprint(Utf8 name, Utf8 descriptor) {
        return fingerprint(Magic.pointerTo(name), Magic.pointerTo(descriptor));
    }

    /** The index of the last method with a fingerprint that comes before an index, or -1. */
    public int methodBefore(int index, int fingerprint) {
        int[] fingerprints = file.methodFingerprints;
        do {
            index--;
        } while (index >= 0 && fingerprints[index] != fingerprint);
        return index;
    }

    /** Whether it has a method that may be another's namesake. That needs no class file, and errs towards yes. */
    public boolean mayRedeclare(Method method) {
        return methodBefore(methodCount(), fingerprint(method.name, method.descriptor)) >= 0;
    }

    public Method declaredMethod(Utf8 name, Utf8 descriptor) {
        if (file == null) {
            return null;
        }
        int wanted = fingerprint(name, descriptor);
        // Overloads often share a fingerprint, so those that can be compared without fetching the file come first.
        boolean needsFile = false;
        for (int index = methodCount(); (index = methodBefore(index, wanted)) >= 0; ) {
            if (methods[index] == null && file.entries == 0) {
                needsFile = true;
            } else if (method(index).name.is(name) && methods[index].descriptor.is(descriptor)) {
                return methods[index];
            }
        }
        if (!needsFile) {
            return null;
        }
        FileIndex.restore(file);
        return declaredMethod(name, descriptor);
    }

    /** It must have one. */
    public Method firstMethodNamed(Utf8 methodName) {
        int index = 0;
        while (!method(index).name.is(methodName)) {
            index++;
        }
        return methods[index];
    }

    /** With a null descriptor, any field of the name. */
    @NoAllocation
    public Field declaredField(Utf8 name, Utf8 descriptor) {
        if (fields == null) {
            return null;
        }
        int wanted = Utf8.fingerprintAt(Magic.pointerTo(name));
        for (Field field : fields) {
            if (field.fingerprint == wanted && field.name.is(name)
                    && (descriptor == null || field.descriptor.is(descriptor))) {
                return field;
            }
        }
        return null;
    }

    /** As {@code Class.getName} gives it. */
    public String javaName() {
        return name.dottedText();
    }
}
