import com.jcraft.jzlib.*;
import java.io.*;
import java.util.Arrays;

public class Compression {
    public static void main(String[] args) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < 1500; line++) {
            text.append("line ").append(line * line % 97).append(" of the log\n");
        }
        byte[] original = text.toString().getBytes();
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(original);
        }
        byte[] unpacked = new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray())).readAllBytes();
        System.out.println(original.length + " " + packed.size() + " " + Arrays.hashCode(packed.toByteArray()) + " "
                + Arrays.equals(original, unpacked));
    }
}
