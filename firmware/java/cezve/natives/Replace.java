package cezve.natives;

/** Like {@link Native}, for methods that have code. A build of the JDK without one can't be used. */
@interface Replace {
    String[] value() default {};
}
