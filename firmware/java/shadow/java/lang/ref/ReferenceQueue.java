package shadow.java.lang.ref;

public abstract class ReferenceQueue {
    public static ReferenceQueue ENQUEUED;

    public Reference head;
    public Lock lock;

    public abstract boolean enqueue(Reference reference);

    public abstract Reference poll0();

    public static final class Lock {}
}
