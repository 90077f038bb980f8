package cezve.natives;

import cezve.board.Clock;
import cezve.library.Vm;
import cezve.loading.Loader;
import cezve.machine.Native;
import cezve.machine.Observed;
import cezve.memory.Metaspace;
import cezve.memory.Spaces;
import cezve.memory.Tally;

/** The figures behind {@code java.lang.management}. */
final class FigureNatives {
    private FigureNatives() {}

    @Native("cezve/library/Vm.figure")
    @Observed("Figure")
    static long figure(int which) {
        int cyclesPerMilli = 1000 * Clock.megahertz;
        return switch (which) {
            case Vm.CLASSES -> Loader.classCount;
            case Vm.UNLOADED_CLASSES -> Loader.unloadedCount;
            case Vm.MEMORY -> Metaspace.top;
            case Vm.METASPACE -> Metaspace.usedBytes();
            case Vm.HEAP -> Spaces.used();
            case Vm.HEAP_PEAK -> Tally.takePeak();
            case Vm.HEAP_AFTER_COLLECTION -> Tally.usedAfter;
            case Vm.MINOR_COLLECTIONS -> Tally.minors;
            case Vm.MAJOR_COLLECTIONS -> Tally.majors;
            case Vm.MINOR_MILLISECONDS -> Tally.minorCycles / cyclesPerMilli;
            default -> Tally.majorCycles / cyclesPerMilli;
        };
    }
}
