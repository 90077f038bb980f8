package cezve.library.loading;

import cezve.library.host.Request;
import cezve.machine.Replace;
import cezve.machine.Service;
import cezve.metadata.ConstantPool;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import jdk.internal.module.ServicesCatalog.ServiceProvider;

/**
 * The services that modules provide: the JDK's, and those of a module path. It reads only that part of their
 * descriptors, since ModuleDescriptor would take many times as long as most of the programs that ask.
 */
public final class Providers {
    private static final String DESCRIPTOR = "module-info.class";

    /** Whether the class path was given as a module path. */
    public static boolean hasModulePath;
    /** By a service's name: the module and the class of each provider. */
    private static Map<String, List<String[]>> inJdk;
    private static Map<String, List<String[]>> onModulePath;

    private final byte[] file;
    private final int[] constants;
    private int next;

    private Providers(byte[] file) {
        this.file = file;
        next = 8;
        constants = new int[u2()];
        for (int index = 1; index < constants.length; index++) {
            int tag = file[next++];
            constants[index] = next;
            int first = u2();
            next += tag == ConstantPool.UTF8 ? first : tag == ConstantPool.INTEGER || tag == ConstantPool.FLOAT ? 2
                    : tag == ConstantPool.LONG || tag == ConstantPool.DOUBLE ? 6 : 0;
            index += tag == ConstantPool.LONG || tag == ConstantPool.DOUBLE ? 1 : 0;
        }
    }

    private int u2At(int position) {
        return ((file[position] & 0xff) << 8) | (file[position + 1] & 0xff);
    }

    private int u2() {
        return u2At((next += 2) - 2);
    }

    private String text(int index) {
        return new String(file, constants[index] + 2, u2At(constants[index]));
    }

    private String nextClass() {
        return text(u2At(constants[u2()])).replace('/', '.');
    }

    private void skipList(int itemBytes) {
        int count = u2();
        next += count * itemBytes;
    }

    private void addTo(Map<String, List<String[]>> services, String module) {
        // A descriptor has flags and a name, but no superclass, interfaces, fields or methods.
        next += 14;
        while (!text(u2()).equals("Module")) {
            int length = (u2() << 16) | u2();
            next += length;
        }
        // Its length, name, flags and version come first, and then what it requires, exports, opens and uses.
        next += 10;
        skipList(6);
        for (int list = 0; list < 2; list++) {
            for (int packages = u2(); packages > 0; packages--) {
                next += 4;
                skipList(2);
            }
        }
        skipList(2);
        for (int provided = u2(); provided > 0; provided--) {
            String service = nextClass();
            services.putIfAbsent(service, new ArrayList<>());
            for (int providers = u2(); providers > 0; providers--) {
                services.get(service).add(new String[] {module, nextClass()});
            }
        }
    }

    /** The names of the JDK's modules that a program can use. */
    static List<String> jdkModules() {
        List<String> names = new ArrayList<>();
        for (String name : new Request(Service.MODULES).send().texts()) {
            if (!name.startsWith("jdk.incubator.")) {
                names.add(name);
            }
        }
        return names;
    }

    private static synchronized List<String[]> inJdk(String service) {
        if (inJdk == null) {
            Map<String, List<String[]>> services = new HashMap<>();
            for (String module : jdkModules()) {
                new Providers(Resources.read(module, DESCRIPTOR, 0)).addTo(services, module);
            }
            inJdk = services;
        }
        return inJdk.get(service);
    }

    /** Where the class path lists a service in the older way too, ServiceLoader finds its providers there. */
    private static synchronized List<String[]> onModulePath(String service) {
        if (onModulePath == null) {
            onModulePath = new HashMap<>();
            String[] addresses = Resources.addresses("", DESCRIPTOR);
            for (int which = 0; which < addresses.length; which++) {
                if (!addresses[which].startsWith("jrt:")) {
                    new Providers(Resources.read("", DESCRIPTOR, which)).addTo(onModulePath, null);
                }
            }
        }
        return Resources.addresses("", "META-INF/services/" + service).length > 0 ? null : onModulePath.get(service);
    }

    /** The stock method would read the descriptor of one of the JDK's modules, only to see that it is not automatic. */
    @Replace("java/util/ServiceLoader.inExplicitModule")
    static boolean isInExplicitModule(Object self, Class<?> provider) {
        Module module = provider.getModule();
        return module.isNamed() && (module.getClassLoader() == null || !module.getDescriptor().isAutomatic());
    }

    private static Iterator<ServiceProvider> inLayersOf(ClassLoader loader, String service) {
        JavaLangAccess access = SharedSecrets.getJavaLangAccess();
        return access.layers(loader).flatMap(layer -> access.getServicesCatalog(layer).findServices(service).stream())
                .iterator();
    }

    @Replace("java/util/ServiceLoader$ModuleServicesLookupIterator.iteratorFor")
    static Iterator<ServiceProvider> of(shadow.java.util.ServiceLoader.ModuleServicesLookupIterator self,
            ClassLoader loader) {
        Class<?> service = self.this$0.service;
        List<String[]> found = loader == null && service.getClassLoader() == null ? inJdk(service.getName())
                : loader == AppLoader.instance && hasModulePath ? onModulePath(service.getName()) : null;
        if (found == null && loader != null && Modules.hasLayers) {
            return inLayersOf(loader, service.getName());
        }
        if (found == null) {
            return Collections.emptyIterator();
        }
        List<ServiceProvider> providers = new ArrayList<>();
        for (String[] provider : found) {
            Object module = loader == null ? Modules.named(provider[0]) : loader.getUnnamedModule();
            providers.add(new ServiceProvider((Module) module, provider[1]));
        }
        return providers.iterator();
    }
}
