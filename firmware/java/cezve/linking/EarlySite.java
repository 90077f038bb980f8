package cezve.linking;

import cezve.machine.Metadata;
import cezve.memory.Bytes;

/** A site that was quickened while the class that it uses was being initialised, and its bytes before that. */
public final class EarlySite extends Metadata {
    private final EarlySite next;
    private final int pc;
    private final int opcode;
    private final int operand;

    EarlySite(int pc, EarlySite next) {
        this.next = next;
        this.pc = pc;
        opcode = Bytes.u1(pc);
        operand = Bytes.u2(pc + 1);
    }

    /** Makes the sites resolve again, so that they meet the failure. */
    static void restoreAll(EarlySite first) {
        for (EarlySite site = first; site != null; site = site.next) {
            Quickener.rewrite(site.pc, site.opcode, site.operand);
        }
    }
}
