package cezve.library;

import cezve.machine.Native;
import cezve.machine.Replace;
import java.lang.reflect.Constructor;

/** What Cezve doesn't have. Other missing natives get an error from the VM that names the method. */
public final class Unsupported {
    private Unsupported() {}

    public static UnsatisfiedLinkError error(String what) {
        return new UnsatisfiedLinkError("Cezve does not support " + what);
    }

    public static UnsatisfiedLinkError methodHandles() {
        return error("method handles");
    }

    @Native("java/lang/invoke/MethodHandleNatives.resolve")
    static Object resolve(Object member, Object caller, int modes, boolean speculates) {
        throw methodHandles();
    }

    @Native("java/lang/invoke/MethodHandleNatives.init")
    static void unreflect(Object member, Object reflected) {
        throw methodHandles();
    }

    @Replace("java/lang/Runtime.loadLibrary0")
    static void loadLibrary(Runtime self, Class<?> caller, String name) {
        throw error("JNI libraries, such as " + name + " for System.loadLibrary");
    }

    @Replace("java/lang/Runtime.load0")
    static void load(Runtime self, Class<?> caller, String name) {
        throw error("JNI libraries, such as " + name + " for System.load");
    }

    @Native("java/util/zip/Inflater.init")
    static long inflater(boolean isRaw) {
        throw error("java.util.zip.Inflater");
    }

    @Native("java/util/zip/Deflater.init")
    static long deflater(int level, int strategy, boolean isRaw) {
        throw error("java.util.zip.Deflater");
    }

    @Replace({"java/net/InetAddress.<clinit>", "sun/nio/ch/Net.<clinit>"})
    static void network() {
        throw error("sockets and network addresses");
    }

    @Replace("java/lang/ProcessBuilder.start")
    static Process start(ProcessBuilder self) {
        throw error("starting processes");
    }

    @Replace("java/lang/ModuleLayer.boot")
    static ModuleLayer bootLayer() {
        throw error("module layers");
    }

    /** With it, any memory could be read and written. */
    @Replace("jdk/internal/foreign/AbstractMemorySegmentImpl.reinterpretInternal")
    static Object reinterpret(Object self, Class<?> caller, long size, Object scope, Object cleanup) {
        throw error("resizing a MemorySegment");
    }

    /** The JDK's private constructors take addresses, and make lookups with full access. */
    @Replace("sun/reflect/ReflectionFactory.newConstructorForSerialization")
    static Constructor<?> borrowConstructor(Object self, Class<?> type, Constructor<?> constructor) {
        if (constructor.getDeclaringClass().getClassLoader() == null && constructor.getParameterCount() > 0) {
            throw new UnsupportedOperationException("Cezve does not lend the JDK's constructors that take arguments");
        }
        return jdk.internal.reflect.ReflectionFactory.getReflectionFactory()
                .newConstructorForSerialization(type, constructor);
    }

    /** It would give the application the JDK's internals. Libraries expect this exception, and have another way. */
    @Replace("sun/misc/Unsafe.beforeMemoryAccess")
    static void accessMemory() {
        throw new UnsupportedOperationException("Cezve does not support the memory access of sun.misc.Unsafe");
    }
}
