package cezve.linking;

import cezve.machine.Bytes;
import cezve.machine.Layout;
import cezve.machine.Metadata;
import cezve.machine.Op;
import cezve.machine.Utf8;
import cezve.metadata.Descriptors;
import cezve.metadata.Handlers;
import cezve.metadata.Klass;
import cezve.metadata.Method;

/**
 * Emits the code of a method that the firmware generates. That is either installed as it is, in quick forms, or put in
 * a class file. Whatever a method needs is resolved before it is begun, so one buffer serves.
 */
public final class CodeWriter {
    private static Buffer code;

    private CodeWriter() {}

    public static void setUp() {
        code = new Buffer();
    }

    public static void begin() {
        code.clear();
    }

    /** What has been emitted since {@link #begin}. */
    public static Buffer code() {
        return code;
    }

    static int position() {
        return code.length();
    }

    public static void emit(int value) {
        code.putByte(value);
    }

    public static void emit(int opcode, int operand) {
        code.putByte(opcode);
        code.putShort(operand);
    }

    static void emitExtended(int opcode) {
        emit(Op.EXTENDED, (opcode - Op.FIRST_EXTENDED) << Byte.SIZE);
    }

    /** What a type adds to the first of a row of typed opcodes, such as {@code iload}. */
    private static int placeOf(int type) {
        return switch (type) {
            case 'J' -> Op.LLOAD;
            case 'F' -> Op.FLOAD;
            case 'D' -> Op.DLOAD;
            case 'L', '[' -> Op.ALOAD;
            default -> Op.ILOAD;
        } - Op.ILOAD;
    }

    /** A type is the first letter of its descriptor. */
    public static void load(int type, int local) {
        emit(Op.ILOAD + placeOf(type));
        emit(local);
    }

    public static void returnValue(int type) {
        emit(type == 'V' ? Op.RETURN : Op.IRETURN + placeOf(type));
    }

    static void loadArguments(Method method) {
        loadSlots(method.argumentSlots());
    }

    /** The first locals, for code that is not verified. A load copies a whole slot with its tag, whatever its type. */
    static void loadSlots(int count) {
        for (int local = 0; local < count; local++) {
            load('I', local);
        }
    }

    /** For code that is not verified. It is spared the narrowing that {@code ireturn} does. */
    static void returnSlots(int type) {
        returnValue(Descriptors.slots(type) == 1 ? 'L' : type);
    }

    /** A branch forwards, to where {@link #land} is given the result. */
    public static int branch(int opcode) {
        int branch = position();
        emit(opcode, 0);
        return branch;
    }

    public static void land(int branch) {
        Bytes.setU2(code.start() + branch + 1, position() - branch);
    }

    /** Installs the code as a static method that stands in for another, and returns its entry. */
    static int installFor(Method method) {
        return install(method.owner, method.name, method.descriptor, method.argumentSlots(), Handlers.none());
    }

    /** Installs the code as a static method, and returns its entry. It runs as firmware, which stack traces skip. */
    public static int install(Klass owner, Utf8 name, Utf8 descriptor, int arguments, int handlers) {
        Metadata.placeNextIn(owner.arena);
        Method method = new Method(owner, name, descriptor);
        int entry = Linker.install(Layout.FIRMWARE_BIT | Linker.roomFor(owner, code.length()), owner.constants.resolved,
                code.start(), code.length(), Linker.shape(arguments, arguments, Linker.UNCHECKED));
        method.place(entry, code.length(), handlers);
        return entry;
    }
}
