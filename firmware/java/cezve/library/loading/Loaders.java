package cezve.library.loading;

import cezve.library.Vm;
import cezve.library.host.Request;
import cezve.library.reflection.Primitives;
import cezve.machine.Native;
import cezve.machine.Service;
import cezve.machine.Supplies;
import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Set;
import jdk.internal.misc.Unsafe;

/** Loading through a program's own loaders (JVMS 5.3.2). */
@Supplies("java/lang/ClassLoader")
public final class Loaders {
    /** In the flags of {@code defineClass0}. */
    private static final int NESTMATE = 1;
    private static final int HIDDEN = 2;
    private static final int STRONG = 4;
    private static final int MAX_DIMENSIONS = 255;

    private Loaders() {}

    /** For the VM: the class that a class of a loader means by a name. */
    public static Class<?> resolve(ClassLoader loader, String name) {
        try {
            return find(loader, name);
        } catch (ClassNotFoundException missing) {
            throw (Error) new NoClassDefFoundError(name.replace('.', '/')).initCause(missing);
        }
    }

    private static Class<?> find(ClassLoader loader, String name) throws ClassNotFoundException {
        Class<?> type = Namespace.isBuiltIn(loader)
                ? Vm.find(name, loader == null ? Vm.IN_JDK : Vm.ANYWHERE) : Namespace.lookUp(loader, name);
        if (type == null && !Namespace.isBuiltIn(loader)) {
            synchronized (loader.isRegisteredAsParallelCapable() ? new Object() : loader) {
                type = ask(loader, name);
            }
        }
        if (type == null) {
            throw new ClassNotFoundException(name);
        }
        return type;
    }

    private static Class<?> ask(ClassLoader loader, String name) throws ClassNotFoundException {
        String attempt = Thread.currentThread().threadId() + " " + name;
        Set<String> resolving;
        synchronized (Namespace.class) {
            resolving = Namespace.of(loader).resolving;
            if (!resolving.add(attempt)) {
                throw new ClassCircularityError(name.replace('.', '/'));
            }
        }
        try {
            Class<?> type = loader.loadClass(name);
            return type == null || !type.getName().equals(name) ? null : Constraints.record(loader, type);
        } finally {
            synchronized (Namespace.class) {
                resolving.remove(attempt);
            }
        }
    }

    @Native("java/lang/Class.forName0")
    static Class<?> forName(String name, boolean initialises, ClassLoader loader, Class<?> caller)
            throws ClassNotFoundException {
        int dimensions = 0;
        while (name.startsWith("[", dimensions)) {
            dimensions++;
        }
        String element = name.substring(dimensions);
        Class<?> type = null;
        if (dimensions > 0 && element.length() == 1) {
            type = element.equals("V") ? null : Primitives.type(element.charAt(0));
        } else if (dimensions == 0 || (element.startsWith("L") && element.endsWith(";"))) {
            element = dimensions == 0 ? element : element.substring(1, element.length() - 1);
            type = element.isEmpty() || element.indexOf('/') >= 0 || element.startsWith("[")
                    ? null : find(loader, element);
        }
        if (type == null || dimensions > MAX_DIMENSIONS) {
            throw new ClassNotFoundException(name);
        }
        for (; dimensions > 0; dimensions--) {
            type = type.arrayType();
        }
        if (initialises) {
            Unsafe.getUnsafe().ensureClassInitialized(type);
        }
        return type;
    }

    @Native
    static Class<?> findBootstrapClass(String name) {
        return Vm.find(name, Vm.IN_JDK);
    }

    @Native
    static Class<?> findLoadedClass0(ClassLoader self, String name) {
        return name == null ? null
                : Namespace.isBuiltIn(self) ? Vm.find(name, Vm.LOADED) : Namespace.lookUp(self, name);
    }

    @Native
    static Class<?> defineClass1(ClassLoader loader, String name, byte[] bytes, int offset, int length,
            ProtectionDomain domain, String source) {
        return defineClass0(loader, null, name, bytes, offset, length, domain, false, 0, null);
    }

    @Native
    static Class<?> defineClass2(ClassLoader loader, String name, ByteBuffer buffer, int offset, int length,
            ProtectionDomain domain, String source) {
        byte[] bytes = new byte[length];
        buffer.get(offset, bytes);
        return defineClass1(loader, name, bytes, 0, length, domain, source);
    }

    @Native
    static Class<?> defineClass0(ClassLoader loader, Class<?> lookup, String name, byte[] bytes, int offset,
            int length, ProtectionDomain domain, boolean initialises, int flags, Object data) {
        if (length > bytes.length - offset || (offset | length) < 0) {
            throw new ArrayIndexOutOfBoundsException();
        }
        // The JDK adds the forms of method handles in a package where only it has a lookup, and proxies in their own.
        if (loader == null && lookup != null && !lookup.getPackageName().equals("java.lang.invoke")
                && !name.replace('/', '.').startsWith(Modules.PROXIES)) {
            throw new SecurityException("A class can't be added to the JDK's package " + lookup.getPackageName());
        }
        boolean isHidden = (flags & HIDDEN) != 0;
        Class<?> type = Vm.define(loader, name, Arrays.copyOfRange(bytes, offset, offset + length), isHidden);
        if (isHidden && (flags & NESTMATE) != 0) {
            Vm.joinNest(type, lookup);
        }
        if (isHidden && (flags & STRONG) != 0) {
            Namespace.keep(loader, type);
        }
        if (!isHidden && !Namespace.isBuiltIn(loader) && Constraints.record(loader, type) != type) {
            throw new LinkageError("loader " + Namespace.describe(loader) + " attempted duplicate class definition for "
                    + type.getName() + ".");
        }
        ((shadow.java.lang.Class) (Object) type).protectionDomain = domain;
        ((shadow.java.lang.Class) (Object) type).classData = data;
        String definer = loader == null ? "the JDK" : loader.getClass().getName();
        new Request(Service.CLASS_DEFINED).text(type.getName()).text(definer).send();
        if (initialises) {
            Unsafe.getUnsafe().ensureClassInitialized(type);
        } else if (lookup != null) {
            Vm.link(type);
        }
        return type;
    }
}
