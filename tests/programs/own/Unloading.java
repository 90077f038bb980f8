import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** What keeps a class loaded, and that nothing of an unloaded one is taken for the next that gets its memory. */
public class Unloading {
    public static class Base {
        public int weight() {
            return 3;
        }
    }

    public interface Plugin {
        int step(Base base, Object other);
    }

    public interface Marked {}

    /** These two are alike in size, so that each gets the other's addresses and pool words. */
    public static class Even extends Base implements Plugin, Marked {
        static String text = "even";
        static long count;

        public int step(Base base, Object other) {
            return base.weight() + text.length() + (int) ++count + (other instanceof Marked ? 2 : 4);
        }
    }

    public static class Oddd extends Base implements Plugin, Cloneable {
        static String text = "oddd";
        static long count;

        public int step(Base base, Object other) {
            return base.weight() * text.length() - (int) ++count + (other instanceof Oddd ? 5 : 7);
        }
    }

    /** It asks whether a lasting class is one of its own. */
    public static class Asks implements IntSupplier {
        public int getAsInt() {
            return (Object) new Base() instanceof Asks || (Object) "" instanceof Asks[] ? 1 : 0;
        }
    }

    public static class Giver implements Supplier<Object[]> {
        static int field = 42;

        public Object[] get() {
            Runnable lambda = () -> field++;
            try {
                return new Object[] {this, Giver.class, new Giver[0][], lambda, new Throwable(),
                    StackWalker.getInstance().walk(frames -> frames.findFirst().get()), Giver.class.getClassLoader(),
                    MethodHandles.lookup().findStaticVarHandle(Giver.class, "field", int.class),
                    Giver.class.getDeclaredField("field"), "a constant", null};
            } catch (ReflectiveOperationException impossible) {
                throw new AssertionError(impossible);
            }
        }
    }

    public static class Waiter {
        public static void await(Semaphore started, Semaphore released) {
            started.release();
            released.acquireUninterruptibly();
        }
    }

    public static class Broken {
        static {
            if (Boolean.TRUE) {
                throw new IllegalStateException("broken");
            }
        }
    }

    public static class Hidden {
        public static Lookup lookup() {
            return MethodHandles.lookup();
        }
    }

    static final Map<String, byte[]> FILES = new HashMap<>();
    static Object held;
    static Object other;

    static byte[] fileOf(String name) throws IOException {
        if (!FILES.containsKey(name)) {
            FILES.put(name, Unloading.class.getResourceAsStream("Unloading$" + name + ".class").readAllBytes());
        }
        return FILES.get(name);
    }

    static class Throwaway extends ClassLoader {
        Throwaway() {
            super(Unloading.class.getClassLoader());
        }

        Class<?> define(String name) throws IOException {
            return defineClass(null, fileOf(name), 0, fileOf(name).length);
        }
    }

    static Object make(String name) throws Exception {
        return new Throwaway().define(name).getConstructor().newInstance();
    }

    static boolean survives(WeakReference<?> reference) {
        System.gc();
        System.gc();
        return !reference.refersTo(null);
    }

    @SuppressWarnings("unchecked")
    static WeakReference<?> holdGift(int index) throws Exception {
        Supplier<Object[]> giver = (Supplier<Object[]>) make("Giver");
        held = giver.get()[index];
        return new WeakReference<>(giver.getClass());
    }

    static String heldMethod() {
        return held instanceof Throwable thrown ? " " + thrown.getStackTrace()[0].getMethodName()
                : held instanceof StackWalker.StackFrame frame ? " " + frame.getMethodName() : "";
    }

    static void keepers() throws Exception {
        String[] gifts = {"instance", "class", "array", "lambda", "stack trace", "walked frame", "loader",
            "variable handle", "field", "string", "nothing"};
        for (int index = 0; index < gifts.length; index++) {
            WeakReference<?> type = holdGift(index);
            System.out.print(gifts[index] + " keeps its class: " + survives(type) + heldMethod());
            held = null;
            System.out.println(", then " + survives(type));
        }
    }

