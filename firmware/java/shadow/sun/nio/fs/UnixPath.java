package shadow.sun.nio.fs;

public final class UnixPath {
    public native byte[] getByteArrayForSysCalls();
}
