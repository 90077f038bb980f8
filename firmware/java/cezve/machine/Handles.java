package cezve.machine;

/** Marks the handler of some traps. */
public @interface Handles {
    int[] value();
}
