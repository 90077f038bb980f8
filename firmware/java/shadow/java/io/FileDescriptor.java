package shadow.java.io;

public final class FileDescriptor {
    public int fd;
}
