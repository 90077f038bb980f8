package shadow.jdk.internal.reflect;

public class FieldAccessorImpl {
    public FieldAccessorImpl(java.lang.reflect.Field field) {}

    public native void ensureObj(Object object);

    public native IllegalArgumentException newGetIllegalArgumentException(String type);

    public native void throwSetIllegalArgumentException(Object value);

    public native void throwSetIllegalArgumentException(String type, String value);

    public native void throwFinalFieldIllegalAccessException(Object value);

    public native void throwFinalFieldIllegalAccessException(String type, String value);
}
