package cezve.linking;

import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.memory.Hubs;

/** The class of the receivers that each hot call has been seen with, so that the optimiser can inline its method. */
@NoAllocation
public final class Receivers {
    /** A site is looked at this often before it goes through the call cache, where nothing sees it. */
    private static final int LOOKS = 4;
    private static final int ENTRIES = 2048;
    /** A site's entry is at its address's hash, or at one of the next places. */
    private static final int PLACES = 4;
    /** An entry has a site's address, and then its hub, with the looks after the first in the low bits. */
    private static final int ENTRY_BYTES = 8;
    private static final int HUB = 4;
    public static final int TABLE_BYTES = (ENTRIES + PLACES) * ENTRY_BYTES;
    /** In place of the hub, for a site that has had several. */
    private static final int MANY = -1;

    /** Whether the optimiser runs. */
    public static boolean areWanted;
    private static int table;

    private Receivers() {}

    public static void setUp(int zeroedMemory) {
        table = zeroedMemory;
    }

    /** A site's entry, or the empty one that it would take, or 0 if there is neither. */
    private static int entryOf(int pc) {
        int entry = table + ((pc >> 1) & (ENTRIES - 1)) * ENTRY_BYTES;
        for (int left = PLACES; left > 0; left--, entry += ENTRY_BYTES) {
            if (Magic.loadInt(entry) == pc || Magic.loadInt(entry) == 0) {
                return entry;
            }
        }
        return 0;
    }

    /** Notes a receiver's hub, and returns whether the site has been looked at enough. */
    public static boolean note(int pc, int hub) {
        int entry = areWanted ? entryOf(pc) : 0;
        if (entry == 0) {
            return true;
        }
        int known = Magic.loadInt(entry + HUB);
        if (known == 0) {
            known = hub;
        } else if ((known & -LOOKS) != hub) {
            known = MANY;
        } else if (known - hub < LOOKS - 1) {
            known++;
        }
        Magic.storeInt(entry, pc);
        Magic.storeInt(entry + HUB, known);
        return (known & (LOOKS - 1)) == LOOKS - 1;
    }

    /** The one hub that a site has had, or 0. */
    public static int onlyHubAt(int pc) {
        int entry = entryOf(pc);
        return entry == 0 || Magic.loadInt(entry + HUB) == MANY ? 0 : Magic.loadInt(entry + HUB) & -LOOKS;
    }

    /** A site that has had one throwaway class is likely to get another. */
    public static void forgetDeadHubs() {
        for (int entry = table; areWanted && entry < table + TABLE_BYTES; entry += ENTRY_BYTES) {
            if (Magic.loadInt(entry + HUB) != MANY && Hubs.isDead(Magic.loadInt(entry + HUB) & -LOOKS)) {
                Magic.storeInt(entry + HUB, MANY);
            }
        }
    }

    /** An entry that comes to lie behind a gap is lost, and its site is looked at again. */
    public static void forgetZeroedSites() {
        for (int entry = table; areWanted && entry < table + TABLE_BYTES; entry += ENTRY_BYTES) {
            if (Magic.loadInt(entry) != 0 && Magic.loadByte(Magic.loadInt(entry)) == 0) {
                Magic.storeLong(entry, 0);
            }
        }
    }
}
