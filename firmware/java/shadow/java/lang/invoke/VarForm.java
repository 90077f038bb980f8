package shadow.java.lang.invoke;

public final class VarForm {
}
