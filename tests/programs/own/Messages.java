// Checks the messages of the exceptions that the hardware and the firmware raise.
public class Messages {
    static void attempt(int which, int index, int[] ints, long[] longs, Object[] objects) throws Exception {
        switch (which) {
            case 0 -> System.out.println(ints[index]);
            case 1 -> System.out.println(ints[7]);
            case 2 -> System.out.println(ints[index - 9]);
            case 3 -> ints[index] = 1;
            case 4 -> ints[300] = index + 1;
            case 5 -> longs[index] = 1;
            case 6 -> objects[index] = "";
            case 7 -> objects[0] = ints;
            case 8 -> System.out.println(index / (index - 5));
            case 9 -> System.out.println(longs[0] % longs[1]);
            case 10 -> System.out.println(new int[-index].length);
            case 11 -> System.out.println(new int[0][index][-3].length);
            case 12 -> System.out.println((Integer) (Object) objects);
            case 13 -> System.out.println((String) (Object) new Messages());
            case 14 -> System.arraycopy(ints, 1, ints, 0, 3);
            case 15 -> System.arraycopy(ints, 0, ints, -1, 1);
            case 16 -> System.arraycopy(ints, 0, longs, 0, 1);
            case 17 -> System.arraycopy("", 0, ints, 0, 1);
            case 18 -> System.arraycopy(new Object[] {"", 1}, 0, objects, 0, 2);
            case 19 -> System.arraycopy(objects, 0, objects, 0, -1);
            case 20 -> objects.notify();
            case 21 -> new Messages().clone();
            default -> Class.forName("no.such.Type");
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which <= 22; which++) {
            try {
                attempt(which, 5, new int[3], new long[2], new String[2]);
            } catch (Exception e) {
                System.out.println(which + " " + e);
            }
        }
    }
}
