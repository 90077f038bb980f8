package cezve.natives;

import cezve.classes.Klass;
import cezve.classes.Method;
import cezve.classes.Mirrors;
import cezve.machine.Magic;
import cezve.machine.Native;
import cezve.machine.Replace;
import cezve.runtime.Backtraces;
import cezve.runtime.Strings;
import cezve.threads.Scheduler;

public final class ThrowableNatives {
    private ThrowableNatives() {}

    @Native("java/lang/Throwable.fillInStackTrace")
    static Object fillInStackTrace(shadow.java.lang.Throwable self, int unused) {
        record(self, Backtraces.capture(Scheduler.running, Klass.of(self)));
        return self;
    }

    public static void record(shadow.java.lang.Throwable throwable, int[] trace) {
        throwable.backtrace = trace;
        throwable.depth = trace.length / 2;
    }

    @Native("java/lang/StackTraceElement.initStackTraceElements")
    static void describeFrames(shadow.java.lang.StackTraceElement[] elements, int[] trace, int depth) {
        for (int index = 0; index < depth; index++) {
            Method method = Magic.at(trace[2 * index]);
            Klass owner = method.owner;
            int sourceFile = owner.constants.findAttribute(owner.attributes, Magic.utf8("SourceFile"));
            shadow.java.lang.StackTraceElement element = elements[index];
            element.moduleName = owner.module == null ? null : Strings.intern(owner.module.text());
            element.declaringClassObject = Mirrors.of(owner);
            element.declaringClass = Strings.intern(owner.javaName());
            element.methodName = Strings.intern(method.name.text());
            element.fileName = sourceFile == 0 ? null : Strings.intern(owner.constants.utf8At(sourceFile).text());
            element.lineNumber = method.lineAt(trace[2 * index + 1]);
        }
    }

    /** It would decide whether to show a loader's name and a module's version, which are never given. */
    @Replace("java/lang/StackTraceElement.computeFormat")
    static void computeFormat(Object self) {}

    @Native("java/lang/NullPointerException.getExtendedNPEMessage")
    static String describeNull(Object self) {
        return null;
    }
}
