package shadow.java.lang;

public final class StackWalker {
    public boolean retainClassRef;

    public native boolean hasOption(java.lang.StackWalker.Option option);
}
