package cezve.library.handles;

import cezve.library.Vm;
import cezve.library.reflection.ClassFile;
import cezve.library.reflection.Invoker;
import cezve.library.reflection.Members;
import cezve.library.reflection.Primitives;
import cezve.machine.Replace;
import cezve.metadata.ConstantPool;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import jdk.internal.misc.Unsafe;
import jdk.internal.reflect.Reflection;
import shadow.java.lang.invoke.MethodHandleNatives;

/** Resolves dynamic constants, method types and handles (JVMS 5.4.3.6). Bootstrap methods are called by reflection. */
public final class DynamicConstants {
    /** Kinds of method handle. */
    private static final int GET_FIELD = 1;
    private static final int GET_STATIC = 2;
    private static final int FIRST_METHOD = 5;
    private static final int STATIC = 6;
    private static final int CONSTRUCTOR = 8;

    private final ClassFile file;

    private DynamicConstants(Class<?> owner) {
        file = ClassFile.of(owner);
    }

    public static Object reference(Class<?> owner, int index) {
        return new DynamicConstants(owner).resolve(index);
    }

    public static long number(Class<?> owner, int index) {
        return Primitives.bits(reference(owner, index));
    }

    private Object resolve(int index) {
        int at = file.constant(index);
        return switch (file.tag(index)) {
            case ConstantPool.INTEGER -> Primitives.box('I', file.s4(at));
            case ConstantPool.FLOAT -> Primitives.box('F', file.s4(at));
            case ConstantPool.LONG -> Primitives.box('J', file.s8(at));
            case ConstantPool.DOUBLE -> Primitives.box('D', file.s8(at));
            case ConstantPool.STRING -> file.textAt(at);
            case ConstantPool.CLASS -> file.classNamed(file.textAt(at));
            case ConstantPool.METHOD_TYPE -> methodType(file, file.textAt(at));
            case ConstantPool.DYNAMIC -> once(index);
            default -> methodHandle(index);
        };
    }

    /** Its classes are resolved as those of the file's other constants are. */
    static MethodType methodType(ClassFile file, String descriptor) {
        String[] types = Vm.typesIn(descriptor);
        Class<?>[] parameters = new Class<?>[types.length - 1];
        for (int index = 0; index < parameters.length; index++) {
            parameters[index] = file.typeOf(types[index]);
        }
        return MethodType.methodType(file.typeOf(types[parameters.length]), parameters);
    }

    private MethodHandle methodHandle(int index) {
        int kind = Bootstrap.kind(file, index);
        String descriptor = Bootstrap.descriptor(file, index);
        Object type = kind < FIRST_METHOD ? file.typeOf(descriptor) : methodType(file, descriptor);
        Class<?> owner = file.classNamed(Bootstrap.owner(file, index));
        return MethodHandleNatives.linkMethodHandleConstant(file.type, kind, owner, Bootstrap.name(file, index), type);
    }

    /** The first outcome stays, be it a value or an error. */
    private Object once(int index) {
        if (file.resolved[index] == null) {
            Object outcome;
            try {
                outcome = new Object[] {compute(file.constant(index))};
            } catch (LinkageError error) {
                outcome = error;
            } catch (Exception exception) {
                outcome = new BootstrapMethodError("bootstrap method initialization exception", exception);
            }
            synchronized (file) {
                file.resolved[index] = Objects.requireNonNullElse(file.resolved[index], outcome);
            }
        }
        if (file.resolved[index] instanceof LinkageError error) {
            throw error;
        }
        return ((Object[]) file.resolved[index])[0];
    }

    private Object compute(int at) throws ReflectiveOperationException {
        int row = Bootstrap.row(file, at);
        int named = file.constant(file.u2(at + 2));
        Class<?> type = file.typeOf(file.textAt(named + 2));
        int handle = file.u2(row);
        int next = 0;
        List<Object> arguments = new ArrayList<>();
        String bootstrap = Bootstrap.owner(file, handle) + "." + Bootstrap.name(file, handle);
        if (bootstrap.equals("java/lang/invoke/ConstantBootstraps.invoke")) {
            handle = file.u2(row + 4 + 2 * next++);
        } else {
            Collections.addAll(arguments, new shadow.java.lang.invoke.MethodHandles.Lookup(file.type),
                    file.textAt(named), type);
        }
        for (; next < file.u2(row + 2); next++) {
            arguments.add(resolve(file.u2(row + 4 + 2 * next)));
        }
        return convert(call(handle, arguments), type, false);
    }

