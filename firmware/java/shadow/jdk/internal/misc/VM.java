package shadow.jdk.internal.misc;

public final class VM {
    public static native void saveProperties(java.util.Map<String, String> properties);
    public static native void initLevel(int level);
}
