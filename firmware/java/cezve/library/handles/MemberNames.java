package cezve.library.handles;

import static java.lang.invoke.MethodHandleInfo.REF_getField;
import static java.lang.invoke.MethodHandleInfo.REF_getStatic;
import static java.lang.invoke.MethodHandleInfo.REF_invokeInterface;
import static java.lang.invoke.MethodHandleInfo.REF_invokeSpecial;
import static java.lang.invoke.MethodHandleInfo.REF_invokeStatic;
import static java.lang.invoke.MethodHandleInfo.REF_invokeVirtual;
import static java.lang.invoke.MethodHandleInfo.REF_putField;

import cezve.library.Vm;
import cezve.library.loading.Modules;
import cezve.library.reflection.ClassFile;
import cezve.library.reflection.Members;
import cezve.library.reflection.Openings;
import cezve.machine.Native;
import cezve.machine.Replace;
import cezve.machine.Supplies;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;
import shadow.java.lang.invoke.MemberName;

/**
 * The natives of {@code java.lang.invoke}, which find members. The JDK checks the access to them, and does all the
 * rest.
 */
@Supplies("java/lang/invoke/MethodHandleNatives")
final class MemberNames {
    /** A MemberName's flags, above its modifiers. */
    private static final int METHOD = 1 << 16;
    private static final int CONSTRUCTOR = 1 << 17;
    private static final int FIELD = 1 << 18;
    private static final int CALLER_SENSITIVE = 1 << 20;
    private static final int TRUSTED_FINAL = 1 << 21;
    private static final int KIND_SHIFT = 24;
    private static final int KIND_MASK = 15;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long CALLEE = UNSAFE.objectFieldOffset(MemberName.class, "method");

    private MemberNames() {}

    static Callee calleeOf(MemberName member) {
        return (Callee) UNSAFE.getReference(member, CALLEE);
    }

    private static MemberName describe(MemberName member, Class<?> holder, Callee callee, int flags, int kind) {
        member.clazz = holder;
        member.flags = callee.flags | flags | (kind << KIND_SHIFT);
        UNSAFE.putReference(member, CALLEE, callee);
        return member;
    }

    private static MemberName describeField(MemberName member, Field field, boolean isSetter) {
        Class<?> owner = field.getDeclaringClass();
        int flags = field.getModifiers();
        boolean isTrusted = ((shadow.java.lang.reflect.Field) (Object) field).trustedFinal;
        int kind = (Modifier.isStatic(flags) ? REF_getStatic : REF_getField)
                + (isSetter ? REF_putField - REF_getField : 0);
        return describe(member, owner, new Callee(owner, Members.indexOf(field), flags),
                FIELD | (isTrusted ? TRUSTED_FINAL : 0), kind);
    }

