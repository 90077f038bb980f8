package cezve.runtime;

import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.memory.Metaspace;
import cezve.metadata.Frames;
import cezve.metadata.Klass;
import cezve.metadata.Method;

/**
 * What has been found out about an address at which a frame waits. Programs throw through the same few frames again
 * and again, so a hash table keeps the latest answers. Any later search may reuse a record for another address.
 */
public final class CallSite extends Metadata {
    static final int HASHES = 128;
    /** A record is at its address's hash, or at one of the next places. */
    private static final int PLACES = 4;

    static CallSite[] table;
    private static int replacements;

    int pc;
    /** It is null in the linker's stubs. */
    Method method;
    /** Whether that is a constructor or {@code fillInStackTrace}. */
    boolean constructs;
    /** The class that was last thrown through here, or null, and where in the method that is caught. */
    Klass thrown;
    int handler;
    /** The slot in which the handler gets it, from the frame's pointer. */
    int firstOperand;

    private CallSite() {}

    /** The records are made in advance, since throwing must work when memory is full. */
    public static void setUp() {
        table = Metaspace.array(HASHES + PLACES - 1);
        for (int index = 0; index < table.length; index++) {
            table[index] = new CallSite();
        }
    }

    /** For when code is freed, and for the start of a run, whose own addresses should get the first places. */
    public static void forgetAll() {
        for (CallSite site : table) {
            site.pc = 0;
        }
    }

    /** The record of an address in a method of some class. */
    static CallSite at(int pc, Klass owner) {
        int first = pc & (HASHES - 1);
        for (int place = first; place < first + PLACES; place++) {
            CallSite site = table[place];
            if (site.pc == pc) {
                return site;
            }
            if (site.pc == 0) {
                return site.describe(pc, owner);
            }
        }
        return table[first + (replacements++ & (PLACES - 1))].describe(pc, owner);
    }

    private CallSite describe(int address, Klass owner) {
        pc = address;
        method = Frames.methodAt(owner, address);
        constructs = method != null
                && (method.name.is(Magic.utf8("<init>")) || method.name.is(Magic.utf8("fillInStackTrace")));
        thrown = null;
        return this;
    }
}
