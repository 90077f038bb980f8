package shadow.java.lang;

public final class String {
    public byte[] value;
    public byte coder;
}
