package cezve.natives;

/** The JDK class whose methods a firmware class supplies. */
@interface Supplies {
    String value();
}
