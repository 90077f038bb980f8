package cezve.library;

import java.util.Map;
import java.util.WeakHashMap;

/** Remembers why a class's initialisation failed, as the cause of the errors that later uses of the class get. */
public final class FailedInitialisers {
    /** It is null until a class fails. */
    private static Map<Class<?>, Throwable> causes;

    private FailedInitialisers() {}

    /** It keeps a description with HotSpot's wording, since the exception or its frames could keep the class loaded. */
    public static void record(Class<?> type, Throwable thrown) {
        shadow.java.lang.Throwable original = (shadow.java.lang.Throwable) (Object) thrown;
        Throwable cause = new ExceptionInInitializerError("Exception " + thrown.getClass().getName()
                + (original.detailMessage == null ? "" : ": " + original.detailMessage)
                + " [in thread \"" + Thread.currentThread().getName() + "\"]");
        cause.setStackTrace(original.getOurStackTrace());
        ((shadow.java.lang.Throwable) (Object) cause).backtrace = null;
        synchronized (FailedInitialisers.class) {
            causes = causes != null ? causes : new WeakHashMap<>();
            causes.put(type, cause);
        }
    }

    public static synchronized Error errorFor(Class<?> type) {
        Error error = new NoClassDefFoundError("Could not initialize class " + type.getName());
        if (causes != null && causes.containsKey(type)) {
            error.initCause(causes.get(type));
        }
        return error;
    }
}
