import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Reflects on the JDK. With an argument, it asks for what could reach raw memory. */
public class Opened {
    interface Attempt {
        Object run() throws Throwable;
    }

    static void attempt(String title, Attempt attempt) throws Throwable {
        try {
            System.out.println(title + " works" + (attempt.run() instanceof String result ? " " + result : ""));
        } catch (InaccessibleObjectException | IllegalAccessException | IllegalAccessError refused) {
            System.out.println(title + " refused");
        }
    }

    static <T extends AccessibleObject> T open(T member) {
        member.setAccessible(true);
        return member;
    }

    static Field field(Class<?> owner, String name) throws Exception {
        return open(owner.getDeclaredField(name));
    }

    static Lookup inside(Class<?> type) throws Exception {
        return MethodHandles.privateLookupIn(type, MethodHandles.lookup());
    }

    static void harmless() throws Throwable {
        List<String> list = new ArrayList<>(List.of("a", "b"));
        System.out.println(List.class.getModule().isOpen("java.util", Opened.class.getModule()) + " "
                + ArrayList.class.getDeclaredField("size").trySetAccessible());
        attempt("reading", () -> "" + ((Object[]) field(ArrayList.class, "elementData").get(list))[1]);
        attempt("a string", () -> "" + ((byte[]) field(String.class, "value").get("abc")).length);
        attempt("writing", () -> {
            Throwable thrown = new Throwable("before");
            field(Throwable.class, "detailMessage").set(thrown, "after");
            return thrown.getMessage();
        });
        Map<?, ?> map = Collections.unmodifiableMap(new HashMap<>(Map.of(1, 2)));
        attempt("a hidden class's field", () -> "" + field(map.getClass(), "m").get(map));
        attempt("a constructor", () -> "" + open(Optional.class.getDeclaredConstructor(Object.class)).newInstance(7));
        attempt("a protected method", () -> "" + open(ClassLoader.class.getDeclaredMethod("findLoadedClass",
                String.class)).invoke(Opened.class.getClassLoader(), "Opened"));
        attempt("a getter", () -> "" + inside(ArrayList.class).findGetter(ArrayList.class, "size", int.class).invoke(list));
        attempt("a variable", () -> "" + inside(ArrayList.class).findVarHandle(ArrayList.class, "size", int.class).get(list));
        attempt("a package that is not named", () -> field(java.time.LocalDate.class, "year"));
    }

    static void raw() throws Throwable {
        Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
        attempt("an internal field", () -> field(unsafe, "theUnsafe"));
        attempt("an internal method", () -> open(unsafe.getMethod("getInt", long.class)));
        attempt("an internal lookup", () -> inside(unsafe));
        attempt("an address", () -> field(java.nio.Buffer.class, "address"));
        attempt("the trusted lookup", () -> field(Lookup.class, "IMPL_LOOKUP"));
        attempt("a thread's record", () -> field(Thread.class, "eetop"));
        attempt("a trace", () -> field(Throwable.class, "backtrace"));
        attempt("an unchecked table", () -> field(ConcurrentHashMap.class, "nextTable"));
        attempt("a bound", () -> field(StringBuilder.class.getSuperclass(), "count"));
        attempt("a native", () -> open(Class.class.getDeclaredMethod("getDeclaredFields0", boolean.class)));
        attempt("a setter", () -> inside(Thread.class).findSetter(Thread.class, "eetop", long.class));
        attempt("a variable", () -> inside(Thread.class).findVarHandle(Thread.class, "eetop", long.class));
        attempt("a reflected setter", () -> inside(Thread.class).unreflectSetter(Thread.class.getDeclaredField("eetop")));
        attempt("a method handle", () -> inside(Class.class).findVirtual(Class.class, "getDeclaredFields0",
                MethodType.methodType(Field[].class, boolean.class)));
        attempt("a constant", () -> ConstantBootstraps.getStaticFinal(inside(ConcurrentHashMap.class), "SIZECTL",
                long.class, ConcurrentHashMap.class));
    }

    public static void main(String[] args) throws Throwable {
        if (args.length == 0) {
            harmless();
        } else {
            raw();
        }
    }
}
