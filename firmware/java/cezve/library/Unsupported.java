package cezve.library;

import cezve.machine.Replace;
import java.lang.reflect.Constructor;

/** What Cezve doesn't have. Other missing natives get an error from the VM that names the method. */
public final class Unsupported {
    private Unsupported() {}

    public static UnsatisfiedLinkError error(String what) {
        return new UnsatisfiedLinkError("Cezve does not support " + what);
    }

    @Replace("java/lang/Runtime.loadLibrary0")
    static void loadLibrary(Runtime self, Class<?> caller, String name) {
        // The support library has the natives of these.
        boolean isBuiltIn = name.equals("management") || name.equals("management_ext") || name.equals("jimage");
        if (!isBuiltIn || caller == null || caller.getClassLoader() != null) {
            throw error("JNI libraries, such as " + name + " for System.loadLibrary");
        }
    }

    @Replace("java/lang/Runtime.load0")
    static void load(Runtime self, Class<?> caller, String name) {
        throw error("JNI libraries, such as " + name + " for System.load");
    }

    @Replace("java/lang/ProcessBuilder.start")
    static Process start(ProcessBuilder self) {
        throw error("starting processes");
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

    /** Only fields can be checked. Libraries expect this exception for the rest, and have another way. */
    @Replace("sun/misc/Unsafe.beforeMemoryAccess")
    static void accessMemory() {
        throw new UnsupportedOperationException("Cezve does not support the memory access of sun.misc.Unsafe");
    }
}
