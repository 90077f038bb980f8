package shadow.java.util;

public final class ServiceLoader {
    public Class<?> service;

    public static final class ModuleServicesLookupIterator {
        public ServiceLoader this$0;
    }
}
