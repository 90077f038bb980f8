package shadow.java.io;

public final class FileOutputStream {
    public FileDescriptor fd;
}
