package cezve.library;

import cezve.machine.Replace;
import cezve.machine.Supplies;
import java.util.Random;

/** Seeds for SecureRandom. A run is deterministic, so they are the same in every run, and no secret. */
@Supplies("sun/security/provider/SeedGenerator")
final class Entropy {
    private static final Random SOURCE = new Random(0);
    private static final int DIGEST_BYTES = 20;

    private Entropy() {}

    @Replace("<clinit>")
    static void findDevice() {}

    @Replace
    static void generateSeed(byte[] seed) {
        SOURCE.nextBytes(seed);
    }

    @Replace
    static byte[] getSystemEntropy() {
        byte[] seed = new byte[DIGEST_BYTES];
        generateSeed(seed);
        return seed;
    }
}
