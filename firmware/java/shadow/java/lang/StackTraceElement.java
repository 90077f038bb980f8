package shadow.java.lang;

public final class StackTraceElement {
    public java.lang.Class<?> declaringClassObject;
    public java.lang.String moduleName;
    public java.lang.String declaringClass;
    public java.lang.String methodName;
    public java.lang.String fileName;
    public int lineNumber;
}
