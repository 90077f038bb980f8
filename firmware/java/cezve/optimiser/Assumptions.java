package cezve.optimiser;

import cezve.machine.Bytes;
import cezve.machine.Implements;
import cezve.machine.Magic;
import cezve.memory.Arena;
import cezve.metadata.Klass;
import cezve.threads.Scheduler;

/** The sites whose quick forms fused code relies on, and which the linker may take back. */
final class Assumptions {
    /** A byte for the low bits of each such site's address, so that most that are taken back need no search. */
    static final int FILTER_BYTES = 4096;
    /** An assumption is a link, and then the site's address or the class. */
    private static final int SITE = 4;
    private static final int BYTES = 8;

    private static int filter;

    private Assumptions() {}

    static void place(int address) {
        filter = address;
        Bytes.clear(filter, filter + FILTER_BYTES);
    }

    static void drop() {
        filter = 0;
    }

    /** The code relies on the present bytecode's quick form. */
    static void noteSite() {
        int assumption = Notes.take(BYTES);
        Magic.storeInt(assumption, Translator.unit.assumptions);
        Magic.storeInt(assumption + SITE, Walk.pc);
        Translator.unit.assumptions = assumption;
        Magic.storeByte(filter + (Walk.pc & (FILTER_BYTES - 1)), 1);
    }

    /** The code has inlined a method of a class that nothing of its own may keep loaded. */
    static void noteClass(Klass type) {
        int assumption = Notes.take(BYTES);
        Magic.storeInt(assumption, Translator.unit.classes);
        Magic.storeReference(assumption + SITE, type);
        Translator.unit.classes = assumption;
    }

    static boolean hasDeadClass(Unit unit) {
        int assumption = unit.classes;
        while (assumption != 0 && !Arena.isDead(Magic.loadReference(assumption + SITE))) {
            assumption = Magic.loadInt(assumption);
        }
        return assumption != 0;
    }

    /** The present bytecode needs a class to be initialised. Only the running thread's can be quick before that. */
    static void noteUseOfClass() {
        if (Scheduler.running.initialising != null && !Output.isFirmware) {
            noteSite();
        }
    }

    @Implements("SavedSite.withdraw")
    static void withdraw(int pc) {
        if (filter == 0 || Magic.loadByte(filter + (pc & (FILTER_BYTES - 1))) == 0) {
            return;
        }
        for (Unit unit = Optimiser.newest; unit != null; unit = unit.older) {
            int assumption = unit.state == Unit.RUNNING ? unit.assumptions : 0;
            while (assumption != 0 && Magic.loadInt(assumption + SITE) != pc) {
                assumption = Magic.loadInt(assumption);
            }
            if (assumption != 0) {
                Optimiser.discard(unit, Unit.ASSUMPTION_FAILED);
            }
        }
    }

    @Implements("Statics.withdrawConstants")
    static void withdrawAll() {
        for (Unit unit = Optimiser.newest; unit != null; unit = unit.older) {
            Optimiser.discard(unit, Unit.ASSUMPTION_FAILED);
        }
    }
}
