package cezve.dynamic;

import cezve.linking.CodeWriter;
import cezve.linking.Initialiser;
import cezve.linking.Linker;
import cezve.loading.Loader;
import cezve.loading.Types;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.machine.Utf8;
import cezve.memory.Hubs;
import cezve.memory.Metaspace;
import cezve.memory.Pool;
import cezve.metadata.ConstantPool;
import cezve.metadata.Descriptors;
import cezve.metadata.Handlers;
import cezve.metadata.Klass;

/** Generates a string concatenation as calls of {@code StringBuilder}. */
public final class Concatenation {
    /** In a recipe, these stand for the next argument and the next constant. */
    private static final int ARGUMENT = 1;
    private static final int CONSTANT = 2;
    /** Of the arguments, as StringConcatFactory specifies. */
    private static final int MOST_SLOTS = 200;

    /** Pool indices. */
    private static int builder;
    private static int string;
    private static int construct;
    private static int finish;
    /** By the letter of the type appended; {@code T} is for a String. */
    private static int[] append;

    private Concatenation() {}

    public static void setUp() {
        Klass type = Loader.load(Magic.utf8("java/lang/StringBuilder"));
        Initialiser.initialise(type);
        Hubs.of(type);
        builder = Hubs.keyOf(type);
        construct = Linker.cellOf(type.declaredMethod(Magic.utf8("<init>"), Magic.utf8("()V")));
        // The builder's own toString shares the empty string, but a concatenation's result must be new.
        string = Hubs.keyOf(Types.string);
        finish = Linker.cellOf(
                Types.string.declaredMethod(Magic.utf8("<init>"), Magic.utf8("(Ljava/lang/StringBuilder;)V")));
        append = Metaspace.array('Z' + 1);
        append['Z'] = appender(type, Magic.utf8("(Z)Ljava/lang/StringBuilder;"));
        append['C'] = appender(type, Magic.utf8("(C)Ljava/lang/StringBuilder;"));
        append['I'] = appender(type, Magic.utf8("(I)Ljava/lang/StringBuilder;"));
        append['J'] = appender(type, Magic.utf8("(J)Ljava/lang/StringBuilder;"));
        append['F'] = appender(type, Magic.utf8("(F)Ljava/lang/StringBuilder;"));
        append['D'] = appender(type, Magic.utf8("(D)Ljava/lang/StringBuilder;"));
        append['L'] = appender(type, Magic.utf8("(Ljava/lang/Object;)Ljava/lang/StringBuilder;"));
        append['T'] = appender(type, Magic.utf8("(Ljava/lang/String;)Ljava/lang/StringBuilder;"));
        append['B'] = append['I'];
        append['S'] = append['I'];
    }

    private static int appender(Klass type, Utf8 descriptor) {
        return Linker.cellOf(type.declaredMethod(Magic.utf8("append"), descriptor));
    }

    /**
     * Returns the method's entry.
     *
     * @param staticArguments the position of the indices of the recipe and its constants, or 0 for no recipe
     */
    public static int generate(Klass owner, Utf8 descriptor, int staticArguments) {
        requireSound(owner, descriptor);
        Utf8 recipe = staticArguments == 0 ? null : stringAt(owner, staticArguments);
        CodeWriter.begin();
        CodeWriter.emit(Op.NEW_QUICK, string);
        CodeWriter.emit(Op.DUP);
        CodeWriter.emit(Op.NEW_QUICK, builder);
        CodeWriter.emit(Op.DUP);
        CodeWriter.emit(Op.INVOKESTATIC_QUICK, construct);
        int read = 0;
        int local = 0;
        for (int position = 1; ; position = Descriptors.skip(descriptor, position)) {
            // The recipe's text and constants, up to its next argument.
            while (recipe != null && read < recipe.length() && recipe.at(read++) != ARGUMENT) {
                int start = read - 1;
                if (recipe.at(start) == CONSTANT) {
                    staticArguments += 2;
                    appendText(owner, stringAt(owner, staticArguments).text());
                    continue;
                }
                while (read < recipe.length() && recipe.at(read) > CONSTANT) {
                    read++;
                }
                appendText(owner, Utf8.decode(recipe.start() + start, read - start, '/'));
            }
            if (descriptor.at(position) == ')') {
                break;
            }
            int type = Descriptors.typeAt(descriptor, position);
            CodeWriter.load(type, local);
            CodeWriter.emit(Op.INVOKESTATIC_QUICK, append[type]);
            local += Descriptors.slots(type);
        }
        CodeWriter.emit(Op.INVOKESTATIC_QUICK, finish);
        CodeWriter.emit(Op.ARETURN);
        return CodeWriter.install(owner, Magic.utf8("concatenate"), descriptor, local, Handlers.none());
    }

    private static void requireSound(Klass owner, Utf8 descriptor) {
        int result = Descriptors.resultPosition(descriptor);
        boolean returnsString = descriptor.hasAt(result, Magic.utf8("Ljava/lang/String;"));
        if ((!returnsString && !Types.string.isSubtypeOf(Types.load(owner, descriptor, result)))
                || Descriptors.argumentSlots(descriptor) > MOST_SLOTS) {
            throw new BootstrapMethodError("a concatenation in " + owner.javaName() + " can't have the type "
                    + descriptor.text());
        }
    }

    private static Utf8 stringAt(Klass owner, int position) {
        return owner.constants.utf8At(owner.constants.body(owner.file.u2(position), ConstantPool.STRING));
    }

    private static void appendText(Klass owner, String text) {
        CodeWriter.emit(Op.GETSTATIC_REFERENCE, Pool.addReference(owner, text));
        CodeWriter.emit(Op.INVOKESTATIC_QUICK, append['T']);
    }
}
