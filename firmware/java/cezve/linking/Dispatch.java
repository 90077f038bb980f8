package cezve.linking;

import cezve.classes.Access;
import cezve.classes.Hubs;
import cezve.classes.Klass;
import cezve.classes.Method;
import cezve.classes.UserClasses;
import cezve.classes.Utf8;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.memory.Pool;

/**
 * Vtable indices, and the selection of the method that a call runs (JVMS 5.4.6).
 *
 * <p>A class's vtable is its parent's, an entry for each of its own methods, and an entry for each method of
 * the interfaces that it adds. Overriding plays no part in that: an entry is selected when it is first called.
 */
public final class Dispatch {
    private Dispatch() {}

    private static int inheritedLength(Klass type) {
        return type.parent == null ? 0 : type.parent.vtableLength;
    }

    private static int firstAddedInterface(Klass type) {
        return type.parent == null ? 0 : type.parent.allInterfaces.length;
    }

    /** Where the entries of an interface that the class adds start. With null, where they all end. */
    private static int startOf(Klass type, Klass added) {
        int start = inheritedLength(type) + type.methodCount();
        for (int index = firstAddedInterface(type); index < type.allInterfaces.length; index++) {
            if (type.allInterfaces[index] == added) {
                break;
            }
            start += type.allInterfaces[index].methodCount();
        }
        return start;
    }

    public static int vtableLength(Klass type) {
        return startOf(type, null);
    }

    /** The index of a method that was resolved in a class. */
    static int vtableIndex(Klass type, Method method) {
        if (!method.owner.isInterface()) {
            return inheritedLength(method.owner) + method.index;
        }
        while (type.parent.isSubtypeOf(method.owner)) {
            type = type.parent;
        }
        return startOf(type, method.owner) + method.index;
    }

    static Method methodAt(Klass type, int vtableIndex) {
        while (vtableIndex < inheritedLength(type)) {
            type = type.parent;
        }
        int index = vtableIndex - inheritedLength(type);
        Klass owner = type;
        for (int next = firstAddedInterface(type); index >= owner.methodCount(); next++) {
            index -= owner.methodCount();
            owner = type.allInterfaces[next];
        }
        return owner.method(index);
    }

    public static void fillVtable(Klass receiver, int index) {
        int entry = Linker.entryOf(select(receiver, methodAt(receiver, index)));
        Magic.storeInt(receiver.hub + Layout.HUB_VTABLE + 4 * index, entry);
    }

    public static void fillAnswer(Klass receiver, int key) {
        Selector selector = Magic.loadReference(Pool.address(key));
        if (!receiver.isSubtypeOf(selector.named)) {
            throw new IncompatibleClassChangeError("Class " + receiver.javaName()
                    + " does not implement the requested interface " + selector.named.javaName());
        }
        Method selected = select(receiver, selector.method);
        if (selector.named.isInterface() && !selected.has(Access.PUBLIC | Access.PRIVATE)) {
            throw new IllegalAccessError(selected.describe() + " implements an interface, but is not public");
        }
        Hubs.answerCall(receiver, key, Linker.entryOf(selected));
    }

    public static Method select(Klass receiver, Method resolved) {
        if (resolved.has(Access.PRIVATE)) {
            return resolved;
        }
        for (Klass type = receiver; type != null; type = type.parent) {
            Method candidate = type.declaredMethod(resolved.name, resolved.descriptor);
            if (candidate != null && overrides(candidate, resolved)) {
                return constrained(candidate, resolved);
            }
        }
        Method inherited = findInInterfaces(receiver, resolved.name, resolved.descriptor, true);
        return inherited != null ? constrained(inherited, resolved) : resolved;
    }

    /** JVMS 5.4.2, for a class's own methods. Those that it inherits are constrained when they are selected. */
    public static void constrainOverriding(Klass type) {
        if (type.loader != 0) {
            for (Klass ancestor = type.parent; ancestor != null; ancestor = ancestor.parent) {
                constrainOverriding(type, ancestor);
            }
            for (Klass implemented : type.allInterfaces) {
                constrainOverriding(type, implemented);
            }
        }
    }

    private static void constrainOverriding(Klass type, Klass supertype) {
        boolean isForeign = !supertype.isTrusted && !UserClasses.shareNamespace(type, supertype);
        for (int index = 0; isForeign && index < type.methodCount(); index++) {
            Method own = type.method(index);
            Method inherited = own.name.at(0) == '<' ? null : supertype.declaredMethod(own.name, own.descriptor);
            if (inherited != null && !inherited.has(Access.STATIC) && overrides(own, inherited)) {
                constrained(own, inherited);
            }
        }
    }

    private static Method constrained(Method selected, Method resolved) {
        UserClasses.constrain(selected.owner, resolved.owner, resolved.name, resolved.descriptor);
        return selected;
    }

    /** JVMS 5.4.5. */
    private static boolean overrides(Method candidate, Method inherited) {
        if (candidate.has(Access.PRIVATE | Access.STATIC) || inherited.has(Access.PRIVATE)) {
            return false;
        }
        if (inherited.has(Access.PUBLIC | Access.PROTECTED)
                || Accessibility.sharePackage(candidate.owner, inherited.owner)) {
            return true;
        }
        for (Klass type = candidate.owner.parent; type != null && type != inherited.owner; type = type.parent) {
            Method between = type.declaredMethod(inherited.name, inherited.descriptor);
            if (between != null && overrides(between, inherited) && overrides(candidate, between)) {
                return true;
            }
        }
        return false;
    }

    /**
     * A maximally specific method of a type's interfaces, a default one if there is any, or null.
     *
     * @param toRun whether two default methods are an error
     */
    static Method findInInterfaces(Klass type, Utf8 name, Utf8 descriptor, boolean toRun) {
        Method chosen = null;
        for (Klass owner : type.allInterfaces) {
            Method method = inheritable(owner, name, descriptor);
            if (method == null || isRedeclared(type, method)) {
                continue;
            }
            if (chosen == null || chosen.has(Access.ABSTRACT)) {
                chosen = method;
            } else if (toRun && !method.has(Access.ABSTRACT)) {
                throw new IncompatibleClassChangeError(
                        "Conflicting default methods: " + chosen.describe() + " and " + method.describe());
            }
        }
        return chosen;
    }

    private static Method inheritable(Klass owner, Utf8 name, Utf8 descriptor) {
        Method method = owner.declaredMethod(name, descriptor);
        return method == null || method.has(Access.PRIVATE | Access.STATIC) ? null : method;
    }

    private static boolean isRedeclared(Klass type, Method method) {
        for (Klass other : type.allInterfaces) {
            if (other != method.owner && other.isSubtypeOf(method.owner)
                    && inheritable(other, method.name, method.descriptor) != null) {
                return true;
            }
        }
        return false;
    }
}
