package cezve.library.embedding;

import cezve.library.Vm;
import cezve.library.host.Reply;
import cezve.library.host.Request;
import cezve.library.reflection.Invoker;
import cezve.library.reflection.Members;
import cezve.machine.Service;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;

/** The main class of an embedded machine: it makes the calls that the host asks for. */
public final class Server {
    private static final Map<String, Method> METHODS = new HashMap<>();

    private Server() {}

    public static void main(String[] arguments) {
        Vm.bindNatives();
        for (Request request = new Request(Service.NEXT_CALL); ; ) {
            request = serve(request.send());
        }
    }

    private static Method find(String owner, String name, String descriptor) throws ClassNotFoundException {
        String key = owner + "." + name + descriptor;
        if (!METHODS.containsKey(key)) {
            Class<?> type = Class.forName(owner, true, ClassLoader.getSystemClassLoader());
            if (!(Members.findExecutable(type, name, descriptor) instanceof Method method)
                    || !Modifier.isStatic(method.getModifiers())) {
                throw new IncompatibleClassChangeError(key + " is not a static method");
            }
            METHODS.put(key, method);
        }
        return METHODS.get(key);
    }

    private static Request serve(Reply command) {
        long cycles = 0;
        try {
            Method method = find(command.text(), command.text(), command.text());
            Invoker invoker = new Invoker(method, null);
            Object[] references = new Object[method.getParameterCount() + 1];
            long[] numbers = invoker.unpack(Values.readAll(command, method.getParameterTypes()), references);
            Object result;
            long start = Vm.cycles();
            try {
                result = invoker.call(references, numbers);
            } finally {
                cycles = Vm.cycles() - start;
            }
            Request request = new Request(Service.NEXT_CALL).number(cycles).number(0);
            return method.getReturnType() == void.class ? request.number('V') : Values.write(request, result);
        } catch (Throwable thrown) {
            StringWriter trace = new StringWriter();
            thrown.printStackTrace(new PrintWriter(trace));
            Request request = new Request(Service.NEXT_CALL).number(cycles).number(1).text(thrown.getClass().getName());
            return Values.write(request, thrown.getMessage()).text(trace.toString());
        }
    }
}
