package cezve.threads;

import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Protocol;

/** Shares the timer's one alarm between the scheduler and the optimiser's samples. Times are the cycles' low words. */
@NoAllocation
public final class Alarm {
    private static boolean isSet;
    private static int due;
    /** It is 0 unless samples are taken. */
    private static int sampleDelay;
    private static int sampleDue;

    private Alarm() {}

    /** Has it ring for the scheduler in so many cycles, or with 0 never. */
    static void set(int cycles) {
        if (sampleDelay != 0) {
            int now = Magic.loadInt(Protocol.CYCLES_LOW);
            due = now + cycles;
            isSet = cycles != 0;
            ringForEarlier(now);
        } else if (cycles != 0 || isSet) {
            setAlone(cycles);
        }
    }

    /** For an idle chip, which has nothing to sample. */
    static void setAlone(int cycles) {
        Magic.storeInt(Protocol.ALARM, cycles);
        isSet = cycles != 0;
    }

    public static void sampleIn(int cycles) {
        int now = Magic.loadInt(Protocol.CYCLES_LOW);
        sampleDelay = cycles;
        sampleDue = now + cycles;
        ringForEarlier(now);
    }

    private static void ringForEarlier(int now) {
        int cycles = sampleDue - now;
        // After a long sleep, the low words may have passed each other.
        cycles = cycles > sampleDelay ? 0 : cycles;
        cycles = isSet && due - now < cycles ? due - now : cycles;
        Magic.storeInt(Protocol.ALARM, cycles < 1 ? 1 : cycles);
    }

    /** By how many cycles a sample is overdue, if that is all that it rings for. Otherwise this is negative. */
    static int sampleLateness() {
        int now = Magic.loadInt(Protocol.CYCLES_LOW);
        return sampleDelay == 0 || (isSet && now - due >= 0) ? -1 : (now - sampleDue) & Integer.MAX_VALUE;
    }
}
