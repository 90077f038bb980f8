package cezve.library;

import cezve.machine.Replace;
import java.io.ObjectStreamField;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.misc.Unsafe;

/** Random's initialiser finds a field by reflection, whose classes take three times as long to load as its own. */
final class RandomFields {
    /** It is only multiplied, and mixed with the clock, for the seeds of generators that are given none. */
    private static final long FIRST_MIXER = 0x9e37_79b9_7f4a_7c15L;

    private RandomFields() {}

    @Replace("java/util/Random.<clinit>")
    static void initialise() {
        shadow.java.util.Random.seedUniquifier = new AtomicLong(FIRST_MIXER);
        shadow.java.util.Random.serialPersistentFields = new ObjectStreamField[] {
            new ObjectStreamField("seed", long.class),
            new ObjectStreamField("nextNextGaussian", double.class),
            new ObjectStreamField("haveNextNextGaussian", boolean.class),
        };
        shadow.java.util.Random.unsafe = Unsafe.getUnsafe();
        shadow.java.util.Random.seedOffset = Unsafe.getUnsafe().objectFieldOffset(Random.class, "seed");
    }
}
