package cezve.io;

import cezve.machine.Device;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * A push button, without its bounces. The hardware remembers one press and one release until each is awaited, so a
 * busy program misses neither. If several threads wait for the same one, it goes to one of them.
 */
public final class Button {
    /** The most that a board has. Those that it lacks are never pressed. */
    public static final int COUNT = Device.BUTTON_COUNT;

    private final int input;

    /** They count from 0. */
    public Button(int number) {
        input = Objects.checkIndex(number, COUNT);
    }

    public boolean isPressed() {
        return Inputs.isHigh(input);
    }

    public void awaitPress() throws InterruptedException {
        Inputs.await(input, true, Inputs.FOR_EVER);
    }

    /** It returns false if the time ran out. With a time of 0 it only looks. */
    public boolean awaitPress(long timeout, TimeUnit unit) throws InterruptedException {
        return Inputs.await(input, true, unit.toNanos(timeout));
    }

    public void awaitRelease() throws InterruptedException {
        Inputs.await(input, false, Inputs.FOR_EVER);
    }

    /** It returns false if the time ran out. */
    public boolean awaitRelease(long timeout, TimeUnit unit) throws InterruptedException {
        return Inputs.await(input, false, unit.toNanos(timeout));
    }
}
