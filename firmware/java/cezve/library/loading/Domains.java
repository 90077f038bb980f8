package cezve.library.loading;

import cezve.library.host.HostNames;
import cezve.machine.Replace;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;

/** The protection domains of the classes that the VM has defined itself. Each is made when it is first asked for. */
final class Domains {
    /** One for each place on the class path. */
    private static final List<ProtectionDomain> KNOWN = new ArrayList<>();

    private Domains() {}

    private static synchronized ProtectionDomain ofPlace(String address) {
        for (ProtectionDomain known : KNOWN) {
            if (known.getCodeSource().getLocation().toString().equals(address)) {
                return known;
            }
        }
        URL location = ResourceUrls.make(address, null);
        CodeSource source = new CodeSource(location, (CodeSigner[]) null);
        // The source has a text of its own, for comparing.
        HostNames.keep(((shadow.java.security.CodeSource) (Object) source).locationNoFragString);
        KNOWN.add(new ProtectionDomain(source, new Permissions(), AppLoader.instance, null));
        return KNOWN.getLast();
    }

    private static ProtectionDomain find(Class<?> type) {
        int lambda = type.getName().indexOf("$$Lambda");
        if (type.isHidden() && lambda > 0) {
            try {
                return of(Class.forName(type.getName().substring(0, lambda), false, type.getClassLoader()));
            } catch (ClassNotFoundException hiddenToo) {
                return shadow.java.lang.Class.Holder.allPermDomain;
            }
        }
        if (type.getClassLoader() != AppLoader.instance || type.isArray() || (type.getSuperclass() == Proxy.class
                && Proxy.isProxyClass(type))) {
            return shadow.java.lang.Class.Holder.allPermDomain;
        }
        // From a round address, the garbage of any name ends before the next one.
        HostNames.pad();
        ProtectionDomain domain = ofPlace(AppLoader.originOf(type).text());
        HostNames.handOut();
        return domain;
    }

    @Replace("java/lang/Class.getProtectionDomain")
    static ProtectionDomain of(Class<?> self) {
        shadow.java.lang.Class mirror = (shadow.java.lang.Class) (Object) self;
        if (mirror.protectionDomain == null) {
            mirror.protectionDomain = find(self);
        }
        return mirror.protectionDomain;
    }
}
