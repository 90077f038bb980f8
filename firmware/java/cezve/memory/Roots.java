package cezve.memory;

import cezve.machine.Metadata;

/** The addresses of all words outside the heap and the stack that refer to objects. */
public final class Roots extends Metadata {
    private static final int CHUNK_LENGTH = 256;

    static Roots newest;

    final Roots older;
    final int[] addresses;
    int count;

    private Roots(int[] addresses, int count) {
        this.older = newest;
        this.addresses = addresses;
        this.count = count;
    }

    public static void setUp(int[] firmwareStatics) {
        newest = new Roots(firmwareStatics, firmwareStatics.length);
    }

    /** The word must hold null or a reference, now and from now on. */
    public static void add(int address) {
        if (newest.count == newest.addresses.length) {
            newest = new Roots(Metaspace.array(CHUNK_LENGTH), 0);
        }
        newest.addresses[newest.count++] = address;
    }
}