    /** Only its frame keeps the class, once the thread has taken the handle. */
    static WeakReference<?> startWaiter(Semaphore started, Semaphore released) throws Exception {
        Class<?> type = new Throwaway().define("Waiter");
        held = MethodHandles.publicLookup().unreflect(type.getMethod("await", Semaphore.class, Semaphore.class));
        other = Thread.ofPlatform().start(() -> {
            try {
                takeHeld().invokeExact(started, released);
            } catch (Throwable impossible) {
                throw new AssertionError(impossible);
            }
        });
        return new WeakReference<>(type);
    }

    static MethodHandle takeHeld() {
        MethodHandle handle = (MethodHandle) held;
        held = null;
        return handle;
    }

    static void frames() throws Exception {
        Semaphore started = new Semaphore(0);
        Semaphore released = new Semaphore(0);
        WeakReference<?> type = startWaiter(started, released);
        started.acquire();
        System.out.print("a frame keeps its class: " + survives(type));
        released.release();
        ((Thread) other).join();
        System.out.println(", then " + survives(type));
    }

    static WeakReference<?> defineHidden(ClassOption... options) throws Exception {
        return new WeakReference<>(
                MethodHandles.lookup().defineHiddenClass(fileOf("Hidden"), true, options).lookupClass());
    }

    static WeakReference<?> holdNestmate() throws Exception {
        Lookup host = MethodHandles.lookup().defineHiddenClass(fileOf("Hidden"), true);
        held = host.defineHiddenClass(fileOf("Hidden"), true, ClassOption.NESTMATE).lookupClass();
        return new WeakReference<>(host.lookupClass());
    }

    static WeakReference<?> fail() throws Exception {
        Class<?> type = new Throwaway().define("Broken");
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                type.getConstructor().newInstance();
            } catch (LinkageError error) {
                System.out.println(error.getClass().getName() + " from " + error.getCause().getClass().getName());
            }
        }
        return new WeakReference<>(type);
    }

    /** Its calls, casts and stores learn each class that they meet. */
    static int drive(Object[] plugins, int rounds) {
        int sum = 0;
        Base base = new Base();
        for (int round = 0; round < rounds; round++) {
            sum = 31 * sum + ((Plugin) plugins[0]).step(base, plugins[0]);
            plugins[1] = plugins[0];
        }
        return sum;
    }

    static int cast(Object plugin, int rounds) {
        int sum = 0;
        for (int round = 0; round < rounds; round++) {
            sum += ((Marked) plugin).hashCode() == 0 ? 1 : 2;
        }
        return sum;
    }

    static void generation(String name) throws Exception {
        Object plugin = make(name);
        Object[] plugins = (Object[]) java.lang.reflect.Array.newInstance(plugin.getClass(), 2);
        plugins[0] = plugin;
        System.out.print(name + " " + drive(plugins, 30_000));
        try {
            System.out.print(" " + (cast(plugin, 20_000) > 0));
        } catch (ClassCastException expected) {
            System.out.print(" not marked");
        }
        System.out.println(" " + ((IntSupplier) make("Asks")).getAsInt());
    }

    /** A lasting class gets the keys that dead ones had. */
    static boolean askLasting(Object base, Object text) {
        return base instanceof Base && text instanceof CharSequence && text instanceof Comparable
                && text instanceof java.lang.constant.Constable && text instanceof java.lang.constant.ConstantDesc
                && text instanceof java.io.Serializable;
    }

    public static void main(String[] args) throws Exception {
        for (String name : "Even Oddd Even Even Oddd Oddd".split(" ")) {
            generation(name);
            System.gc();
        }
        System.out.println(askLasting(new Base(), ""));
        keepers();
        frames();
        System.out.println("hidden: " + survives(defineHidden()) + ", strong: "
                + survives(defineHidden(ClassOption.STRONG)));
        System.out.println("a nestmate keeps its host: " + survives(holdNestmate()) + " "
                + ((Class<?>) held).getNestHost().isHidden());
        System.out.println("a failure keeps its class: " + survives(fail()));
    }
}
