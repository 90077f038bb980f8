package cezve.loading;

import cezve.board.Phases;
import cezve.library.loading.Modules;
import cezve.machine.CriticalSection;
import cezve.machine.Magic;
import cezve.machine.Phase;
import cezve.machine.Utf8;
import cezve.memory.Pool;
import cezve.metadata.Access;
import cezve.metadata.Field;
import cezve.metadata.Frames;
import cezve.metadata.Klass;
import cezve.metadata.Since;

/** Access control (JVMS 5.4.4). The JDK, the firmware and generated classes are exempt. */
public final class Accessibility {
    private Accessibility() {}

    /** Whether two classes are in one run-time package. */
    public static boolean sharePackage(Klass first, Klass second) {
        return (first.module == null) == (second.module == null) && first.name.sharesPackageWith(second.name)
                && UserClasses.shareNamespace(first, second);
    }

    static void checkClass(Klass user, Klass type) {
        while (type.component != null) {
            type = type.component;
        }
        if (user.isTrusted || type.primitive != 0) {
            return;
        }
        boolean isPublic = (type.flags & Access.PUBLIC) != 0;
        if (isPublic ? type.module != null && !isExported(type, user) : !sharePackage(user, type)) {
            throw new IllegalAccessError("class " + user.javaName() + " cannot access class " + type.javaName()
                    + (isPublic ? ", because module " + type.module.text() + " does not export its package" : ""));
        }
    }

    private static boolean isExported(Klass type, Klass user) {
        if (type.name.startsWith(Magic.utf8("java/")) || type.name.startsWith(Magic.utf8("javax/"))) {
            return true;
        }
        int phase = Phases.enter(Phase.LOAD);
        CriticalSection.enter();
        try {
            return Modules.exports(Mirrors.of(type), user.loader == 0 ? null : UserClasses.loaderOf(user),
                    user.javaName());
        } finally {
            CriticalSection.leave();
            Phases.enter(phase);
        }
    }

    /** Whether a class may use a member with some flags, which it names in one class and which another declares. */
    static boolean allows(Klass user, Klass named, Klass owner, int flags) {
        if (user.isTrusted || (flags & Access.PUBLIC) != 0 || user == owner) {
            return true;
        }
        if ((flags & Access.PRIVATE) != 0) {
            return nestHost(user) == nestHost(owner);
        }
        return ((flags & Access.PROTECTED) != 0 && user.isSubtypeOf(owner)
                && ((flags & Access.STATIC) != 0 || user.isSubtypeOf(named) || named.isSubtypeOf(user)))
                || sharePackage(user, owner);
    }

    static IllegalAccessError refusal(Klass user, int flags, String member) {
        String visibility = (flags & Access.PRIVATE) != 0 ? "private "
                : (flags & Access.PROTECTED) != 0 ? "protected " : "";
        return new IllegalAccessError("class " + user.javaName() + " tried to access " + visibility + member);
    }

    /** A class that its claimed host does not confirm is its own. */
    public static Klass nestHost(Klass type) {
        Definition definition = Definition.of(type);
        if (definition.nestHost == null) {
            int claim = type.isHidden ? 0 : type.attribute(Magic.utf8("NestHost"), Since.NESTS);
            Klass host = type;
            try {
                host = claim == 0 ? type : Resolver.resolveClass(type.constants, type.file.u2(claim));
            } catch (LinkageError missing) {
                // The access that needed it fails instead.
            }
            boolean isConfirmed = host != type && host.constants != null && sharePackage(type, host)
                    && host.lists(host.attribute(Magic.utf8("NestMembers"), Since.NESTS), type.name);
            definition.nestHost = isConfirmed ? host : type;
        }
        return definition.nestHost;
    }

    /** For a hidden class that has just been defined. */
    public static void joinNest(Klass hidden, Klass member) {
        Klass host = nestHost(member);
        // No namespace has a host that is hidden too.
        Pool.addReference(hidden, Mirrors.of(host));
        Definition.of(hidden).nestHost = host;
    }

    /** Only its own class may set a final field, and in newer class files only in an initialiser. */
    public static void checkStore(Klass user, int pc, Field field) {
        if (user.isTrusted || (field.flags & Access.FINAL) == 0) {
            return;
        }
        Utf8 initialiser = field.isStatic() ? Magic.utf8("<clinit>") : Magic.utf8("<init>");
        if (field.owner != user
                || (user.version() >= Since.MODULES && !Frames.methodAt(user, pc).name.is(initialiser))) {
            throw new IllegalAccessError("Update to final field " + field.owner.javaName() + "." + field.name.text()
                    + " attempted outside its initializer");
        }
    }
}
