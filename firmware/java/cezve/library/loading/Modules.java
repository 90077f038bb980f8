package cezve.library.loading;

import cezve.library.Vm;
import cezve.library.reflection.Openings;
import cezve.machine.Replace;
import cezve.machine.Supplies;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import shadow.java.lang.Module;

/**
 * Modules without the module system. Each of the JDK's has a name, and reads its descriptor only if asked. Among
 * themselves they hide nothing; from the application, what their descriptors hide.
 */
@Supplies("java/lang/Module")
public final class Modules {
    static final String PROXIES = "jdk.proxy";
    private static final String HIDDEN_PROXIES = "com.sun.proxy.";
    private static final String UNSUPPORTED = "jdk.unsupported";

    private static final Map<String, Module> BY_NAME = new HashMap<>();
    private static int proxyModules;
    /** Whether the program has made a layer of its own. */
    static volatile boolean hasLayers;
    /** For each module of such a layer, the packages that the JDK has exported to it, as XSLT does for its code. */
    private static Map<Module, Set<String>> lent;
    /** What {@code --add-opens} has named, each as in {@code java.base/java.util}. It is null if that is nothing. */
    private static Set<String> opened;

    private Modules() {}

    /** The packages of {@code jdk.unsupported} are open in any case. */
    public static void open(String modulesPackage) {
        if (!modulesPackage.startsWith(UNSUPPORTED + "/")) {
            opened = opened != null ? opened : new HashSet<>();
            opened.add(modulesPackage);
        }
    }

    public static boolean hasOpened() {
        return opened != null;
    }

    public static boolean isOpened(Class<?> type) {
        return opened != null && opened.contains(type.getModule().getName() + "/" + type.getPackageName());
    }

    static Module make(String name, ClassLoader loader) {
        Module module = new Module(loader);
        module.name = name;
        return module;
    }

    static synchronized Module named(String name) {
        if (!BY_NAME.containsKey(name)) {
            Module module = make(name, null);
            module.enableNativeAccess = true;
            BY_NAME.put(name, module);
        }
        return BY_NAME.get(name);
    }

    @Replace("java/lang/Class.getModule")
    static Module moduleOf(Class<?> self) {
        shadow.java.lang.Class mirror = (shadow.java.lang.Class) (Object) self;
        if (mirror.module == null) {
            ClassLoader loader = self.getClassLoader();
            String packageName = self.getPackageName();
            if ((packageName.startsWith(PROXIES) || packageName.startsWith(HIDDEN_PROXIES))
                    && self.getSuperclass() == Proxy.class) {
                mirror.module = forProxies(loader);
            } else {
                Module own = loader == null ? named(Vm.moduleOf(self))
                        : hasLayers ? Namespace.moduleOf(loader, packageName) : null;
                mirror.module = own != null ? own : (Module) (Object) loader.getUnnamedModule();
            }
        }
        return mirror.module;
    }

    @Replace("java/lang/reflect/Proxy$ProxyBuilder.getDynamicModule")
    static Module forProxies(ClassLoader loader) {
        synchronized (Namespace.class) {
            Namespace namespace = Namespace.of(loader);
            if (namespace.proxies == null) {
                namespace.proxies = (java.lang.Module) (Object) make(PROXIES + ++proxyModules, loader);
            }
            return (Module) (Object) namespace.proxies;
        }
    }

    @Replace("java/lang/invoke/MethodHandleProxies.newDynamicModule")
    static Module forHandleProxies(ClassLoader loader, Set<Class<?>> types) {
        return forProxies(loader);
    }

    static boolean isForProxies(Module module) {
        return module.name != null && module.layer == null && module.name.startsWith(PROXIES);
    }

    static boolean isOfJdk(Module module) {
        return module.name != null && module.layer == null && !isForProxies(module);
    }

    @Replace
    static ModuleDescriptor getDescriptor(Module self) throws IOException {
        if (self.descriptor == null && self.name != null) {
            self.descriptor = isForProxies(self)
                    ? ModuleDescriptor.newModule(self.name).packages(Set.of(self.name, HIDDEN_PROXIES + self.name))
                            .build()
                    : ModuleDescriptor.read(Resources.findResourceAsStream(self.name, "module-info.class"));
        }
        return self.descriptor;
    }

    @Replace
    static Set<String> getPackages(Module self) throws IOException {
        if (self.name != null) {
            return getDescriptor(self).packages();
        }
        Set<String> names = new HashSet<>();
        for (Package defined : self.loader == null ? new Package[0] : self.loader.getDefinedPackages()) {
            names.add(defined.getName());
        }
        return names;
    }

    /**
     * For the VM: whether a class with a name may link to a public one of the JDK's. The class path's loader is null.
     */
    public static boolean exports(Class<?> type, ClassLoader loader, String user) {
        Module inLayer = !hasLayers ? null : Namespace.moduleOf(loader != null ? loader : AppLoader.instance,
                user.substring(0, Math.max(user.lastIndexOf('.'), 0)));
        Object asking = inLayer != null ? inLayer : AppLoader.instance.getUnnamedModule();
        return type.getModule().isExported(type.getPackageName(), (java.lang.Module) asking);
    }

    @Replace("implIsExportedOrOpen")
    static boolean shows(Module self, String packageName, Module other, boolean isForReflection) throws IOException {
        boolean isInsider = other.name != null && other.layer == null;
        if (self.name == null || self.layer != null || isInsider || self.name.equals(UNSUPPORTED)) {
            return true;
        }
        if (isForReflection) {
            return opened != null && opened.contains(self.name + "/" + packageName) && !Openings.isRaw(packageName);
        }
        if (other.layer != null && isLent(packageName, other)) {
            return true;
        }
        if (packageName.startsWith("java.") || packageName.equals("cezve.io") || isForProxies(self)) {
            return !packageName.endsWith(".peer");
        }
        if (!self.name.equals("java.base") || packageName.startsWith("javax.")) {
            for (ModuleDescriptor.Exports export : getDescriptor(self).exports()) {
                if (!export.isQualified() && export.source().equals(packageName)) {
                    return true;
                }
            }
        }
        return false;
    }

    @Replace({"canRead", "canUse"})
    static boolean may(Module self, Object other) {
        return Objects.requireNonNull(other) != null;
    }

    @Replace
    static synchronized void implAddExportsOrOpens(Module self, String packageName, Module other, boolean opens,
            boolean tellsVm) {
        if (isOfJdk(self) && other.layer != null) {
            lent = lent != null ? lent : new WeakHashMap<>();
            lent.putIfAbsent(other, new HashSet<>());
            lent.get(other).add(packageName);
        }
    }

    private static synchronized boolean isLent(String packageName, Module other) {
        return lent != null && lent.getOrDefault(other, Set.of()).contains(packageName);
    }
}
