package cezve.machine;

/**
 * An object of the firmware's own. It never moves, and is freed only with a class that is unloaded.
 *
 * <p>It has no hub, so the library must never see one: no strings of it, no {@code instanceof}, no heap arrays.
 * The collector doesn't look inside, so it must not refer to the heap; it keeps a root's address instead.
 */
public abstract class Metadata {
    /** What {@link #placeNextIn} has been given. */
    public static Metadata arenaOfNext;

    protected Metadata() {}

    /** Has the next allocation, which must follow at once, go to a class's arena. With null it is never freed. */
    public static void placeNextIn(Metadata arena) {
        arenaOfNext = arena;
    }

    /** Zeroed memory. The linker sends each {@code new} of metadata here. */
    @Hook
    public static native int allocate(int bytes);

    /** An array of ints or of metadata. */
    @Hook
    public static native <T> T array(int length);
}
