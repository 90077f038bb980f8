package cezve.machine;

/**
 * An object of the firmware's own. It never moves and is never freed.
 *
 * <p>It has no hub, so the library must never see one: no strings of it, no {@code instanceof}, no heap arrays.
 * The collector doesn't look inside, so it must not refer to the heap; it keeps a root's address instead.
 */
public abstract class Metadata {
    protected Metadata() {}

    /** Zeroed memory that is never freed. The linker sends each {@code new} of metadata here. */
    @Hook
    public static native int allocate(int bytes);

    /** An array of ints or of metadata. */
    @Hook
    public static native <T> T array(int length);
}
