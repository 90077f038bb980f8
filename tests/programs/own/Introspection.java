// Checks annotations, proxies, generics, records, serialization, stack walking and reflection's errors.
import java.io.*;
import java.lang.annotation.*;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

public class Introspection {
    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Tag {
        String value() default "été €";
        long[] sizes() default {1L << 40};
        Class<?> type() default int[].class;
        ElementType kind() default ElementType.FIELD;
        double weight() default 0.5;
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @interface Checked {}

    sealed interface Shape permits Square {}

    record Square(@Tag("side") int side, List<@Checked String> notes) implements Shape {}

    @Tag(sizes = {})
    static class Base<T extends Comparable<T>> implements Serializable {
        static byte small = -3;
        static final Object FIXED = "fixed";
        Map<String, ? super T> table = new TreeMap<>();
        transient int forgotten = 7;
        char letter = 'x';
        float ratio;

        double mix(@Tag("first") boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return (z ? b : 0) + c + s + i + j + f + d + t.length();
        }

        String name() {
            return "base";
        }
    }

    static class Derived extends Base<String> {
        private Derived() {}

        @Override
        String name() {
            return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass().getName();
        }
    }

    public interface Greeter {
        String greet(String who, int times) throws IOException;

        default long twice(long value) {
            return 2 * value;
        }
    }

    static void attempt(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (InaccessibleObjectException e) {
            System.out.println(e.getClass().getName());
        } catch (Throwable e) {
            System.out.println(e + (e.getCause() == null ? "" : " / " + e.getCause()));
        }
    }

    @SuppressWarnings("unchecked")
    static <T> T copy(T value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(value);
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Exception {
        Tag tag = Derived.class.getAnnotation(Tag.class);
        System.out.println(tag.value() + " " + tag.sizes().length + " " + tag.type() + " " + tag.kind() + tag.weight());
        for (RecordComponent part : Square.class.getRecordComponents()) {
            System.out.println(part.getAnnotatedType() + " " + part.getAccessor().invoke(new Square(3, List.of())));
        }
        System.out.println(Square.class.getDeclaredConstructors()[0].getParameters()[0].getName() + " "
                + Arrays.toString(Shape.class.getPermittedSubclasses()) + " " + Square.class.getNestHost() + " "
                + Introspection.class.getDeclaredClasses().length + " " + Introspection.class.getNestMembers().length);
        System.out.println(Derived.class.getGenericSuperclass() + " " + Base.class.getDeclaredField("table").getGenericType());

        Derived derived = Derived.class.getDeclaredConstructor().newInstance();
        Method mix = Base.class.getDeclaredMethod("mix", boolean.class, byte.class, char.class, short.class, int.class,
                long.class, float.class, double.class, String.class);
        System.out.println(((Tag) mix.getParameterAnnotations()[0][0]).value());
        attempt(() -> mix.invoke(derived, true, (byte) -1, 'a', (byte) 2, 'b', -5, 1L << 33, 0.25f, "four"));
        attempt(() -> mix.invoke(derived, true));
        attempt(() -> mix.invoke(derived, 1, 1, 1, 1, 1, 1, 1, 1, ""));
        attempt(() -> Base.class.getDeclaredMethod("name").invoke("text"));
        attempt(() -> Base.class.getDeclaredMethod("name").invoke(derived));
        attempt(() -> Integer.class.getMethod("parseInt", String.class).invoke(null, "x"));
        attempt(() -> Class.class.getMethod("forName", String.class).invoke(null, "[[LIntrospection;"));
        attempt(() -> Number.class.getConstructor().newInstance());

        Field small = Base.class.getDeclaredField("small");
        small.setByte(null, (byte) 5);
        System.out.println(Base.small + " " + small.getDouble(null));
        small.set(null, (byte) -7);
        Base.class.getDeclaredField("ratio").setLong(derived, 3);
        System.out.println(Base.small + " " + derived.ratio + " " + Base.class.getDeclaredField("letter").getInt(derived));
        attempt(() -> small.getChar(null));
        attempt(() -> { small.set(null, 1); return null; });
        attempt(() -> { Base.class.getDeclaredField("FIXED").set(null, 1); return null; });
        attempt(() -> Array.getInt(new long[1], 0));
        attempt(() -> Array.getFloat(new char[] {'a'}, 0));
        attempt(() -> { Array.set(new String[1], 0, 1); return null; });
        attempt(() -> { String.class.getDeclaredField("value").setAccessible(true); return null; });
        attempt(() -> Class.forName("jdk.internal.misc.Unsafe").getMethod("getUnsafe").trySetAccessible());
        attempt(() -> MethodHandles.privateLookupIn(Base.class, MethodHandles.lookup()).lookupClass());
        System.out.println(String.class.getModule() + " " + Introspection.class.getModule().isNamed() + " "
                + String.class.getPackage() + " " + javax.crypto.Mac.class.getModule().isExported("javax.crypto"));

        Greeter greeter = (Greeter) Proxy.newProxyInstance(Greeter.class.getClassLoader(), new Class<?>[] {Greeter.class},
                (proxy, method, given) -> switch (method.getName()) {
                    case "greet" -> ((String) given[0]).repeat((int) given[1]);
                    case "twice" -> 3 * (long) given[0];
                    default -> throw new Exception("not declared");
                });
        System.out.println(greeter.greet("hi", 2) + greeter.twice(5) + " " + Proxy.isProxyClass(greeter.getClass()));
        attempt(greeter::toString);

        derived.table.put("key", "value");
        Derived copied = copy(derived);
        System.out.println(copied.table + " " + copied.forgotten + " " + copied.letter);
        long offset = 40;
        System.out.println(copy((LongUnaryOperator & Serializable) value -> value + offset).applyAsLong(2));
        System.out.println(StackWalker.getInstance().<String>walk(frames -> frames.findFirst().get().getMethodName()));
    }
}
