package cezve.library.loading;

import cezve.library.Vm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a loader's names stand for: the classes that it has defined, or has been asked for by the VM. */
final class Namespace {
    /** The null loader's. */
    private static Namespace boot;

    final Map<String, Class<?>> classes = new HashMap<>();
    /** The names on which other loaders must agree with this one. */
    final Map<String, Constraints.Bond> bonds = new HashMap<>();
    /** The hidden classes that are to stay loaded for as long as the loader lives. */
    private final List<Class<?>> kept = new ArrayList<>();
    /** Each thread's identifier with each name that it is resolving, so that a circle is noticed. */
    final Set<String> resolving = new HashSet<>();
    Module proxies;
    /** By package, the modules that a program's layers have given this loader. */
    private final Map<String, shadow.java.lang.Module> modules = new HashMap<>();

    private Namespace() {}

    /** It is the only entry in a list that HotSpot would fill. All use of a namespace needs this class's monitor. */
    static Namespace of(ClassLoader loader) {
        if (loader == null) {
            return boot != null ? boot : (boot = new Namespace());
        }
        List<Object> holder = ((shadow.java.lang.ClassLoader) (Object) loader).classes;
        if (holder.isEmpty()) {
            holder.add(new Namespace());
        }
        return (Namespace) holder.get(0);
    }

    static boolean isBuiltIn(ClassLoader loader) {
        return loader == null || loader == AppLoader.instance;
    }

    /** What a name stands for already, or null. The JDK's classes are loaded for this, since nobody can tell. */
    static synchronized Class<?> lookUp(ClassLoader loader, String name) {
        if (!isBuiltIn(loader)) {
            return of(loader).classes.get(name);
        }
        Class<?> loaded = loader == null ? null : Vm.find(name, Vm.LOADED);
        return loaded != null ? loaded : Vm.find(name, Vm.IN_JDK);
    }

    static synchronized void keep(ClassLoader loader, Class<?> hidden) {
        of(loader).kept.add(hidden);
    }

    static synchronized void addModule(ClassLoader loader, shadow.java.lang.Module module) {
        for (String name : module.descriptor.packages()) {
            if (name.startsWith("java.") || of(loader).modules.putIfAbsent(name, module) != null) {
                throw new IllegalStateException("Package " + name + " can't be in module " + module.name);
            }
        }
    }

    /** Null if a package is in its loader's unnamed module. */
    static synchronized shadow.java.lang.Module moduleOf(ClassLoader loader, String packageName) {
        return of(loader).modules.get(packageName);
    }

    static String describe(ClassLoader loader) {
        return loader == null ? "'bootstrap'" : ((shadow.java.lang.ClassLoader) (Object) loader).nameAndId;
    }
}