    /** A method that nothing can override is called directly, however it was asked for. */
    private static MemberName describeMethod(MemberName member, Class<?> named, Callee callee, boolean isSpecial,
            boolean mayBeSensitive) {
        Class<?> owner = callee.owner;
        boolean isFinal = (callee.flags & (Modifier.PRIVATE | Modifier.FINAL)) != 0
                || Modifier.isFinal(owner.getModifiers());
        int kind = Modifier.isStatic(callee.flags) ? REF_invokeStatic
                : isSpecial || isFinal ? REF_invokeSpecial
                : owner.isInterface() && named.isInterface() ? REF_invokeInterface : REF_invokeVirtual;
        // A program can't call any other method of the JDK's that minds its caller, and reading a class's file is slow.
        boolean isSensitive = mayBeSensitive && owner.getClassLoader() == null
                && (callee.flags & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                && Modifier.isPublic(owner.getModifiers()) && isCallerSensitive(callee);
        return describe(member, kind == REF_invokeVirtual && owner.isInterface() ? named : owner, callee,
                METHOD | (isSensitive ? CALLER_SENSITIVE : 0), kind);
    }

    /** The annotation has no elements. Any other index that passes for its own only costs a needless binding. */
    private static boolean isCallerSensitive(Callee callee) {
        ClassFile file = ClassFile.of(callee.owner);
        int start = file.attributeOf(file.methods[callee.index], "RuntimeVisibleAnnotations");
        for (int at = start + 2; start != 0 && at < start + file.s4(start - 4) - 1; at++) {
            if (file.isText(file.u2(at), "Ljdk/internal/reflect/CallerSensitive;")) {
                return true;
            }
        }
        return false;
    }

    private static boolean isPolymorphic(Class<?> owner, int flags) {
        return (owner == MethodHandle.class || owner == VarHandle.class) && Modifier.isNative(flags);
    }

    /** The JDK takes a member without a class for a signature-polymorphic one. */
    @Native
    static void init(MemberName self, Member reflected) throws IllegalAccessException {
        if (Modules.hasOpened() && !((shadow.java.lang.reflect.AccessibleObject) (Object) reflected).override) {
            Openings.requireOpen(reflected);
        }
        Class<?> owner = reflected.getDeclaringClass();
        Callee callee = new Callee(owner, Members.indexOf(reflected), reflected.getModifiers());
        if (reflected instanceof Field field) {
            describeField(self, field, false);
        } else if (!(reflected instanceof Method)) {
            describe(self, owner, callee, CONSTRUCTOR, REF_invokeSpecial);
        } else if (!isPolymorphic(owner, callee.flags)) {
            describeMethod(self, owner, callee, false, true);
        }
    }

    /** The JDK asks with no caller for the members that it needs itself. */
    @Native
    static MemberName resolve(MemberName self, Class<?> caller, int modes, boolean speculates)
            throws IllegalAccessException {
        MemberName member = resolve(self, caller != null, speculates);
        // Only a lookup that has come from another module has private access, but none to its module.
        if (Modules.hasOpened() && member != null && (modes & Lookup.MODULE) == 0 && (modes & Lookup.PACKAGE) != 0) {
            Callee callee = calleeOf(member);
            Openings.requireOpen((member.flags & FIELD) != 0
                    ? Members.findField(callee.owner, member.name, member.getFieldType())
                    : Members.executable(ClassFile.of(callee.owner), callee.index));
        }
        return member;
    }

    private static MemberName resolve(MemberName self, boolean hasCaller, boolean speculates) {
        int kind = (self.flags >> KIND_SHIFT) & KIND_MASK;
        if (self.clazz.isPrimitive()) {
            return null;
        }
        Vm.link(self.clazz);
        if ((self.flags & FIELD) == 0) {
            return resolveMethod(self, kind, hasCaller, speculates);
        }
        Field field = Members.findField(self.clazz, self.name, self.getFieldType());
        if (field == null && !speculates) {
            throw new NoSuchFieldError(self.name);
        }
        return field == null ? null : describeField(self, field, kind >= REF_putField);
    }

    private static MemberName resolveMethod(MemberName self, int kind, boolean hasCaller, boolean speculates) {
        Class<?> named = self.clazz;
        String descriptor = self.getMethodDescriptor();
        Callee callee = new Callee();
        if (named == MethodHandle.class && (self.name.equals("invokeBasic") || self.name.startsWith("linkTo"))) {
            callee.descriptor = descriptor;
            descriptor = "([Ljava/lang/Object;)Ljava/lang/Object;";
        }
        boolean isConstructor = (self.flags & CONSTRUCTOR) != 0;
        if (self.name.contains("/") || self.name.startsWith("<") != isConstructor
                || !Vm.findMethod(named, self.name + "//" + descriptor, callee)
                || (callee.descriptor == null && isPolymorphic(callee.owner, callee.flags))) {
            if (speculates) {
                return null;
            }
            throw new NoSuchMethodError(named.getName() + "." + self.name + descriptor);
        }
        if (isConstructor) {
            return describe(self, named, callee, CONSTRUCTOR, REF_invokeSpecial);
        }
        if (Modifier.isStatic(callee.flags) != (kind == REF_invokeStatic)) {
            throw new IncompatibleClassChangeError((kind == REF_invokeStatic ? "Expected" : "Expected instance not")
                    + " static method " + named.getName() + "." + self.name + descriptor);
        }
        if (kind == (named.isInterface() ? REF_invokeVirtual : REF_invokeInterface)) {
            throw new IncompatibleClassChangeError(named.isInterface()
                    ? "Found interface " + named.getName() + ", but class was expected"
                    : "Found class " + named.getName() + ", but interface was expected");
        }
        // A polymorphic method takes the arguments that its descriptor has, and no array of them.
        callee.flags &= callee.descriptor == null ? -1 : Modifier.methodModifiers();
        return describeMethod(self, named, callee, kind == REF_invokeSpecial, hasCaller);
    }

    @Native({"objectFieldOffset", "staticFieldOffset"})
    static long offsetOf(MemberName field) {
        return Vm.fieldOffset(field.clazz, calleeOf(field).index);
    }

    @Native
    static Object staticFieldBase(MemberName field) {
        return Vm.staticBase(field.clazz);
    }

    @Native({"setCallSiteTargetNormal", "setCallSiteTargetVolatile"})
    static void setTarget(shadow.java.lang.invoke.CallSite site, MethodHandle target) {
        site.target = target;
    }

    /** The JDK would write a class for each handle that is called often, which helps only a compiler. */
    @Replace("java/lang/invoke/Invokers.checkCustomized")
    static void customise(MethodHandle handle) {}

    /** They check the JDK's view of its members against HotSpot's, under {@code -esa}. */
    @Replace("verifyConstants")
    static boolean agreesWithVm() {
        return true;
    }

    @Replace("java/lang/invoke/MemberName.vminfoIsConsistent")
    static boolean agreesWithVm(MemberName member) {
        return true;
    }
}
