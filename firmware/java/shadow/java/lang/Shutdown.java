package shadow.java.lang;

public final class Shutdown {
    public static int currentRunningHook;

    public static native void add(int slot, boolean isAllowedDuringShutdown, Runnable hook);

    public static native void beforeHalt();

    public static native void exit(int status);

    public static native void shutdown();

    public static native void halt0(int status);
}
