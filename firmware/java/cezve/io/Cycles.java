package cezve.io;

import cezve.library.Vm;
import cezve.machine.Protocol;

/** The cycle counter, which all of Java's clocks derive from. */
public final class Cycles {
    private Cycles() {}

    /** The cycles since the program was started. */
    public static long now() {
        return Vm.readDevice(Protocol.CYCLES_LOW);
    }

    public static long perSecond() {
        return Vm.readDevice(Vm.MEGAHERTZ) * 1_000_000;
    }
}
