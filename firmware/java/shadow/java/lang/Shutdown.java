package shadow.java.lang;

public final class Shutdown {
    public static native void shutdown();
}
