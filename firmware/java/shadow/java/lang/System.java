package shadow.java.lang;

public final class System {
    public static java.io.InputStream in;
    public static java.io.PrintStream out;
    public static java.io.PrintStream err;
    public static java.io.InputStream initialIn;
    public static java.io.PrintStream initialErr;
    public static java.util.Properties props;
    public static java.lang.String lineSeparator;
    public static native void setJavaLangAccess();
    public static native java.util.Properties createProperties(
            java.util.Map<java.lang.String, java.lang.String> properties);
}
