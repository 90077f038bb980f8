package shadow.java.lang.invoke;

public final class MethodHandles {
    public static final class Lookup {
        public Lookup(Class<?> lookupClass) {}
    }
}
