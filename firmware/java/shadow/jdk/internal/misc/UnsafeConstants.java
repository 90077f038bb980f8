package shadow.jdk.internal.misc;

public final class UnsafeConstants {
    public static int ADDRESS_SIZE0;
    public static int PAGE_SIZE;
}
