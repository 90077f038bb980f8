package cezve.library.embedding;

import cezve.library.host.Reply;
import cezve.library.host.Request;
import cezve.library.loading.Loaders;
import cezve.library.reflection.ClassFile;
import cezve.library.reflection.Invoker;
import cezve.library.reflection.Members;
import cezve.library.reflection.Primitives;
import cezve.machine.Service;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;

/** An application's native method, whose body is a closure on the host. */
public final class Natives {
    private final Method method;
    private final Class<?>[] parameters;
    private final boolean takesReferences;
    /** What every request starts with. */
    private final Request start;

    private Natives(Class<?> owner, int index) {
        ClassFile file = ClassFile.of(owner);
        method = (Method) Members.executable(file, index);
        parameters = method.getParameterTypes();
        String descriptor = file.textAt(file.methods[index] + 4);
        takesReferences = descriptor.lastIndexOf('[', descriptor.indexOf(')')) > 0
                || descriptor.lastIndexOf('L', descriptor.indexOf(')')) > 0;
        start = new Request(Service.NATIVE).text(owner.getName()).text(method.getName()).text(descriptor);
        start.number(parameters.length);
    }

    /** For the VM, once for each method, by its index in its class file. */
    public static Natives link(Class<?> owner, int index) {
        return new Natives(owner, index);
    }

    /** The arguments and the result are as for {@code Vm.invoke}, but without a receiver. */
    public static Object call(long[] numbers, Object[] references, Natives target) throws Throwable {
        Class<?>[] parameters = target.parameters;
        Request request = new Request(target.start);
        for (int index = 0; index < parameters.length; index++) {
            if (parameters[index].isPrimitive()) {
                request.number(Primitives.letter(parameters[index])).number(numbers[index]);
            } else {
                Values.write(request, references[index]);
            }
        }
        Reply reply = request.send();
        Class<?> type = target.method.getReturnType();
        Throwable thrown = reply.number() == 0 ? null : target.readException(reply);
        Object result = thrown == null ? Values.read(reply, type) : null;
        Object[] changed = target.takesReferences ? Values.readAll(reply, parameters) : null;
        for (int index = 0; changed != null && index < parameters.length; index++) {
            Values.copyBack(changed[index], references[index]);
        }
        if (thrown != null) {
            throw thrown;
        }
        return target.convert(result, type, numbers);
    }

    private Object convert(Object result, Class<?> type, long[] numbers) {
        char given = Primitives.letterIn(result);
        if (Primitives.widens(given, Primitives.letter(type))) {
            numbers[0] = Primitives.widen(Primitives.bits(result), given, Primitives.letter(type));
        } else if (type != void.class && (result == null ? type.isPrimitive() : !type.isInstance(result))) {
            throw new ClassCastException("the closure for " + method + " returned "
                    + (result == null ? "no value" : "a " + result.getClass().getTypeName()));
        }
        return result;
    }

    private Throwable readException(Reply reply) throws ReflectiveOperationException {
        Class<?> type = Loaders.resolve(method.getDeclaringClass().getClassLoader(), reply.text());
        Object[] message = {Values.read(reply, String.class)};
        reply.string();
        Executable constructor = Members.findExecutable(type, "<init>", "(Ljava/lang/String;)V");
        if (constructor.getDeclaringClass() != type) {
            throw new NoSuchMethodError(type.getName() + " has no constructor that takes a String");
        }
        return (Throwable) new Invoker(constructor, type).newInstance(message);
    }
}
