package cezve.machine;

/** Like {@link Native}, for methods that have code. A build of the JDK without one can't be used. */
public @interface Replace {
    String[] value() default {};
}
