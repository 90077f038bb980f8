package shadow.java.lang.invoke;

public class VarHandle {
    public boolean exact;

    public VarHandle(VarForm form) {}

    public native java.lang.invoke.VarHandle withInvokeExactBehavior();

    public native java.lang.invoke.VarHandle withInvokeBehavior();

    public native Class<?> varType();

    public native java.util.List<Class<?>> coordinateTypes();

    public native boolean isAccessModeSupported(java.lang.invoke.VarHandle.AccessMode mode);
}
