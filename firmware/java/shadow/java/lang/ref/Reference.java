package shadow.java.lang.ref;

public final class Reference {
    public Object referent;
    public ReferenceQueue queue;
}
