package shadow.java.lang.reflect;

public final class Field {
    public int slot;

    public Field(Class<?> owner, String name, Class<?> type, int flags, boolean isTrusted, int slot,
            String signature, byte[] annotations) {}
}
