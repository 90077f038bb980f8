package cezve.natives;

import cezve.loading.Mirrors;
import cezve.loading.Strings;
import cezve.machine.Magic;
import cezve.machine.Native;
import cezve.machine.Supplies;
import cezve.metadata.Instructions;
import cezve.metadata.Klass;
import cezve.metadata.Method;
import cezve.runtime.Backtraces;
import cezve.threads.Task;

@Supplies("cezve/library/Vm")
final class ThrowableNatives {
    private ThrowableNatives() {}

    @Native("java/lang/Throwable.fillInStackTrace")
    static Object fillInStackTrace(shadow.java.lang.Throwable self, int unused) {
        int[] trace = Backtraces.forThrowable(Klass.of(self));
        self.backtrace = trace;
        self.depth = trace.length >> 1;
        return self;
    }

    @Native
    static void trace(shadow.java.lang.Thread thread, shadow.java.lang.Throwable into, int most, boolean showsHidden) {
        Task task = Task.of(thread);
        int[] trace = task == null ? new int[0] : Backtraces.roomFor(task.stack, most);
        into.backtrace = trace;
        into.depth = task == null ? 0 : Backtraces.fill(trace, task.stack, null, showsHidden);
    }

    @Native
    static void describeFrame(int[] trace, int index, shadow.java.lang.StackTraceElement element) {
        Method method = Backtraces.methodAt(trace, index);
        Klass owner = method.owner;
        element.moduleName = owner.module == null ? null : Strings.intern(owner.module.text());
        element.declaringClass = Strings.intern(owner.javaName());
        element.methodName = Strings.intern(method.name.text());
        element.lineNumber = -1;
        try {
            int source = owner.constants.findAttribute(owner.file.attributes, Magic.utf8("SourceFile"));
            element.fileName = source == 0 ? null : Strings.intern(Strings.textAt(owner.constants, source));
            element.lineNumber = method.lineAt(Backtraces.addressAt(trace, index));
        } catch (NoClassDefFoundError notInFlash) {
            // A board may lack the file of a class of the zygote. The trace is still worth having.
        }
    }

    @Native
    static Class<?> frameClass(int[] trace, int index) {
        return Mirrors.of(Backtraces.classAt(trace, index));
    }

    @Native
    static String frameDescriptor(int[] trace, int index) {
        return Backtraces.methodAt(trace, index).descriptor.text();
    }

    @Native
    static int frameOffset(int[] trace, int index) {
        int code = Backtraces.methodAt(trace, index).code;
        return Instructions.startOf(code, Backtraces.addressAt(trace, index)) - code;
    }
}
