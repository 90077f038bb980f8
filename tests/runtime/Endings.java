import java.io.IOException;

/** Uses up the heap, the metaspace or the pool, keeps it full, and then ends in some way. */
public class Endings extends ClassLoader {
    public static class Statics {
        static long a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, g = 1, h = 1, i = 1, j = 1, k = 1, l = 1, m = 1, n = 1;
        static long o = 1, p = 1, q = 1, r = 1, s = 1, t = 1, u = 1, v = 1, w = 1, x = 1, y = 1, z = 1;
    }

    public static class Empty {}

    static Object[] kept;
    static OutOfMemoryError error;
    /** The loaders are kept in a chain, or their classes would be unloaded. */
    static Endings newest;

    final Endings older = newest;

    /** It is called once beforehand, since linking it may need memory too. */
    static void note(OutOfMemoryError caught) {
        error = caught;
    }

    static byte[] classFile(String name) throws IOException {
        return Endings.class.getResourceAsStream(name + ".class").readAllBytes();
    }

    static void fillWithClasses(String name, byte[] file) throws ClassNotFoundException {
        try {
            while (true) {
                newest = new Endings();
                Class.forName(name, true, newest.defineClass(null, file, 0, file.length).getClassLoader());
            }
        } catch (OutOfMemoryError e) {
            note(e);
        }
    }

    static void fillHeap() {
        for (int length = 1 << 16; length > 0; length /= 16) {
            try {
                while (true) {
                    Object[] next = new Object[length];
                    next[0] = kept;
                    kept = next;
                }
            } catch (OutOfMemoryError e) {
                note(e);
            }
        }
    }

    static void fillAndEnd(String what, boolean throwsIt, boolean exits) {
        try {
            note(null);
            byte[] empty = classFile("Endings$Empty");
            if (what.equals("pool")) {
                fillWithClasses("Endings$Statics", classFile("Endings$Statics"));
                fillWithClasses("Endings$Empty", empty);
            } else if (what.equals("metaspace")) {
                kept = new Object[] {new byte[(int) Runtime.getRuntime().freeMemory() - (1 << 20)]};
                fillWithClasses("Endings$Empty", empty);
            } else {
                fillHeap();
            }
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
        if (exits) {
            System.exit(3);
        } else if (throwsIt) {
            throw error;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("the hook ran " + args.length)));
        String how = args[1];
        Runnable work = () -> fillAndEnd(args[0], !how.equals("return"), how.equals("exit"));
        if (how.equals("thread")) {
            new Thread(work, "worker").start();
        } else {
            work.run();
        }
    }
}
