public class Squares {
    static int sum(int n) {
        int total = 0;
        for (int i = n; i > 0; i--) {
            total += i * i;
        }
        return total;
    }
    public static void main(String[] args) { System.out.println(sum(10)); }
}
