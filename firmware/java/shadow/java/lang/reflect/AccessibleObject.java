package shadow.java.lang.reflect;

public final class AccessibleObject {
    public boolean override;
}
