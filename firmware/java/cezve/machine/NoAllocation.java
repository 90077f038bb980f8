package cezve.machine;

/**
 * Code during which nothing can be collected. The linker rejects allocation, throwing, use of the JDK, and
 * calls of code without this mark. Only such code may take an object's address.
 */
public @interface NoAllocation {}
