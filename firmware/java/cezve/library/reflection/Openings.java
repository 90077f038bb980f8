package cezve.library.reflection;

import cezve.library.loading.Modules;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Set;

/**
 * What {@code --add-opens} gives of a package of the JDK's. The chip has no memory protection, so the members through
 * which a program could reach raw memory or the firmware stay closed.
 */
public final class Openings {
    /** All of these packages' classes hold addresses, offsets or unchecked calls. */
    private static final Set<String> RAW_PACKAGES =
            Set.of("java.lang.foreign", "java.lang.invoke", "java.lang.ref", "java.lang.reflect", "java.nio");
    /** Their fields bound accesses that other classes make without a check. */
    private static final Set<String> BOUNDING_CLASSES = Set.of("java.lang.AbstractStringBuilder");
    /** Fields that libraries often want, and that do no harm although their classes could. */
    private static final Set<String> HARMLESS_FIELDS = Set.of(
            "java.lang.String.value", "java.lang.String.coder", "java.lang.String.hash", "java.lang.String.hashIsZero",
            "java.lang.Throwable.detailMessage", "java.lang.Throwable.cause", "java.lang.Throwable.stackTrace",
            "java.lang.Throwable.suppressedExceptions", "java.lang.Thread.threadLocals",
            "java.lang.Thread.inheritableThreadLocals", "java.lang.Float.value", "java.lang.Double.value",
            "java.util.Random.seed", "java.util.Properties.defaults", "java.util.concurrent.atomic.AtomicInteger.value",
            "java.util.concurrent.atomic.AtomicLong.value");

    private Openings() {}

    /** Whether a package stays closed altogether. */
    public static boolean isRaw(String packageName) {
        return !(packageName.startsWith("java.") || packageName.startsWith("javax."))
                || RAW_PACKAGES.contains(packageName);
    }

    /** Whether a member is one that an opened package keeps closed. A subclass could use a protected one anyway. */
    static boolean withholds(Member member) {
        Class<?> owner = member.getDeclaringClass();
        if (isRaw(owner.getPackageName())) {
            return true;
        }
        if ((member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                && Modifier.isPublic(owner.getModifiers())) {
            return false;
        }
        if (member instanceof Field field) {
            return !HARMLESS_FIELDS.contains(owner.getName() + "." + field.getName())
                    && (isRaw(field.getType().getPackageName()) || BOUNDING_CLASSES.contains(owner.getName())
                    || reaches(owner, "jdk/internal/misc/Unsafe", "jdk/internal/misc/ScopedMemoryAccess"));
        }
        // A method may pass any arguments on, and the helpers of java.lang trust each other's.
        return owner.getPackageName().equals("java.lang")
                || reaches(owner, "jdk/internal/", "sun/", "java/lang/reflect/");
    }

    /** Whether a class has a native method, or names a class that starts with one of some texts. */
    private static boolean reaches(Class<?> type, String... starts) {
        ClassFile file = ClassFile.of(type);
        for (int method : file.methods) {
            if (Modifier.isNative(file.u2(method))) {
                return true;
            }
        }
        for (String named : file.namedClasses()) {
            for (String start : starts) {
                if (named.startsWith(start)) {
                    return true;
                }
            }
        }
        return false;
    }

    static String refusal(Member member) {
        return "Unable to make " + member + " accessible: Cezve keeps it closed in spite of --add-opens, since it could"
                + " reach raw memory";
    }

    /** For the lookups that {@code privateLookupIn} has given for an opened package. */
    public static void requireOpen(Member member) throws IllegalAccessException {
        Class<?> owner = member.getDeclaringClass();
        if (Modules.isOpened(owner) && !isRaw(owner.getPackageName()) && withholds(member)) {
            throw new IllegalAccessException(refusal(member));
        }
    }
}
