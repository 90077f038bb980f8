package cezve.optimiser;

import cezve.machine.Bytes;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.metadata.Frames;
import cezve.metadata.Method;

/** Finds the method of an address, quickly enough for every sample and every call. */
final class Methods {
    /** The latest answers are kept by the address, without its lowest bits. No two methods start that close. */
    private static final int ENTRIES = 1024;
    private static final int IGNORED_BITS = 4;
    static final int TABLE_BYTES = 4 * ENTRIES;

    private static int table;

    private Methods() {}

    static void place(int address) {
        table = address;
        forgetAll();
    }

    static void forgetAll() {
        Bytes.clear(table, table + TABLE_BYTES);
    }

    /** The constants are as a link has them. It is null for the linker's stubs. */
    static Method at(int pc, int constants) {
        int entry = table + 4 * ((pc >> IGNORED_BITS) & (ENTRIES - 1));
        Method method = Magic.loadReference(entry);
        if (method == null || pc < method.code || pc - method.code >= method.codeLength) {
            method = Frames.methodAt(Magic.loadReference(constants), pc);
            Magic.storeReference(entry, method);
        }
        return method;
    }

    static Method enteredAt(int entry) {
        return at(entry, Magic.loadInt(entry - Layout.CODE_CONSTANTS));
    }

    /** Whether it is the firmware's own, and not one that the firmware has generated for a program. */
    static boolean isFirmwareProper(Method method) {
        return (method.code & Layout.FIRMWARE_BIT) != 0 && method.index >= 0 && !method.owner.isGenerated;
    }
}
