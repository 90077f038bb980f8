package cezve.natives;

import cezve.board.Mailbox;
import cezve.machine.Native;
import cezve.machine.Observed;
import cezve.machine.Supplies;
import cezve.memory.Arenas;
import cezve.memory.Collector;
import cezve.memory.Spaces;

@Supplies("java/lang/Runtime")
final class SystemNatives {
    /** It fixes the order of {@code Set.of} and {@code Map.of}, which would otherwise follow the clock. */
    private static final long SALT_SEED = 0x5eed_c0ff_ee00_0001L;

    private SystemNatives() {}

    @Native
    static int availableProcessors(Object self) {
        return 1;
    }

    @Native({"totalMemory", "maxMemory"})
    @Observed("TotalMemory")
    static long capacity(Object self) {
        return Spaces.capacity();
    }

    @Native
    @Observed("FreeMemory")
    static long freeMemory(Object self) {
        return Spaces.capacity() < Spaces.used() ? 0 : Spaces.capacity() - Spaces.used();
    }

    @Native
    static void gc(Object self) {
        Collector.collectAll();
        if (Arenas.freeDead()) {
            Collector.collectAll();
        }
    }

    @Native("java/lang/Shutdown.halt0")
    static void halt(int status) {
        Mailbox.exit(status);
    }

    @Native("jdk/internal/misc/VM.initialize")
    static void nothing() {}

    @Native("jdk/internal/misc/CDS.initializeFromArchive")
    static void nothing(Object type) {}

    @Native({
        "jdk/internal/misc/CDS.getCDSConfigStatus",
        "jdk/internal/vm/ContinuationSupport.isSupported0",
        "java/lang/ref/Finalizer.isFinalizationEnabled"
    })
    static int no() {
        return 0;
    }

    @Native("jdk/internal/misc/CDS.getRandomSeedForDumping")
    static long saltSeed() {
        return SALT_SEED;
    }

    @Native("java/lang/System.setIn0")
    static void setIn(java.io.InputStream stream) {
        shadow.java.lang.System.in = stream;
    }

    @Native("java/lang/System.setOut0")
    static void setOut(java.io.PrintStream stream) {
        shadow.java.lang.System.out = stream;
    }

    @Native("java/lang/System.setErr0")
    static void setErr(java.io.PrintStream stream) {
        shadow.java.lang.System.err = stream;
    }
}
