package cezve.linking;

import cezve.classes.Klass;
import cezve.machine.Metadata;
import cezve.memory.Bytes;

/** A site that was quickened while the class that it uses was being initialised, and its bytes before that. */
public final class EarlySite extends Metadata {
    /** A long initialiser has its sites restored at every time slice, so records are used again. */
    private static EarlySite unused;

    private EarlySite next;
    private int pc;
    private int opcode;
    private int operand;

    private EarlySite() {}

    static void add(Klass type, int pc) {
        EarlySite site = unused != null ? unused : new EarlySite();
        unused = site.next;
        site.next = type.earlySites;
        site.pc = pc;
        site.opcode = Bytes.u1(pc);
        site.operand = Bytes.u2(pc + 1);
        type.earlySites = site;
    }

    /** Makes the sites resolve again, so that they meet the class's lock or its failure. */
    static void restoreAll(Klass type) {
        while (type.earlySites != null) {
            EarlySite site = type.earlySites;
            Quickener.rewrite(site.pc, site.opcode, site.operand);
            type.earlySites = site.next;
            site.next = unused;
            unused = site;
        }
    }
}
