package shadow.java.lang.reflect;

public final class RecordComponent {
    public Class<?> clazz;
    public String name;
    public Class<?> type;
    public java.lang.reflect.Method accessor;
    public String signature;
    public byte[] annotations;
    public byte[] typeAnnotations;
}
