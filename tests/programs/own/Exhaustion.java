// Checks that a program goes on after its heap or stack ran out, also both at once.
public class Exhaustion {
    static Object[] hoard;

    static int recurse(Object kept) {
        return recurse(new Object[] {kept}) + 1;
    }

    static void fill() {
        for (int size = 1 << 16; size > 0; size >>= 4) {
            try {
                while (true) {
                    Object[] next = new Object[size];
                    next[0] = hoard;
                    hoard = next;
                }
            } catch (OutOfMemoryError full) {
                // The next size is smaller.
            }
        }
    }

    static int spin(int depth) {
        return spin(depth + 1) + 1;
    }

    public static void main(String[] args) {
        try {
            recurse(null);
        } catch (StackOverflowError e) {
            System.out.println("overflow in " + e.getStackTrace()[0].getMethodName() + ", " + e.getStackTrace().length);
        }
        try {
            System.out.println(new long[Integer.MAX_VALUE - 8].length);
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage());
        }
        boolean overflowed = false;
        fill();
        try {
            spin(0);
        } catch (VirtualMachineError e) {
            overflowed = true;
        }
        hoard = null;
        System.out.println("overflowed with a full heap " + overflowed + ", then " + new int[1 << 16].length);
    }
}
