package cezve.machine;

/** Marks a {@link Metadata} class whose records last only while one method is optimised. */
public @interface InWorkspace {}
