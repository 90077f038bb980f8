package shadow.java.lang.reflect;

public final class Parameter {
    public Parameter(String name, int flags, java.lang.reflect.Executable owner, int index) {}
}
