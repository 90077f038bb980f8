package cezve.library.management;

import cezve.library.Vm;
import cezve.machine.Native;
import cezve.machine.Replace;
import cezve.machine.Supplies;

/**
 * What the beans of the runtime, the classes and the system say. What Cezve can't know is -1, as their API provides.
 */
@Supplies("sun/management/VMManagementImpl")
final class RuntimeBeans {
    private static final String SYSTEM = "com/sun/management/internal/OperatingSystemImpl.";
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long MILLIS_PER_SECOND = 1000;

    private RuntimeBeans() {}

    @Native
    static String getVersion0() {
        return "4.0";
    }

    /** None of the optional measurements is supported. */
    @Native({"initOptionalSupportFields", SYSTEM + "initialize0"})
    static void nothing() {}

    @Native({
        "isThreadContentionMonitoringEnabled", "isThreadCpuTimeEnabled", "isThreadAllocatedMemoryEnabled",
        "getVerboseClass", "getVerboseGC"
    })
    static boolean no(Object self) {
        return false;
    }

    @Native({"getProcessId", "getAvailableProcessors"})
    static int one(Object self) {
        return 1;
    }

    @Replace("java/lang/management/RuntimeMXBean.getPid")
    static long processId(Object self) {
        return one(self);
    }

    @Replace
    static String getVmId(Object self) {
        return one(self) + "@cezve";
    }

    /** The options are the host's, and never reach the chip. */
    @Native
    static String[] getVmArguments0(Object self) {
        return new String[0];
    }

    /** A run starts at a whole second. */
    @Native
    static long getStartupTime(Object self) {
        long start = System.currentTimeMillis() - getUptime0(self);
        return Math.ceilDiv(start, MILLIS_PER_SECOND) * MILLIS_PER_SECOND;
    }

    @Native
    static long getUptime0(Object self) {
        return System.nanoTime() / NANOS_PER_MILLI;
    }

    @Native
    static long getTotalClassCount(Object self) {
        return Vm.figure(Vm.CLASSES);
    }

    @Native
    static long getUnloadedClassCount(Object self) {
        return Vm.figure(Vm.UNLOADED_CLASSES);
    }

    @Native({SYSTEM + "getTotalSwapSpaceSize0", SYSTEM + "getFreeSwapSpaceSize0"})
    static long none(Object self) {
        return 0;
    }

    @Native({SYSTEM + "getTotalMemorySize0", SYSTEM + "getCommittedVirtualMemorySize0"})
    static long memory(Object self) {
        return Vm.figure(Vm.MEMORY);
    }

    @Native(SYSTEM + "getFreeMemorySize0")
    static long freeMemory(Object self) {
        return Runtime.getRuntime().freeMemory();
    }

    @Native({
        SYSTEM + "getProcessCpuTime0", SYSTEM + "getOpenFileDescriptorCount0", SYSTEM + "getMaxFileDescriptorCount0"
    })
    static long unknown(Object self) {
        return -1;
    }

    @Native({SYSTEM + "getCpuLoad0", SYSTEM + "getProcessCpuLoad0"})
    @Replace("sun/management/BaseOperatingSystemImpl.getSystemLoadAverage")
    static double unknownLoad(Object self) {
        return -1;
    }

    @Replace("jdk/internal/platform/Container.metrics")
    static Object container() {
        return null;
    }
}
