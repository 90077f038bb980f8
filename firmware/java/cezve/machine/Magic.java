package cezve.machine;

/** What Java can't say. The linker turns each call into one opcode. */
public final class Magic {
    /** The opcode, and its operand bytes up to the last that is not 0. */
    public @interface Opcode {
        int[] value();
    }

    /** The result is stale after a collection. */
    @interface RawAddress {}

    /** The argument is a string literal, which the linker stores as a class file would. */
    @interface RawLiteral {}

    private Magic() {}

    @Opcode(Op.GETFIELD_WORD)
    public static native int loadInt(int address);

    @Opcode(Op.GETFIELD_CHAR)
    public static native char loadChar(int address);

    @Opcode(Op.GETFIELD_BYTE)
    public static native byte loadByte(int address);

    @Opcode(Op.GETFIELD_PAIR)
    public static native long loadLong(int address);

    @Opcode(Op.GETFIELD_REFERENCE)
    public static native <T> T loadReference(int address);

    @Opcode(Op.PUTFIELD_WORD)
    public static native void storeInt(int address, int value);

    @Opcode(Op.PUTFIELD_HALF)
    public static native void storeChar(int address, int value);

    @Opcode(Op.PUTFIELD_BYTE)
    public static native void storeByte(int address, int value);

    @Opcode(Op.PUTFIELD_PAIR)
    public static native void storeLong(int address, long value);

    @Opcode(Op.PUTFIELD_WORD)
    public static native void storeReference(int address, Object value);

    /** The address of an object's hub. Null is a NullPointerException, as with a field. */
    @Opcode({Op.GETFIELD_WORD, 0, Layout.OBJECT_HUB})
    public static native int hubOf(Object object);

    @Opcode(Op.RETYPE)
    @RawAddress
    public static native int addressOf(Object object);

    @Opcode(Op.RETYPE)
    public static native int pointerTo(Metadata record);

    @Opcode({Op.RETYPE, 1})
    public static native <T> T at(int address);

    @RawLiteral
    public static native Utf8 utf8(String literal);

    /** Writes a byte of code, and makes it and the rest of its line visible to fetch. */
    @Opcode(Op.PATCH)
    public static native void patch(int address, int value);

    /** Empties {@code Layout.FORGOTTEN_ENTRIES} entries of the call cache and of the branch table. */
    @Opcode(Op.FORGET)
    public static native void forget(int firstEntry);

    @Opcode(Op.CLEAR_LINE)
    public static native void clearLine(int address);

    /** It reads the four bytes before it writes any, and so does {@link #copyEight}. */
    @Opcode(Op.COPY_FOUR)
    static native void copyFour(int from, int to);

    @Opcode(Op.COPY_EIGHT)
    static native void copyEight(int from, int to);

    /** Copies {@code Layout.COPIED_BYTES} to an aligned address, which must be given the low bits of the source's. */
    @Opcode(Op.COPY_WORDS)
    static native void copyWords(int from, int skewedTo);

    @Opcode(Op.DSQRT)
    public static native double sqrt(double value);

    /** The caller's frame, as a link holds it. */
    @Opcode(Op.FRAME)
    public static native int frame();

    /** A stack slot, cached or spilled: its value in the low word and its tag in the high one. */
    @Opcode(Op.LOAD_SLOT)
    public static native long loadSlot(int slot);

    @Opcode(Op.STORE_SLOT)
    public static native void storeSlot(int slot, int value, int tag);

    /** Continues in an older frame. It doesn't return. */
    @Opcode(Op.RESUME)
    public static native void resume(int pc, int frame, int stackPointer);

    /** Continues on another stack, all of which is in memory. What the stack cache holds is dropped. */
    @Opcode(Op.SWITCH_STACK)
    public static native void switchStack(int pc, int frame, int stackPointer);

    /** The slots below this one are in memory. */
    @Opcode(Op.LOWEST_CACHED)
    public static native int lowestCached();

    @Opcode(Op.SET_STACK_LIMIT)
    public static native void setStackLimit(int slot);

    /** Tells the write barrier where the nursery starts, or with 0 turns it off. */
    @Opcode(Op.SET_NURSERY)
    public static native void setNursery(int address);

    @Opcode(Op.INVOKE_ENTRY)
    public static native Object callForReference(int entry);

    @Opcode(Op.INVOKE_ENTRY)
    public static native Object callForReference(Object first, Object second, int third, int entry);

    @Opcode(Op.INVOKE_ENTRY)
    public static native void call(int entry);

    @Opcode(Op.INVOKE_ENTRY)
    public static native void call(Object first, int entry);

    @Opcode(Op.INVOKE_ENTRY)
    public static native void call(Object first, Object second, int entry);

    @Opcode(Op.INVOKE_ENTRY)
    public static native void call(Object first, Object second, Object third, int entry);
}
