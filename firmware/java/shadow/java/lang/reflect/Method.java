package shadow.java.lang.reflect;

public final class Method {
    public int slot;

    public Method(Class<?> owner, String name, Class<?>[] parameters, Class<?> result, Class<?>[] exceptions,
            int flags, int slot, String signature, byte[] annotations, byte[] ofParameters, byte[] defaultValue) {}
}
