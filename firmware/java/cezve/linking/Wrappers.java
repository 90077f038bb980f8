package cezve.linking;

import cezve.loading.Mirrors;
import cezve.machine.Layout;
import cezve.machine.Op;
import cezve.memory.Pool;
import cezve.metadata.Access;
import cezve.metadata.Descriptors;
import cezve.metadata.Handlers;
import cezve.metadata.Method;

/** Generated methods that stand between a caller and a method, for what the hardware's calls don't do. */
public final class Wrappers {
    private Wrappers() {}

    static int empty(Method method) {
        CodeWriter.begin();
        CodeWriter.emit(Op.RETURN);
        return CodeWriter.installFor(method);
    }

    /** Holds a synchronized method's monitor around its body. */
    static int locking(Method method, int body) {
        int mirror = method.has(Access.STATIC) ? Mirrors.cellOf(method.owner) : 0;
        int cell = Pool.add(method.owner, body);
        CodeWriter.begin();
        monitor(Op.MONITORENTER, mirror);
        int start = CodeWriter.position();
        CodeWriter.loadArguments(method);
        CodeWriter.emit(Op.INVOKESTATIC_QUICK, cell);
        int end = CodeWriter.position();
        monitor(Op.MONITOREXIT, mirror);
        CodeWriter.returnSlots(Descriptors.resultType(method.descriptor));
        int handler = CodeWriter.position();
        monitor(Op.MONITOREXIT, mirror);
        CodeWriter.emit(Op.ATHROW);
        return CodeWriter.install(method.owner, method.name, method.descriptor, method.argumentSlots(),
                Handlers.forAll(method.owner, start, end, handler));
    }

    private static void monitor(int opcode, int mirror) {
        if (mirror == 0) {
            CodeWriter.emit(Op.ALOAD_0);
        } else {
            CodeWriter.emit(Op.GETSTATIC_REFERENCE, mirror);
        }
        CodeWriter.emit(opcode);
    }

    /** The pool index of a method that calls another directly, unless its receiver is null. */
    public static int nullCheckingCell(Method method) {
        Calls calls = Calls.of(method);
        if (calls.nullCheckingCell == 0) {
            int cell = Linker.cellOf(method);
            CodeWriter.begin();
            CodeWriter.emit(Op.ALOAD_0);
            CodeWriter.emit(Op.GETFIELD_WORD, Layout.OBJECT_HUB);
            CodeWriter.emit(Op.POP);
            CodeWriter.loadArguments(method);
            CodeWriter.emit(Op.INVOKESTATIC_QUICK, cell);
            CodeWriter.returnSlots(Descriptors.resultType(method.descriptor));
            calls.nullCheckingCell = Pool.add(method.owner, CodeWriter.installFor(method));
        }
        return calls.nullCheckingCell;
    }

    /** The pool index of a method that makes a call for which a site of three bytes has no room. */
    public static int forwarderCell(Method method) {
        Calls calls = Calls.of(method);
        if (calls.forwarderCell == 0) {
            int selector = Selector.of(method.owner, method).key;
            CodeWriter.begin();
            CodeWriter.loadArguments(method);
            CodeWriter.emit(Op.INVOKEINTERFACE_QUICK, selector);
            CodeWriter.emit(method.argumentSlots());
            CodeWriter.emit(0);
            CodeWriter.returnSlots(Descriptors.resultType(method.descriptor));
            calls.forwarderCell = Pool.add(method.owner, CodeWriter.installFor(method));
        }
        return calls.forwarderCell;
    }
}
