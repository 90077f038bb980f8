package cezve.linking;

import cezve.board.Phases;
import cezve.library.embedding.Natives;
import cezve.library.handles.HandleSite;
import cezve.loading.Mirrors;
import cezve.loading.Types;
import cezve.machine.CriticalSection;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.machine.Phase;
import cezve.machine.Utf8;
import cezve.memory.Hubs;
import cezve.memory.Pool;
import cezve.metadata.Access;
import cezve.metadata.Descriptors;
import cezve.metadata.Handlers;
import cezve.metadata.Klass;
import cezve.metadata.Method;

/** Generated methods between the stack and the support library, which has values as references and longs. */
public final class Adapters {
    /** The operand of {@code newarray}. */
    private static final int LONG_ARRAY = 11;
    /** How many a HandleSite takes. */
    private static final int HANDLE_ARGUMENTS = 4;

    public static boolean bindsNatives;

    private Adapters() {}

    /** The pool index of the library's method with a name. */
    private static int cellOf(Class<?> owner, Utf8 name) {
        return Linker.cellOf(Mirrors.typeOf(owner).firstMethodNamed(name));
    }

    private static void emitIfNarrow(int type, int opcode) {
        if (type != 'L' && Descriptors.slots(type) == 1) {
            CodeWriter.emit(opcode);
        }
    }

    private static void returnAs(int type) {
        emitIfNarrow(type, Op.L2I);
        CodeWriter.returnSlots(type);
    }

    /** The entry of a method that takes the arrays of {@code Vm.invoke} and the entry to call. */
    public static int invokerOf(Method method) {
        Calls calls = Calls.of(method);
        if (calls.invoker != 0) {
            return calls.invoker;
        }
        Utf8 descriptor = method.descriptor;
        int result = Descriptors.resultType(descriptor);
        CodeWriter.begin();
        CodeWriter.emit(Op.ALOAD_1);
        CodeWriter.emit(Op.ICONST_0);
        int index = 0;
        if (!method.has(Access.STATIC)) {
            loadElement('L', index++);
        }
        for (int position = 1; descriptor.at(position) != ')'; position = Descriptors.skip(descriptor, position)) {
            loadElement(Descriptors.typeAt(descriptor, position), index++);
        }
        CodeWriter.emit(Op.ILOAD_2);
        CodeWriter.emitExtended(Op.INVOKE_ENTRY);
        if (result != 'L' && result != 'V') {
            emitIfNarrow(result, Op.I2L);
            CodeWriter.emit(Op.LASTORE);
        }
        if (result != 'L') {
            CodeWriter.emit(Op.ACONST_NULL);
        }
        CodeWriter.emit(Op.ARETURN);
        calls.invoker = CodeWriter.install(method.owner, method.name, descriptor, 3, Handlers.none());
        return calls.invoker;
    }

    private static void loadElement(int type, int index) {
        CodeWriter.emit(type == 'L' ? Op.ALOAD_0 : Op.ALOAD_1);
        CodeWriter.emit(Op.SIPUSH, index);
        CodeWriter.emit(type == 'L' ? Op.AALOAD : Op.LALOAD);
        emitIfNarrow(type, Op.L2I);
    }

    /** The entry of a method that hands a native method's arguments to the host. */
    static int forNative(Method method) {
        int target = Pool.addReference(method.owner, Natives.link(Mirrors.of(method.owner), method.index));
        int call = cellOf(Natives.class, Magic.utf8("call"));
        int objects = Hubs.keyOf(Types.arrayOf(Types.object));
        int result = Descriptors.resultType(method.descriptor);
        CodeWriter.begin();
        CodeWriter.emit(Op.SIPUSH, method.argumentSlots() + 1);
        CodeWriter.emit(Op.NEWARRAY);
        CodeWriter.emit(LONG_ARRAY);
        storeElements(method, false);
        CodeWriter.emit(Op.DUP);
        CodeWriter.emit(Op.SIPUSH, method.argumentSlots());
        CodeWriter.emit(Op.ANEWARRAY_QUICK, objects);
        storeElements(method, true);
        CodeWriter.emit(Op.GETSTATIC_REFERENCE, target);
        CodeWriter.emit(Op.INVOKESTATIC_QUICK, call);
        if (result != 'L') {
            CodeWriter.emit(Op.POP);
            CodeWriter.emit(Op.ICONST_0);
            CodeWriter.emit(Op.LALOAD);
        }
        returnAs(result);
        return CodeWriter.installFor(method);
    }

    /** Stores the references among a method's arguments, or else the others, in the array on the stack. */
    private static void storeElements(Method method, boolean references) {
        Utf8 descriptor = method.descriptor;
        int local = method.has(Access.STATIC) ? 0 : 1;
        for (int position = 1, index = 0; descriptor.at(position) != ')'; index++) {
            int type = Descriptors.typeAt(descriptor, position);
            boolean isReference = type == 'L';
            if (isReference == references) {
                CodeWriter.emit(Op.DUP);
                CodeWriter.emit(Op.SIPUSH, index);
                CodeWriter.load(type, local);
                emitIfNarrow(type, Op.I2L);
                CodeWriter.emit(references ? Op.AASTORE : Op.LASTORE);
            }
            local += Descriptors.slots(type);
            position = Descriptors.skip(descriptor, position);
        }
    }

    /** The entry of a method that makes a call of a VarHandle through a HandleSite. */
    public static int forHandle(Klass caller, Utf8 name, Utf8 descriptor) {
        int site;
        int phase = Phases.enter(Phase.LOAD);
        CriticalSection.enter();
        try {
            site = Pool.addConstant(caller, HandleSite.link(Mirrors.of(caller), name.text(), descriptor.text()));
        } finally {
            CriticalSection.leave();
            Phases.enter(phase);
        }
        int result = Descriptors.resultType(descriptor);
        int access = cellOf(HandleSite.class, result == 'L' ? Magic.utf8("forReference") : Magic.utf8("forNumber"));
        CodeWriter.begin();
        CodeWriter.emit(Op.GETSTATIC_REFERENCE, site);
        CodeWriter.emit(Op.ALOAD_0);
        int local = 1;
        for (int index = 0, position = 1; index < HANDLE_ARGUMENTS; index++) {
            int type = descriptor.at(position) == ')' ? 'V' : Descriptors.typeAt(descriptor, position);
            if (type != 'L') {
                CodeWriter.emit(Op.ACONST_NULL);
            }
            if (type != 'V') {
                CodeWriter.load(type, local);
                emitIfNarrow(type, Op.I2L);
                local += Descriptors.slots(type);
                position = Descriptors.skip(descriptor, position);
            }
            if (type == 'L' || type == 'V') {
                CodeWriter.emit(Op.LCONST_0);
            }
        }
        CodeWriter.emit(Op.INVOKESTATIC_QUICK, access);
        returnAs(result);
        return CodeWriter.install(caller, name, descriptor, local, Handlers.none());
    }
}
