package shadow.jdk.internal.ref;

public final class CleanerImpl {
    public java.lang.ref.ReferenceQueue<Object> queue;
}
