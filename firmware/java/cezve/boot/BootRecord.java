package cezve.boot;

import cezve.loading.ReplacedClass;
import cezve.machine.Metadata;

/** What the host's linker tells the firmware. It fills these fields by name. */
final class BootRecord extends Metadata {
    LinkedClass[] classes;
    ReplacedClass[] replaced;
    /** The addresses of the firmware's static references. */
    int[] roots;
    int poolUsed;
    int bootStack;
    int memoryEnd;
    int stackCacheSlots;
    int clockMegahertz;
    boolean hasFpu;
    boolean hasOptimiser;

    private BootRecord() {}
}
