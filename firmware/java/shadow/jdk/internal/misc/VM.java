package shadow.jdk.internal.misc;

public final class VM {
    public static volatile int initLevel;

    public static native void saveProperties(java.util.Map<String, String> properties);
    public static native void initLevel(int level);
}
