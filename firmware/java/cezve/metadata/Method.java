package cezve.metadata;

import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.machine.NoAllocation;
import cezve.machine.Utf8;

/** A method of a loaded class, or one that the firmware generated for it. */
public final class Method extends Metadata {
    public final Klass owner;
    /** Its position in the class file. */
    public final int index;
    public final int flags;
    public final Utf8 name;
    public final Utf8 descriptor;

    /** What callers jump to: its code, a wrapper or a replacement. It is 0 until the method is linked. */
    public int entry;
    /** Where its own bytecodes are. */
    public int code;
    public int codeLength;
    /** The address of its exception table's length. */
    public int handlers;
    /** For each row of that table, the name of the class that it catches, or null. It is null if no row names one. */
    public Utf8[] caught;
    public Method nextLinked;
    /** The {@code linking.Calls}: the ways in which sites reach it. It is null until it is needed. */
    public Metadata calls;
    /** The {@code optimiser.Heat}: how much it has run, and its fused code. It is null until a sample meets it. */
    public Metadata heat;

    Method(Klass owner, int index) {
        this.owner = owner;
        this.index = index;
        int position = owner.file.methodPositions[index];
        name = owner.constants.memberTextAt(position + 2);
        descriptor = owner.constants.memberTextAt(position + 4);
        flags = flagsThatCount(name, owner.file.u2(position));
    }

    /** A generated method. */
    public Method(Klass owner, Utf8 name, Utf8 descriptor) {
        this.owner = owner;
        this.name = name;
        this.descriptor = descriptor;
        index = -1;
        flags = Access.STATIC;
    }

    /** A class's initialiser is static, and nothing else, whatever its flags. */
    public static int flagsThatCount(Utf8 name, int flags) {
        return name.at(0) == '<' && name.at(1) == 'c' ? Access.STATIC : flags;
    }

    @NoAllocation
    public boolean has(int anyOfFlags) {
        return (flags & anyOfFlags) != 0;
    }

    public int argumentSlots() {
        return Descriptors.argumentSlots(descriptor) + (has(Access.STATIC) ? 0 : 1);
    }

    /** The position of its Code attribute's contents, or 0. */
    public int codeAttribute() {
        return owner.constants.findAttribute(owner.file.methodPositions[index] + 6, Magic.utf8("Code"));
    }

    /** Records where its code is, so that frames can be traced to it. */
    public void place(int address, int length, int handlerTable) {
        code = address;
        codeLength = length;
        handlers = handlerTable;
        nextLinked = owner.linkedMethods;
        owner.linkedMethods = this;
    }

    /** The source line of an address in its code, or -1. */
    public int lineAt(int pc) {
        if (index < 0) {
            return -1;
        }
        FileIndex file = owner.file;
        int rows = codeAttribute() + 8 + codeLength;
        int table = owner.constants.findAttribute(rows + 2 + 8 * file.u2(rows), Magic.utf8("LineNumberTable"));
        int line = -1;
        int nearest = -1;
        for (int row = 0; table != 0 && row < file.u2(table); row++) {
            int start = file.u2(table + 2 + 4 * row);
            if (start <= pc - code && start > nearest) {
                nearest = start;
                line = file.u2(table + 4 + 4 * row);
            }
        }
        return line;
    }

    public String describe() {
        return Descriptors.describe(owner, name, descriptor);
    }
}
