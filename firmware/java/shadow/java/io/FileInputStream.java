package shadow.java.io;

public final class FileInputStream {
    public FileDescriptor fd;
}
