package cezve.machine;

/**
 * Names a method whose calls {@code cezve diff} watches, to replay what may rightly differ into the reference
 * VM. It costs the chip nothing.
 */
public @interface Observed {
    String value();
}
