package shadow.java.lang;

public final class VersionProps {
    public static native void init(java.util.Map<java.lang.String, java.lang.String> properties);
}
