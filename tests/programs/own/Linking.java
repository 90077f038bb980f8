// Checks calls that don't fit a quick form, sites that ran during a failed initialisation, and odd concatenations.
public class Linking {
    interface Greeter {
        default String greet() {
            return "default";
        }

        String name();
    }

    abstract static class Base implements Greeter {
        String both() {
            return greet() + " " + name();
        }

        long sum(long p0, long p1, long p2, long p3, long p4, long p5, long p6, long p7, long p8, long p9,
                long p10, long p11, long p12, long p13, long p14, long p15, long p16) {
            return p0 + p7 + p16;
        }
    }

    static class Derived extends Base {
        public String name() {
            return "derived";
        }

        private int secret() {
            return 7;
        }

        public String toString() {
            return null;
        }
    }

    static class Fragile {
        static int value = 3;

        static {
            System.out.println("during " + peek());
            if (value == 3) {
                throw new IllegalStateException("fails");
            }
        }
    }

    static int peek() {
        return Fragile.value;
    }

    static long sum(Base base) {
        return base.sum(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    }

    public static void main(String[] args) {
        Derived derived = new Derived();
        System.out.println(derived.both() + " " + sum(derived) + " " + derived.secret());
        for (int which = 0; which < 4; which++) {
            try {
                Derived nobody = null;
                System.out.println(which == 0 ? sum(null) : which == 1 ? nobody.secret() : peek());
            } catch (NullPointerException | LinkageError e) {
                System.out.println(e.getClass().getName());
            }
        }
        char letter = '\u20ac';
        byte small = -1;
        System.out.println("\1" + letter + "\2\1" + small + derived + 1.5f * small + "é" + (Object) null + 2.5e-9 * small);
    }
}
