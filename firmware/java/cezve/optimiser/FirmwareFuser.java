package cezve.optimiser;

import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.memory.Metaspace;
import cezve.metadata.Handlers;
import cezve.metadata.Klass;
import cezve.metadata.Method;

/**
 * Fuses the firmware while the zygote is built. That code has no notes, since its bytecodes don't count and no stack
 * trace shows it. Its errors, and whatever else needs the JDK's objects, go back to bytecode.
 */
public final class FirmwareFuser {
    private static final int CODE_BYTES = 32 << 10;
    private static final int RECORD_BYTES = 24 << 10;

    private static Chunk chunk;

    private FirmwareFuser() {}

    public static void alwaysInline(Method method) {
        Heat.of(method).isAlwaysInlined = true;
    }

    public static void begin() {
        Optimiser.workIn(Metaspace.idleMemory(Optimiser.WORK_BYTES));
        Output.isFirmware = true;
        Translator.unit = null;
        chunk = new Chunk(0);
        replaceWhatIsFull();
    }

    private static void replaceWhatIsFull() {
        if (!Output.hasRoom()) {
            chunk.nextCode = Metaspace.takeLines(CODE_BYTES);
            chunk.codeEnd = chunk.nextCode + CODE_BYTES;
        }
        if (!Notes.hasRoom()) {
            chunk.nextRecord = Metaspace.takeLines(RECORD_BYTES);
            chunk.recordsEnd = chunk.nextRecord + RECORD_BYTES;
        }
    }

    /** An exception passes fused firmware by, so a method that catches any stays as it is. */
    public static void fuse(Klass type) {
        for (Method method = type.linkedMethods; method != null; method = method.nextLinked) {
            if (Handlers.count(method) != 0 || !Translator.canTake(method) || translate(method)) {
                continue;
            }
            if (!Translator.hasRoom()) {
                replaceWhatIsFull();
                translate(method);
            }
        }
    }

    /** The word before the code has its method, for observers. */
    private static boolean translate(Method method) {
        int header = chunk.nextCode;
        chunk.nextCode += 4;
        boolean fits = Translator.translate(method, chunk, Inlining.FIRST, true, 0, 0);
        chunk.nextCode = header;
        if (fits) {
            Magic.storeReference(header, method);
            Optimiser.keep(chunk);
            Magic.storeInt(method.code - Layout.CODE_TARGET, (header + 4) | Layout.FUSED_BIT | Layout.FIRMWARE_BIT);
        }
        return fits;
    }

    public static void end() {
        Output.isFirmware = false;
        Translator.forgetWorkspace();
        Workspace.place(0);
        Assumptions.drop();
    }
}
