package cezve.io;

import cezve.library.Vm;
import java.util.concurrent.TimeUnit;

/** A steady period for a control loop: however long each round takes, the ticks don't drift. It is for one thread. */
public final class Ticker {
    private final long period;
    private long due;

    /** The first tick is one period from now. */
    public Ticker(long period, TimeUnit unit) {
        this.period = unit.toNanos(period);
        if (this.period <= 0) {
            throw new IllegalArgumentException("the period must be positive, but is " + period);
        }
        due = System.nanoTime() + this.period;
    }

    /** Waits for the next tick. It returns how many it skipped because the caller came too late for them. */
    public long await() throws InterruptedException {
        long late = System.nanoTime() - due;
        long skipped = late > 0 ? late / period + 1 : 0;
        due += skipped * period;
        while (true) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            long left = due - System.nanoTime();
            if (left <= 0) {
                due += period;
                return skipped;
            }
            Vm.sleep(left);
        }
    }
}
