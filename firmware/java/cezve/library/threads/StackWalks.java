package cezve.library.threads;

import cezve.machine.Native;
import cezve.machine.Replace;
import cezve.machine.Supplies;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@code StackWalker}, on the frames that a Throwable would record. */
@Supplies("java/lang/StackWalker")
public final class StackWalks {
    private StackWalks() {}

    private static Class<?> classOf(StackTraceElement element) {
        return ((shadow.java.lang.StackTraceElement) (Object) element).declaringClassObject;
    }

    private static List<StackWalker.StackFrame> frames(boolean showsClasses, boolean showsReflection) {
        List<StackWalker.StackFrame> frames = new ArrayList<>();
        for (StackTraceElement element : new Throwable().getStackTrace()) {
            if (showsReflection || classOf(element) != Method.class && classOf(element) != Constructor.class) {
                frames.add(new Frame(element, showsClasses));
            }
        }
        return frames;
    }

    private static List<StackWalker.StackFrame> frames(shadow.java.lang.StackWalker walker) {
        return frames(walker.retainClassRef, walker.hasOption(StackWalker.Option.SHOW_REFLECT_FRAMES)
                || walker.hasOption(StackWalker.Option.SHOW_HIDDEN_FRAMES));
    }

    @Replace
    static Object walk(shadow.java.lang.StackWalker self, Function<Stream<StackWalker.StackFrame>, Object> function) {
        return function.apply(frames(self).stream());
    }

    @Replace
    static void forEach(shadow.java.lang.StackWalker self, Consumer<StackWalker.StackFrame> action) {
        frames(self).forEach(action);
    }

    @Replace
    static Class<?> getCallerClass(shadow.java.lang.StackWalker self) {
        List<StackWalker.StackFrame> frames = frames(self.retainClassRef, false);
        if (frames.size() < 2) {
            throw new IllegalCallerException("no caller");
        }
        return frames.get(1).getDeclaringClass();
    }

    @Native("jdk/internal/misc/VM.latestUserDefinedLoader0")
    static ClassLoader nearestLoader() {
        for (StackTraceElement element : new Throwable().getStackTrace()) {
            if (classOf(element).getClassLoader() != null) {
                return classOf(element).getClassLoader();
            }
        }
        return null;
    }

    private static final class Frame implements StackWalker.StackFrame {
        private final StackTraceElement element;
        private final boolean showsClass;

        Frame(StackTraceElement element, boolean showsClass) {
            this.element = element;
            this.showsClass = showsClass;
        }

        @Override
        public Class<?> getDeclaringClass() {
            if (!showsClass) {
                throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
            }
            return classOf(element);
        }

        @Override
        public String getClassName() {
            return element.getClassName();
        }

        @Override
        public String getMethodName() {
            return element.getMethodName();
        }

        @Override
        public int getByteCodeIndex() {
            return -1;
        }

        @Override
        public String getFileName() {
            return element.getFileName();
        }

        @Override
        public int getLineNumber() {
            return element.getLineNumber();
        }

        @Override
        public boolean isNativeMethod() {
            return false;
        }

        @Override
        public StackTraceElement toStackTraceElement() {
            return element;
        }

        @Override
        public String toString() {
            return element.toString();
        }
    }
}
