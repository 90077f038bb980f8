package shadow.java.lang;

public final class Class {
    public java.lang.String name;
    public char modifiers;
    public boolean primitive;
    public java.lang.Class<?> componentType;
    public Object[] enumConstants;
}
