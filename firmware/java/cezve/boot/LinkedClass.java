package cezve.boot;

import cezve.loading.ClassParser;
import cezve.machine.Bytes;
import cezve.machine.Metadata;
import cezve.machine.Op;
import cezve.metadata.Handlers;
import cezve.metadata.Klass;
import cezve.metadata.Method;
import cezve.runtime.Quickener;

/** A firmware class as the host's linker left it. */
final class LinkedClass extends Metadata {
    /** The class file's address. */
    int file;
    int length;
    int constants;
    /** For each method; 0 if it has no code. */
    int[] entries;
    /** The sites that refer to the JDK. */
    int[] unresolved;
    /** The indices of the methods that are {@code @Observed}, and of those that are {@code @Inlined}. */
    int[] observed;
    int[] inlined;
    Klass type;

    private LinkedClass() {}

    /** Gives it the records that resolution and unwinding need. It gets no name that a program could use. */
    void adopt() {
        type = ClassParser.parseLinked(file, length, constants);
        for (int index = 0; index < entries.length; index++) {
            if (entries[index] != 0) {
                Method method = type.method(index);
                int attribute = method.codeAttribute();
                int codeLength = Bytes.s4(attribute + 4);
                method.place(entries[index], codeLength, Handlers.keep(method, attribute + 8 + codeLength));
            }
        }
    }

    /** Resolves the sites that booting has not run, so that no trap will need a trap. */
    void resolveRest() {
        for (int site : unresolved) {
            if (Bytes.u1(site) < Op.GETFIELD_BYTE) {
                Quickener.quicken(type, site);
            }
        }
    }
}
