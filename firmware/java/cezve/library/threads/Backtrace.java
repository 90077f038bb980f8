package cezve.library.threads;

import cezve.library.Vm;
import java.lang.ref.Reference;

/** A thread's frames at one moment. It is never thrown: a Throwable is where a VM keeps frames. */
@SuppressWarnings("serial")
final class Backtrace extends Throwable {
    Backtrace(Thread thread, int mostFrames, boolean showsHidden) {
        Vm.trace(thread, this, mostFrames, showsHidden);
    }

    @Override
    public Throwable fillInStackTrace() {
        return this;
    }

    /** The VM's own record of them. Only this object keeps their classes loaded, so it must outlive each use. */
    private Object record() {
        return ((shadow.java.lang.Throwable) (Object) this).backtrace;
    }

    Class<?> classAt(int index) {
        Class<?> type = Vm.frameClass(record(), index);
        Reference.reachabilityFence(this);
        return type;
    }

    String descriptorAt(int index) {
        String descriptor = Vm.frameDescriptor(record(), index);
        Reference.reachabilityFence(this);
        return descriptor;
    }

    int offsetAt(int index) {
        int offset = Vm.frameOffset(record(), index);
        Reference.reachabilityFence(this);
        return offset;
    }

    StackTraceElement elementAt(int index) {
        StackTraceElement element = TraceElements.of(record(), index);
        Reference.reachabilityFence(this);
        return element;
    }

    int depth() {
        return ((shadow.java.lang.Throwable) (Object) this).depth;
    }
}
