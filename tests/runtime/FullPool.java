/** Makes a virtual call hot when the pool has no word left. */
public class FullPool {
    public static class Plugin {
        static long a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, g = 1, h = 1, i = 1, j = 1, k = 1, l = 1, m = 1, n = 1, o = 1;
    }
    public static class Small { static int only = 1; }
    static class Loader extends ClassLoader { Class<?> load(byte[] b) { return defineClass(null, b, 0, b.length); } }
    static class One { int value() { return 1; } }
    static class Two extends One { int value() { return 2; } }

    static final java.util.List<Loader> LOADERS = new java.util.ArrayList<>();

    static String cause = "none";

    static int sum(One[] both, int count) {
        int sum = 0;
        while (count-- > 0) sum += both[count & 1].value();
        return sum;
    }

    static void fill(String name, byte[] file) throws Exception {
        try {
            while (true) {
                LOADERS.add(new Loader());
                Class.forName(name, true, LOADERS.getLast().load(file).getClassLoader());
            }
        } catch (OutOfMemoryError full) {
            cause = full.getMessage();
        }
    }

    public static void main(String[] args) throws Exception {
        One[] both = {new One(), new Two()};
        System.out.println(cause);
        System.out.println(sum(both, 2));
        byte[] plugin = FullPool.class.getResourceAsStream("FullPool$Plugin.class").readAllBytes();
        byte[] small = FullPool.class.getResourceAsStream("FullPool$Small.class").readAllBytes();
        fill("FullPool$Plugin", plugin);
        fill("FullPool$Small", small);
        System.out.println(sum(both, 1_000_000));
        System.out.println(cause);
    }
}
