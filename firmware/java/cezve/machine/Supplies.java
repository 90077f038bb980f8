package cezve.machine;

/** The JDK class whose methods a firmware class supplies. */
public @interface Supplies {
    String value();
}
