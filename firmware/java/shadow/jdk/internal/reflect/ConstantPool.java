package shadow.jdk.internal.reflect;

public final class ConstantPool {
    public Object constantPoolOop;
}
