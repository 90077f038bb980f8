package shadow.java.lang;

public final class AssertionStatusDirectives {
    public java.lang.String[] classes;
    public boolean[] classEnabled;
    public java.lang.String[] packages;
    public boolean[] packageEnabled;
    public boolean deflt;
}
