package shadow.java.io;

public final class FileDescriptor {
    public boolean append;
    public int fd;
}
