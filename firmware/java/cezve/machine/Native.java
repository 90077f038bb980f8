package cezve.machine;

/**
 * Supplies native methods of the JDK, if this build has them.
 *
 * <p>Each value is a name, or {@code package/Class.name}; the default is the method's own name. Overloads are
 * told apart by the kinds of their arguments: int or float, long or double, reference. A receiver comes first.
 */
public @interface Native {
    String[] value() default {};
}
