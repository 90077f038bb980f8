package cezve.linking;

import cezve.machine.Bytes;
import cezve.machine.Hook;
import cezve.machine.Metadata;
import cezve.metadata.Instructions;

/** A site that was rewritten on an assumption, and its bytes before that. Those with one assumption form a list. */
final class SavedSite extends Metadata {
    /** A long initialiser has its sites restored at every time slice, so records are used again. */
    private static SavedSite unused;

    private SavedSite next;
    private int pc;
    private int opcode;
    private int operand;

    private SavedSite() {}

    /** Saves a site, and returns what the list becomes. */
    static SavedSite add(SavedSite list, int pc) {
        SavedSite site = unused != null ? unused : new SavedSite();
        unused = site.next;
        site.next = list;
        site.pc = pc;
        site.opcode = Bytes.u1(pc);
        site.operand = Bytes.u2(pc + 1);
        return site;
    }

    /** Gives the sites their bytes back, and returns the empty list. */
    static SavedSite restoreAll(SavedSite list) {
        while (list != null) {
            SavedSite site = list;
            Instructions.rewrite(site.pc, site.opcode, site.operand);
            withdraw(site.pc);
            list = site.recycle();
        }
        return null;
    }

    /** Lets the sites stay as they are, and returns the empty list. */
    static SavedSite dropAll(SavedSite list) {
        while (list != null) {
            list = list.recycle();
        }
        return null;
    }

    /** Returns the list without the sites of code that has been freed. */
    static SavedSite dropZeroed(SavedSite list) {
        SavedSite kept = null;
        while (list != null) {
            SavedSite site = list;
            if (Bytes.u1(site.pc) == 0) {
                list = site.recycle();
            } else {
                list = site.next;
                site.next = kept;
                kept = site;
            }
        }
        return kept;
    }

    /** Returns the rest of its list. */
    private SavedSite recycle() {
        SavedSite rest = next;
        next = unused;
        unused = this;
        return rest;
    }

    /** Lets the optimiser discard the code that relies on what a site was. */
    @Hook
    private static native void withdraw(int pc);
}
