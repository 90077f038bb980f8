public class Checksum {
    static int mix(int hash, int value) {
        return hash * 31 + value;
    }

    static int of(int[] values) {
        int hash = 0;
        for (int i = 0; i < values.length; i++) {
            hash = mix(hash, values[i]);
        }
        return hash;
    }

    public static void main(String[] args) {
        int[] values = new int[1000];
        for (int round = 0; round < 1000; round++) {
            values[round] = of(values) + round;
        }
        System.out.println(of(values));
    }
}
