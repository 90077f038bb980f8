package cezve.optimiser;

import cezve.machine.Bytes;

/** The memory for what is needed only while one method is optimised. */
final class Workspace {
    static final int BYTES = 96 << 10;
    /** No bytecode but a switch takes more than this, with the scope that it may open. */
    private static final int MARGIN = 6 << 10;

    private static int start;
    private static int next;

    private Workspace() {}

    static void place(int address) {
        start = address;
    }

    static boolean isPlaced() {
        return start != 0;
    }

    static void clear() {
        next = start;
    }

    static boolean hasRoom() {
        return next - start < BYTES - MARGIN;
    }

    /** So many bytes, a multiple of four, with whatever they held. */
    static int take(int bytes) {
        next += bytes;
        return next - bytes;
    }

    /** Zeroed memory. The linker sends each {@code new} of a class that is marked {@code @InWorkspace} here. */
    static int allocate(int bytes) {
        Bytes.clear(next, next + bytes);
        return take(bytes);
    }

    /** Gives back all that was taken from an address on. */
    static void giveBack(int address) {
        next = address;
    }
}
