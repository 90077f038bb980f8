// Checks standard input, by the byte and by the line.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Echo {
    public static void main(String[] args) throws IOException {
        System.out.println("first byte " + System.in.read());
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        for (String line = reader.readLine(); line != null; line = reader.readLine()) {
            System.out.println(line.length() + " " + line.toUpperCase());
        }
        System.out.println("at the end " + System.in.read() + " \0");
    }
}
