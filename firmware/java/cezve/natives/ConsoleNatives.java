package cezve.natives;

import cezve.machine.Mailbox;
import cezve.machine.Protocol;
import java.io.FileNotFoundException;
import java.io.IOException;

/** The three standard streams. There are no other files. */
@Supplies("java/io/FileInputStream")
final class ConsoleNatives {
    private static final int STANDARD_INPUT = 0;

    private ConsoleNatives() {}

    private static int numberOf(shadow.java.io.FileDescriptor descriptor, boolean toRead) throws IOException {
        if (descriptor.fd < 0) {
            throw new IOException("Stream Closed");
        }
        if (toRead != (descriptor.fd == STANDARD_INPUT)) {
            throw new IOException("Bad file descriptor");
        }
        return descriptor.fd;
    }

    private static void checkRange(byte[] bytes, int offset, int length) {
        if (length > bytes.length - offset || (offset | length) < 0) {
            throw new IndexOutOfBoundsException();
        }
    }

    @Native("java/io/FileOutputStream.writeBytes")
    static void writeBytes(shadow.java.io.FileOutputStream self, byte[] bytes, int offset, int length, boolean append)
            throws IOException {
        checkRange(bytes, offset, length);
        Mailbox.write(numberOf(self.fd, false), bytes, offset, length);
    }

    @Native("java/io/FileOutputStream.write")
    static void write(shadow.java.io.FileOutputStream self, int value, boolean append) throws IOException {
        writeBytes(self, new byte[] {(byte) value}, 0, 1, append);
    }

    @Native
    static int readBytes(shadow.java.io.FileInputStream self, byte[] bytes, int offset, int length) throws IOException {
        checkRange(bytes, offset, length);
        numberOf(self.fd, true);
        if (length == 0) {
            return 0;
        }
        Mailbox.send(Protocol.READ);
        Mailbox.send(length);
        int count = Mailbox.receive();
        Mailbox.receiveBytes(bytes, offset, count);
        return count == 0 ? -1 : count;
    }

    @Native
    static int read0(shadow.java.io.FileInputStream self) throws IOException {
        byte[] one = new byte[1];
        return readBytes(self, one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    /** Any other answer would make cycle counts depend on when input arrives. */
    @Native
    static int available0(shadow.java.io.FileInputStream self) throws IOException {
        numberOf(self.fd, true);
        return 0;
    }

    @Native
    static boolean isRegularFile0(Object self, Object descriptor) {
        return false;
    }

    @Native
    static void open0(Object self, String path) throws FileNotFoundException {
        throw new FileNotFoundException(path + " (Cezve has no file system)");
    }

    @Native("java/io/FileOutputStream.open0")
    static void create(Object self, String path, boolean append) throws FileNotFoundException {
        open0(self, path);
    }

    @Native("java/io/FileDescriptor.getHandle")
    static long getHandle(int number) {
        return -1;
    }

    @Native("java/io/FileDescriptor.getAppend")
    static boolean getAppend(int number) {
        return false;
    }

    @Native("java/io/FileDescriptor.close0")
    static void close(shadow.java.io.FileDescriptor self) {
        self.fd = -1;
    }
}
