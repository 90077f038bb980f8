package cezve.machine;

/** A method that the firmware's fused code takes in whatever its size. Its constant arguments then cost nothing. */
public @interface Inlined {}
