import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.util.function.IntUnaryOperator;

/** Makes and drops loaders, proxies and handles. It prints the free memory after each of some numbers of rounds. */
public class Throwaways {
    public record Job(int size) {}

    public interface Service {
        String serve(Job job);
    }

    public static class Plugin implements Service {
        static final long[] TOTAL = new long[8];
        static int calls;

        public static synchronized int twice(int value) {
            return 2 * value + calls++;
        }

        public String serve(Job job) {
            IntUnaryOperator step = value -> value + job.size();
            try {
                TOTAL[job.size() & 15] += step.applyAsInt(calls);
                return "served " + TOTAL.length;
            } catch (IndexOutOfBoundsException expected) {
                return "refused " + calls;
            }
        }
    }

    static class Throwaway extends ClassLoader {
        Class<?> define(byte[] file, int length) {
            return defineClass(null, file, 0, length);
        }
    }

    static int round(byte[] file, int number) throws Throwable {
        Throwaway loader = new Throwaway();
        try {
            loader.define(file, file.length - 1);
        } catch (ClassFormatError expected) {
            number++;
        }
        Class<?> type = loader.define(file, file.length);
        Service plugin = (Service) type.getConstructor().newInstance();
        Service proxy = (Service) Proxy.newProxyInstance(loader, new Class<?>[] {Service.class},
                (self, method, arguments) -> method.invoke(plugin, arguments));
        MethodHandle twice = MethodHandles.publicLookup()
                .findStatic(type, "twice", MethodType.methodType(int.class, int.class));
        return proxy.serve(new Job(number)).length() + (int) MethodHandles.insertArguments(twice, 0, number).invoke();
    }

    public static void main(String[] args) throws Throwable {
        byte[] file = Throwaways.class.getResourceAsStream("Throwaways$Plugin.class").readAllBytes();
        long[] free = new long[args.length];
        int sum = 0;
        for (int index = 0, number = 0; index < args.length; index++) {
            for (; number < Integer.parseInt(args[index]); number++) {
                sum = 31 * sum + round(file, number);
            }
            System.gc();
            free[index] = Runtime.getRuntime().freeMemory();
        }
        long unloaded = ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount();
        System.out.println(sum + " " + (unloaded >= 2L * Integer.parseInt(args[args.length - 1])));
        for (long bytes : free) {
            System.err.println(bytes);
        }
    }
}
