package shadow.java.lang;

public final class Thread {
    public boolean interrupted;
    public long eetop;
    public FieldHolder holder;
    public native void dispatchUncaughtException(java.lang.Throwable exception);

    public static final class FieldHolder {
        public int threadStatus;
        public long stackSize;
    }

    public native void exit();
}
