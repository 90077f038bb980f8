package shadow.sun.nio.fs;

public final class UnixFileAttributes {
    public int st_mode;
    public long st_ino;
    public int st_nlink;
    public long st_size;
    public long st_atime_sec;
    public long st_atime_nsec;
    public long st_mtime_sec;
    public long st_mtime_nsec;
}
