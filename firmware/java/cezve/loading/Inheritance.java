package cezve.loading;

import cezve.machine.Magic;
import cezve.memory.Metaspace;
import cezve.metadata.Access;
import cezve.metadata.Klass;
import cezve.metadata.Method;
import cezve.metadata.Since;

/** What a class outside the JDK may extend, implement and override (JVMS 5.3.5). */
final class Inheritance {
    private Inheritance() {}

    static void checkPermitted(Klass type, Klass supertype) {
        int permitted = supertype.attribute(Magic.utf8("PermittedSubclasses"), Since.SEALED_TYPES);
        if (permitted == 0) {
            return;
        }
        boolean isNear = (type.flags & Access.PUBLIC) == 0 ? Accessibility.sharePackage(type, supertype)
                : supertype.module == null && UserClasses.shareNamespace(type, supertype);
        if (!isNear || type.isHidden || !supertype.lists(permitted, type.name)) {
            throw new IncompatibleClassChangeError("class " + type.javaName() + " cannot inherit from sealed type "
                    + supertype.javaName());
        }
    }

    static void checkOverriding(Klass type) {
        for (Klass ancestor = type.parent; ancestor != null; ancestor = ancestor.parent) {
            if (Definition.of(ancestor).finalMethods == null) {
                listFinalMethods(ancestor);
            }
            for (int index : Definition.of(ancestor).finalMethods) {
                if (type.methodBefore(type.methodCount(), ancestor.file.methodFingerprints[index]) >= 0) {
                    checkOverriding(type, ancestor.method(index));
                }
            }
        }
    }

    private static void checkOverriding(Klass type, Method inherited) {
        Method own = type.declaredMethod(inherited.name, inherited.descriptor);
        if (own != null && !own.has(Access.PRIVATE | Access.STATIC) && (inherited.has(Access.PUBLIC | Access.PROTECTED)
                || Accessibility.sharePackage(type, inherited.owner))) {
            throw new IncompatibleClassChangeError("class " + type.javaName() + " overrides final method "
                    + inherited.describe());
        }
    }

    private static boolean isFinal(Klass type, int method) {
        int flags = type.file.u2(type.file.methodPositions[method]);
        return (flags & (Access.FINAL | Access.PRIVATE | Access.STATIC)) == Access.FINAL;
    }

    private static void listFinalMethods(Klass type) {
        int count = 0;
        for (int index = 0; index < type.methodCount(); index++) {
            count += isFinal(type, index) ? 1 : 0;
        }
        int[] indices = Metaspace.array(type, count);
        for (int index = type.methodCount() - 1; index >= 0; index--) {
            if (isFinal(type, index)) {
                indices[--count] = index;
            }
        }
        Definition.of(type).finalMethods = indices;
    }
}
