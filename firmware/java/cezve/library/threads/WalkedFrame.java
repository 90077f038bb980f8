package cezve.library.threads;

import java.lang.invoke.MethodType;

/** A frame that a {@code StackWalker} has come to. It tells what that walker's options allow. */
final class WalkedFrame implements StackWalker.StackFrame {
    private final shadow.java.lang.StackWalker walker;
    private final Backtrace frames;
    private final int index;
    private StackTraceElement element;

    WalkedFrame(shadow.java.lang.StackWalker walker, Backtrace frames, int index) {
        this.walker = walker;
        this.frames = frames;
        this.index = index;
    }

    private boolean hasMethod() {
        return !walker.hasOption(StackWalker.Option.DROP_METHOD_INFO);
    }

    private void requireMethod() {
        if (!hasMethod()) {
            throw new UnsupportedOperationException();
        }
    }

    @Override
    public Class<?> getDeclaringClass() {
        if (!walker.retainClassRef) {
            throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
        }
        return frames.classAt(index);
    }

    @Override
    public String getClassName() {
        return frames.classAt(index).getName();
    }

    @Override
    public String getMethodName() {
        return toStackTraceElement().getMethodName();
    }

    @Override
    public MethodType getMethodType() {
        requireMethod();
        ClassLoader loader = getDeclaringClass().getClassLoader();
        return MethodType.fromMethodDescriptorString(frames.descriptorAt(index), loader);
    }

    @Override
    public String getDescriptor() {
        return getMethodType().descriptorString();
    }

    @Override
    public int getByteCodeIndex() {
        requireMethod();
        return frames.offsetAt(index);
    }

    @Override
    public String getFileName() {
        return toStackTraceElement().getFileName();
    }

    @Override
    public int getLineNumber() {
        return toStackTraceElement().getLineNumber();
    }

    @Override
    public boolean isNativeMethod() {
        requireMethod();
        return false;
    }

    @Override
    public StackTraceElement toStackTraceElement() {
        requireMethod();
        if (element == null) {
            element = frames.elementAt(index);
        }
        return element;
    }

    @Override
    public String toString() {
        return hasMethod() ? toStackTraceElement().toString() : getClassName() + " ";
    }
}
