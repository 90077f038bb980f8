package shadow.java.lang;

public final class Shutdown {
    public static native void shutdown();

    public static native void halt0(int status);
}
