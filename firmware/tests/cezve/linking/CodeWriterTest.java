package cezve.linking;

import cezve.loading.Types;
import cezve.machine.Check;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.memory.Pool;
import cezve.metadata.Handlers;
import cezve.metadata.Instructions;

/** Generated code runs. */
public final class CodeWriterTest {
    private static int install(int arguments, int handlers) {
        return CodeWriter.install(Types.object, Magic.utf8("generated"), Magic.utf8("()V"), arguments, handlers);
    }

    public static void aBranchLandsAfterTheBufferHasGrown() {
        CodeWriter.begin();
        CodeWriter.load('I', 2);
        int branch = CodeWriter.branch(Op.IFNE);
        for (int count = 0; count < 5000; count++) {
            CodeWriter.emit(Op.NOP);
        }
        CodeWriter.load('L', 0);
        CodeWriter.returnValue('L');
        CodeWriter.land(branch);
        CodeWriter.load('L', 1);
        CodeWriter.returnValue('L');
        int entry = install(3, Handlers.none());
        Check.that("it falls through", "first".equals(Magic.callForReference("first", "second", 0, entry)));
        Check.that("it branches", "second".equals(Magic.callForReference("first", "second", 1, entry)));
    }

    public static void aHandlerGetsWhatIsThrown() {
        CodeWriter.begin();
        CodeWriter.emit(Op.ACONST_NULL);
        CodeWriter.emit(Op.ATHROW);
        int handler = CodeWriter.position();
        CodeWriter.returnValue('L');
        int entry = install(0, Handlers.forAll(Types.object, 0, handler, handler));
        Check.that("it is caught", Magic.callForReference(entry) instanceof NullPointerException);
    }

    public static void aSiteIsRestoredWhereFetchSeesIt() {
        CodeWriter.begin();
        CodeWriter.emit(Op.GETSTATIC_REFERENCE, Pool.addReference(Types.object, "before"));
        CodeWriter.returnValue('L');
        int entry = install(0, Handlers.none());
        SavedSite saved = SavedSite.add(null, entry);
        Instructions.rewrite(entry, Op.GETSTATIC_REFERENCE, Pool.addReference(Types.object, "after"));
        Check.that("it is rewritten", "after".equals(Magic.callForReference(entry)));
        SavedSite.restoreAll(saved);
        Check.that("it is restored", "before".equals(Magic.callForReference(entry)));
    }
}
