package shadow.java.lang.reflect;

public final class Constructor {
    public int slot;

    public Constructor(Class<?> owner, Class<?>[] parameters, Class<?>[] exceptions, int flags, int slot,
            String signature, byte[] annotations, byte[] ofParameters) {}
}
