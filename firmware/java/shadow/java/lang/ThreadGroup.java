package shadow.java.lang;

public final class ThreadGroup {
    public ThreadGroup() {}
    public ThreadGroup(ThreadGroup parent, java.lang.String name, int maxPriority, boolean daemon) {}
}