    /** Does what a method handle would, with its arguments collected if it takes a variable number. */
    private Object call(int handle, List<Object> arguments) throws ReflectiveOperationException {
        int kind = Bootstrap.kind(file, handle);
        Class<?> owner = file.classNamed(Bootstrap.owner(file, handle));
        String descriptor = Bootstrap.descriptor(file, handle);
        if (kind == GET_FIELD || kind == GET_STATIC) {
            return read(owner, Bootstrap.name(file, handle), file.typeOf(descriptor),
                    kind == GET_FIELD ? arguments.get(0) : null);
        }
        if (kind < FIRST_METHOD) {
            throw new BootstrapMethodError("a handle that sets a field gives no constant");
        }
        Executable target = Members.findExecutable(owner, Bootstrap.name(file, handle), descriptor);
        requireAccess(target);
        Object receiver = kind == STATIC || kind == CONSTRUCTOR ? null : arguments.remove(0);
        int last = target.getParameterCount() - 1;
        Class<?> array = target.isVarArgs() ? target.getParameterTypes()[last] : null;
        if (array != null && arguments.size() >= last
                && (arguments.size() != last + 1 || !array.isInstance(arguments.get(last)))) {
            Object rest = Array.newInstance(array.componentType(), arguments.size() - last);
            for (int index = 0; arguments.size() > last; index++) {
                Array.set(rest, index, arguments.remove(last));
            }
            arguments.add(rest);
        }
        Invoker invoker = new Invoker(target, owner);
        try {
            return kind == CONSTRUCTOR
                    ? invoker.newInstance(arguments.toArray()) : invoker.invoke(receiver, arguments.toArray());
        } catch (InvocationTargetException wrapped) {
            Unsafe.getUnsafe().throwException(wrapped.getCause());
            return null;
        }
    }

    private void requireAccess(Member member) {
        if (!Reflection.verifyMemberAccess(file.type, member.getDeclaringClass(), null, member.getModifiers())) {
            throw new IllegalAccessError(file.type + " has no access to " + member);
        }
    }

    private Object read(Class<?> owner, String name, Class<?> type, Object object) throws IllegalAccessException {
        Field field = Members.findField(owner, name, type);
        if (field == null) {
            throw new NoSuchFieldError(name);
        }
        requireAccess(field);
        ((shadow.java.lang.reflect.AccessibleObject) (Object) field).override = true;
        return field.get(object);
    }

    @Replace("java/lang/invoke/ConstantBootstraps.getStaticFinal")
    static Object getStaticFinal(MethodHandles.Lookup lookup, String name, Class<?> type, Class<?> owner)
            throws ReflectiveOperationException {
        Object value = new DynamicConstants(lookup.lookupClass()).read(owner, name, type, null);
        try {
            // A lookup may have fewer rights than its class.
            lookup.findStaticVarHandle(owner, name, type);
        } catch (IllegalAccessException refused) {
            throw new IllegalAccessError(refused.getMessage());
        }
        if (!Modifier.isFinal(Members.findField(owner, name, type).getModifiers())) {
            throw new IncompatibleClassChangeError("not a final field: " + name);
        }
        return value;
    }

    /** The stock method fails unless {@code java.lang.invoke} has initialised some classes before. */
    @Replace("java/lang/invoke/ConstantBootstraps.primitiveClass")
    static Class<?> primitiveClass(MethodHandles.Lookup lookup, String name, Class<?> type) {
        if (Objects.requireNonNull(type) != Class.class || name.length() != 1
                || Primitives.type(name.charAt(0)) == null) {
            throw new IllegalArgumentException("not primitive: " + name);
        }
        return Primitives.type(name.charAt(0));
    }

    @Replace("java/lang/invoke/ConstantBootstraps.explicitCast")
    static Object explicitCast(MethodHandles.Lookup lookup, String name, Class<?> type, Object value) {
        if (type == void.class) {
            throw new ClassCastException("Can not convert to void");
        }
        if (type.isInterface()) {
            return value;
        }
        return convert(value == null && type.isPrimitive() ? Integer.valueOf(0) : value, type, true);
    }

    private static Object convert(Object value, Class<?> type, boolean mayNarrow) {
        char given = Primitives.letterIn(value);
        char wanted = Primitives.letter(type);
        if (wanted == Primitives.REFERENCE) {
            return type.cast(value);
        }
        if (Primitives.widens(given, wanted)) {
            return Primitives.box(wanted, Primitives.widen(Primitives.bits(value), given, wanted));
        }
        if (!mayNarrow || given == Primitives.REFERENCE) {
            throw new ClassCastException("Cannot cast " + value.getClass().getName() + " to " + type);
        }
        Number number = value instanceof Number own ? own : (Number) Primitives.bits(value);
        return switch (wanted) {
            case 'F' -> Float.valueOf(number.floatValue());
            case 'D' -> Double.valueOf(number.doubleValue());
            case 'J' -> Long.valueOf(number.longValue());
            default -> Primitives.box(wanted, number.intValue() & (wanted == 'Z' ? 1 : -1));
        };
    }
}
