package shadow.java.util.concurrent.locks;

public final class AbstractOwnableSynchronizer {
    public Thread exclusiveOwnerThread;
}
