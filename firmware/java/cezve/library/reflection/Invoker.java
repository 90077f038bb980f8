package cezve.library.reflection;

import cezve.library.Vm;
import cezve.machine.Replace;
import cezve.machine.Supplies;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;
import jdk.internal.reflect.ConstructorAccessor;
import jdk.internal.reflect.MethodAccessor;

/** Calls a method or constructor by reflection. {@code Reflection.getCallerClass} looks past its frames. */
@Supplies("jdk/internal/reflect/MethodHandleAccessorFactory")
public final class Invoker implements MethodAccessor, ConstructorAccessor {
    private final Class<?> owner;
    private final int index;
    private final Class<?>[] parameters;
    /** 1 if there is a receiver. */
    private final int first;
    private final char result;
    /** What a constructor is run on. */
    private final Class<?> instantiated;
    private boolean isInitialised;

    public Invoker(Executable target, Class<?> instantiated) {
        owner = target.getDeclaringClass();
        index = Members.indexOf(target);
        parameters = target.getParameterTypes();
        first = Modifier.isStatic(target.getModifiers()) ? 0 : 1;
        result = target instanceof Method method ? Primitives.letter(method.getReturnType()) : 'V';
        this.instantiated = instantiated;
    }

    @Replace
    static MethodAccessor newMethodAccessor(Method method, boolean isCallerSensitive) {
        return new Invoker(method, null);
    }

    @Replace
    static ConstructorAccessor newConstructorAccessor(Constructor<?> constructor) {
        return new Invoker(constructor, constructor.getDeclaringClass());
    }

    @Replace
    static ConstructorAccessor newSerializableConstructorAccessor(Class<?> type, Constructor<?> constructor) {
        return new Invoker(constructor, type);
    }

    /** No method needs another way to be called, and the stock test would make proxies for annotations. */
    @Replace("jdk/internal/reflect/Reflection.isCallerSensitive")
    static boolean isCallerSensitive(Method method) {
        return false;
    }

    /** Until this holds, the JDK makes a new accessor for every call. These need no method handles. */
    @Replace("jdk/internal/misc/VM.isJavaLangInvokeInited")
    static boolean keepsAccessors() {
        return true;
    }

    @Override
    public Object invoke(Object receiver, Object[] arguments, Class<?> caller) throws InvocationTargetException {
        return invoke(receiver, arguments);
    }

    @Override
    public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
        if (first == 0 && !isInitialised) {
            Unsafe.getUnsafe().ensureClassInitialized(owner);
            isInitialised = !Unsafe.getUnsafe().shouldBeInitialized(owner);
        } else if (first != 0 && !owner.isAssignableFrom(receiver.getClass())) {
            throw new IllegalArgumentException(
                    "object of type " + receiver.getClass().getName() + " is not an instance of " + owner.getName());
        }
        Object[] references = new Object[parameters.length + 1];
        references[0] = receiver;
        long[] numbers = unpack(arguments, references);
        try {
            return call(references, numbers);
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    @Override
    public Object newInstance(Object[] arguments) throws InstantiationException, InvocationTargetException {
        Object made = Unsafe.getUnsafe().allocateInstance(instantiated);
        invoke(made, arguments);
        return made;
    }

    public Object call(Object[] references, long[] numbers) {
        Object returned = Vm.invoke(owner, index, references, numbers);
        return result == Primitives.REFERENCE ? returned : Primitives.box(result, numbers[0]);
    }

    /** Checks the arguments, and divides them between the references and the numbers, which it returns. */
    public long[] unpack(Object[] arguments, Object[] references) {
        int count = arguments == null ? 0 : arguments.length;
        if (count != parameters.length) {
            throw new IllegalArgumentException(
                    "wrong number of arguments: " + count + " expected: " + parameters.length);
        }
        long[] numbers = new long[references.length];
        for (int at = 0; at < count; at++) {
            Object argument = arguments[at];
            char wanted = Primitives.letter(parameters[at]);
            char given = wanted == Primitives.REFERENCE ? wanted : Primitives.letterIn(argument);
            if (wanted == Primitives.REFERENCE && (argument == null || parameters[at].isInstance(argument))) {
                references[first + at] = argument;
            } else if (Primitives.widens(given, wanted)) {
                numbers[first + at] = Primitives.widen(Primitives.bits(argument), given, wanted);
            } else {
                throw new IllegalArgumentException("argument type mismatch");
            }
        }
        return numbers;
    }
}
