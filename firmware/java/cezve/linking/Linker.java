package cezve.linking;

import cezve.board.Phases;
import cezve.loading.ReplacedClass;
import cezve.loading.Replacement;
import cezve.machine.Bytes;
import cezve.machine.CriticalSection;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Phase;
import cezve.memory.CallStack;
import cezve.memory.Metaspace;
import cezve.memory.Pool;
import cezve.metadata.Access;
import cezve.metadata.Descriptors;
import cezve.metadata.FileIndex;
import cezve.metadata.Handlers;
import cezve.metadata.Instructions;
import cezve.metadata.Klass;
import cezve.metadata.Method;
import cezve.verifier.Verifier;

/** Gives a method an entry, when it is first called: its own code, a wrapper around that, or the firmware's. */
public final class Linker {
    /** The reach that exempts a frame from the stack limit. */
    static final int UNCHECKED = -1;

    private Linker() {}

    public static int entryOf(Method method) {
        if (method.entry == 0) {
            int phase = Phases.enter(Phase.LOAD);
            CriticalSection.enter();
            try {
                method.entry = link(method);
            } finally {
                CriticalSection.leave();
                Phases.enter(phase);
            }
        }
        return method.entry;
    }

    /** The pool index by which {@code invokestatic_quick} names a method. */
    public static int cellOf(Method method) {
        Calls calls = Calls.of(method);
        if (calls.entryCell == 0) {
            calls.entryCell = Pool.add(method.owner, entryOf(method));
        }
        return calls.entryCell;
    }

    private static int link(Method method) {
        Replacement replacement = ReplacedClass.find(method);
        if (replacement != null) {
            return replacement.entry != 0 ? replacement.entry : entryOf(replacement.substitute());
        }
        if (method.has(Access.ABSTRACT)) {
            throw new AbstractMethodError("Missing implementation of resolved method " + method.describe());
        }
        if (method.has(Access.NATIVE)) {
            boolean onlyPreparesJni = method.name.is(Magic.utf8("registerNatives"))
                    || method.name.is(Magic.utf8("initIDs"));
            if (onlyPreparesJni && method.owner.module != null) {
                return Wrappers.empty(method);
            }
            if (method.owner.module != null || !Adapters.bindsNatives) {
                throw new UnsatisfiedLinkError(method.describe()
                        + (method.owner.module == null ? "" : " is not supported on Cezve"));
            }
        }
        int entry = method.has(Access.NATIVE) ? Adapters.forNative(method) : copyCode(method);
        return method.has(Access.SYNCHRONIZED) && method.name.at(0) != '<' ? Wrappers.locking(method, entry) : entry;
    }

    private static int copyCode(Method method) {
        Verifier.link(method.owner);
        int attribute = method.codeAttribute();
        FileIndex file = method.owner.file;
        int length = file.s4(attribute + 4);
        int reach = file.u2(attribute) >> Layout.REACH_UNIT_SHIFT;
        int shape = shape(method.argumentSlots(), file.u2(attribute + 2), reach);
        CallStack.allowFor(reach << Layout.REACH_UNIT_SHIFT);
        int constants = method.owner.constants.resolved | narrowing(method);
        int handlers = Handlers.keep(method, attribute + 8 + length);
        int header = roomFor(method.owner, length) | (method.owner.isGenerated ? Layout.FIRMWARE_BIT : 0);
        int entry = install(header, constants, file.address(attribute + 8), length, shape);
        method.place(entry, length, handlers);
        return entry;
    }

    private static int narrowing(Method method) {
        int last = method.descriptor.length() - 1;
        return method.descriptor.at(last - 1) == ')' ? Descriptors.narrowing(method.descriptor.at(last)) : 0;
    }

    /** The word in a method's header that describes its frame. */
    static int shape(int arguments, int locals, int reach) {
        return (reach << Layout.SHAPE_REACH_SHIFT) | ((locals - arguments) << Layout.SHAPE_LOCALS_SHIFT) | arguments;
    }

    /** Memory for so many bytes of code and their header. */
    static int roomFor(Klass owner, int length) {
        return Metaspace.takeCode(owner, Layout.CODE_TARGET + length);
    }

    /** Copies code into its room, behind its header, and returns its entry. Both have the same {@code FIRMWARE_BIT}. */
    static int install(int header, int constants, int source, int length, int shape) {
        int entry = header + Layout.CODE_TARGET;
        Magic.storeInt(entry - Layout.CODE_TARGET, entry);
        Magic.storeInt(entry - Layout.CODE_CONSTANTS, constants);
        Magic.storeInt(entry - Layout.CODE_SHAPE, shape);
        Bytes.copy(source, entry, length);
        // Fetch reads a word past the last bytecode.
        Instructions.publish(header, entry + length + 4);
        return entry;
    }
}
