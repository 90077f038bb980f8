package shadow.jdk.internal.ref;

public abstract class Cleaner {
    public abstract void clean();
}
