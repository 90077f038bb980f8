package shadow.java.lang.reflect;

public final class AccessibleObject {
    public boolean override;

    public native void throwInaccessibleObjectException(Class<?> caller, Class<?> declaringClass);
}
