import java.io.DataInputStream;
import java.io.IOException;

/** Defines and links each class in a resource, with a loader of its own, and prints a line on how that went. */
class Judge extends ClassLoader {
    public static void main(String[] args) throws IOException {
        DataInputStream classes = new DataInputStream(Judge.class.getResourceAsStream(args[0]));
        for (int left = classes.readInt(); left > 0; left--) {
            byte[] bytes = new byte[classes.readInt()];
            classes.readFully(bytes);
            try {
                // Reflection links a class, and runs none of it.
                new Judge().defineClass(null, bytes, 0, bytes.length).getFields();
                System.out.println("accepted");
            } catch (LinkageError | SecurityException refusal) {
                char[] message = String.valueOf(refusal.getMessage()).toCharArray();
                for (int index = 0; index < message.length; index++) {
                    message[index] = message[index] < ' ' || message[index] > '~' ? ' ' : message[index];
                }
                System.out.println(refusal.getClass().getName() + " " + new String(message));
            }
        }
    }
}
