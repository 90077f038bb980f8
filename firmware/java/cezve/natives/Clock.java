package cezve.natives;

import cezve.machine.Mailbox;
import cezve.machine.Observed;
import cezve.machine.Phase;

/** Time, which is the cycle counter. */
public final class Clock {
    /** Every run starts at the first instant of 2026, UTC. */
    private static final long EPOCH_SECONDS = 1_767_225_600;

    private static int megahertz;

    private Clock() {}

    public static void setUp(int clockMegahertz) {
        megahertz = clockMegahertz;
    }

    @Native("java/lang/System.nanoTime")
    @Observed("NanoTime")
    static long nanoTime() {
        return Mailbox.cycles() * 1000 / megahertz;
    }

    @Native("java/lang/System.currentTimeMillis")
    @Observed("CurrentTimeMillis")
    static long currentTimeMillis() {
        return EPOCH_SECONDS * 1000 + Mailbox.cycles() / (1000 * megahertz);
    }

    /** Nanoseconds since an instant, or -1 if that is more than 2 to the 32 seconds away. */
    @Native("jdk/internal/misc/VM.getNanoTimeAdjustment")
    static long getNanoTimeAdjustment(long seconds) {
        long apart = EPOCH_SECONDS - seconds;
        return apart >> 32 == apart >> 63 ? apart * 1_000_000_000 + nanoTime() : -1;
    }

    static void idle(long nanoseconds) {
        long start = Mailbox.cycles();
        long cycles = (nanoseconds / 1000 + 1) * megahertz;
        int phase = Mailbox.enterPhase(Phase.IDLE);
        for (long elapsed = 0; elapsed < cycles; ) {
            elapsed = Mailbox.cycles() - start;
        }
        Mailbox.enterPhase(phase);
    }
}
