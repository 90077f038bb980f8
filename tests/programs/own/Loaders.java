// Checks loaders of the program's own: namespaces, delegation, handlers, constraints and hidden classes.
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.*;
import java.util.function.*;

public class Loaders {
    public static class Failure extends RuntimeException {}

    public static class Token {}

    public static class Late {}

    public static class Host {
        public static void take(Token token) {}

        public static Late late() {
            return null;
        }

        String hidden() {
            return "host";
        }

        public String callHidden() {
            return hidden();
        }
    }

    public static class Plugin extends Host implements Supplier<String>, Consumer<Runnable>, IntConsumer {
        static int made;

        public Plugin() {
            made++;
        }

        @Override
        String hidden() {
            return "plugin";
        }

        @Override
        public String get() {
            Supplier<Object> lambda = () -> new Plugin[made][1];
            return made + " " + callHidden() + " " + (lambda.get().getClass().getClassLoader() == getClass().getClassLoader());
        }

        @Override
        public void accept(Runnable action) {
            try {
                action.run();
                throw new Failure();
            } catch (Failure own) {
                System.out.println("the plugin caught its own");
            }
        }

        @Override
        public void accept(int which) {
            if (which == 0) {
                take(new Token());
            } else {
                late();
                new Late();
            }
        }
    }

    static byte[] bytesOf(String name) throws IOException {
        return Loaders.class.getResourceAsStream(name + ".class").readAllBytes();
    }

    static class ChildFirst extends ClassLoader {
        final Set<String> asked = new TreeSet<>();

        ChildFirst(ClassLoader parent) {
            super(parent);
        }

        Class<?> define(String name, byte[] bytes) {
            return defineClass(name, bytes, 0, bytes.length);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("Loaders$") || name.endsWith("Host")) {
                return super.loadClass(name, resolve);
            }
            asked.add(name);
            try {
                return findLoadedClass(name) != null ? findLoadedClass(name) : define(name, bytesOf(name));
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    interface Action {
        void run() throws Exception;
    }

    static void attempt(Action action) {
        try {
            action.run();
            System.out.println("fine");
        } catch (Throwable e) {
            System.out.println(e.getClass().getName() + " " + String.valueOf(e.getMessage()).contains("constraint"));
        }
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        ClassLoader app = Loaders.class.getClassLoader();
        ChildFirst first = new ChildFirst(app);
        ChildFirst second = new ChildFirst(app);
        Class<?> type = Class.forName("Loaders$Plugin", true, first);
        type.getConstructor().newInstance();
        Object plugin = type.getConstructor().newInstance();
        Object other = second.loadClass("Loaders$Plugin").getConstructor().newInstance();
        System.out.println(((Supplier<String>) plugin).get() + ", " + ((Supplier<String>) other).get() + ", " + new Plugin().get());
        System.out.println((plugin instanceof Plugin) + " " + type.isInstance(other) + " " + (type.getClassLoader() == first));
        attempt(() -> ((Plugin) plugin).get());

        ((Consumer<Runnable>) plugin).accept(() -> {});
        attempt(() -> ((Consumer<Runnable>) plugin).accept(() -> {
            throw new Failure();
        }));
        new Token();
        attempt(() -> ((IntConsumer) plugin).accept(0));
        attempt(() -> ((IntConsumer) plugin).accept(1));
        attempt(() -> new Late());
        System.out.println(first.asked);

        attempt(() -> first.define("Loaders$Plugin", bytesOf("Loaders$Plugin")));
        attempt(() -> first.define("Other", bytesOf("Loaders$Token")));
        attempt(() -> first.define(null, new byte[] {1, 2, 3}));
        attempt(() -> first.define("java.lang.Mine", bytesOf("Loaders$Token")));
        attempt(() -> new ChildFirst(null).loadClass("Loaders$Plugin"));
        attempt(() -> Class.forName("Loaders", false, null));
        System.out.println(new ChildFirst(null).define(null, bytesOf("Loaders$Token")).getName());

        Class<?> hidden = MethodHandles.lookup().defineHiddenClass(bytesOf("Loaders$Token"), true).lookupClass();
        System.out.println(hidden.isHidden() + " " + (hidden.getConstructor().newInstance() instanceof Token));
        System.out.println(app.getName() + " " + app.getParent().getName() + " " + String.class.getClassLoader() + " "
                + (Thread.currentThread().getContextClassLoader() == ClassLoader.getSystemClassLoader()));
    }
}
