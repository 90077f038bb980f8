package shadow.java.io;

public final class RandomAccessFile {
    public FileDescriptor fd;
}
