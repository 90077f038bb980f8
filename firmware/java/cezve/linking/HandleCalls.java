package cezve.linking;

import cezve.library.handles.Callee;
import cezve.library.handles.Link;
import cezve.loading.Loader;
import cezve.loading.Mirrors;
import cezve.loading.Strings;
import cezve.loading.Types;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.machine.Utf8;
import cezve.memory.Hubs;
import cezve.memory.Metaspace;
import cezve.memory.Pool;
import cezve.metadata.Descriptors;
import cezve.metadata.Field;
import cezve.metadata.Frames;
import cezve.metadata.Handlers;
import cezve.metadata.Klass;
import cezve.metadata.Method;

/**
 * The calls that {@code java.lang.invoke} is built on. Each site gets a generated method, which passes its arguments on
 * as they are, to the method that a {@link Callee} names.
 */
public final class HandleCalls {
    /** The kinds of generated method that the optimiser tells apart: invokeBasic, linkToStatic and linkToSpecial. */
    public static final int OTHER = 0;
    public static final int BASIC = 1;
    public static final int STATIC = 2;
    public static final int SPECIAL = 3;
    /** From a handle to its form, that one's member, its callee and its entry. */
    public static final int STEPS = 4;

    /** The offsets of the fields for those steps, once a site has needed them. */
    private static int[] path;
    private static Klass handleType;
    /** The pool indices of the methods below that find an entry, once a site has needed them. */
    private static int staticFinder;
    private static int directFinder;
    private static int virtualFinder;

    private HandleCalls() {}

    /** The entry for a site that the JDK has linked. */
    public static int forLink(Klass caller, Utf8 name, Utf8 descriptor, int slots, Link link) {
        int cell = Linker.cellOf(methodOf(link.callee));
        int appendix = link.appendix == null ? 0 : Pool.addConstant(caller, link.appendix);
        // The site keeps the class that it calls loaded, since that is mostly a hidden one.
        Pool.addReference(caller, link.callee.owner);
        CodeWriter.begin();
        CodeWriter.loadSlots(slots);
        if (appendix != 0) {
            CodeWriter.emit(Op.GETSTATIC_REFERENCE, appendix);
        }
        CodeWriter.emit(Op.INVOKESTATIC_QUICK, cell);
        return finish(caller, name, descriptor, slots);
    }

    /**
     * The entry for {@code invokeBasic}, which runs its handle's form, or for a {@code linkTo}, whose last is a member.
     */
    public static int forIntrinsic(Klass caller, Utf8 name, Utf8 descriptor) {
        boolean isBasic = name.is(Magic.utf8("invokeBasic"));
        boolean isStatic = isBasic || name.is(Magic.utf8("linkToStatic"));
        int slots = Descriptors.argumentSlots(descriptor) + (isBasic ? 1 : 0);
        if (name.is(Magic.utf8("linkToNative"))) {
            throw new UnsatisfiedLinkError("Cezve does not support calls of native functions");
        }
        prepare();
        int kind = isBasic ? BASIC : isStatic ? STATIC : name.is(Magic.utf8("linkToSpecial")) ? SPECIAL : OTHER;
        int deciding = isBasic ? 0 : slots - 1;
        int lastEntryCell = isBasic ? Pool.reserve(caller, 1) : 0;
        CodeWriter.begin();
        CodeWriter.loadSlots(isBasic ? slots : slots - 1);
        CodeWriter.load('L', deciding);
        for (int step = firstStepOf(kind); step < STEPS - 1; step++) {
            CodeWriter.emit(Op.GETFIELD_REFERENCE, path[step]);
        }
        if (isStatic) {
            emitStaticCall(deciding, descriptor, lastEntryCell);
        } else {
            CodeWriter.emit(Op.ALOAD_0);
            CodeWriter.emit(Op.INVOKESTATIC_QUICK, kind == SPECIAL ? directFinder : virtualFinder);
        }
        CodeWriter.emitExtended(Op.INVOKE_ENTRY);
        int entry = finish(caller, name, descriptor, slots);
        Calls calls = Calls.of(Frames.methodAt(caller, entry));
        calls.handleCall = kind;
        calls.lastEntryCell = lastEntryCell;
        Linkage.of(caller).hasHandleCalls |= isBasic;
        return entry;
    }

    /**
     * Calls a callee that has an entry, or else goes on with the entry that it gets. A local keeps the callee's class
     * loaded meanwhile, since another thread may give the handle another form.
     */
    private static void emitStaticCall(int local, Utf8 descriptor, int lastEntryCell) {
        CodeWriter.emit(Op.DUP);
        CodeWriter.emit(Op.ASTORE);
        CodeWriter.emit(local);
        CodeWriter.emit(Op.GETFIELD_WORD, path[STEPS - 1]);
        if (lastEntryCell != 0) {
            CodeWriter.emit(Op.DUP);
            CodeWriter.emit(Op.PUTSTATIC_WORD, lastEntryCell);
        }
        CodeWriter.emit(Op.DUP);
        int hasNone = CodeWriter.branch(Op.IFEQ);
        CodeWriter.emitExtended(Op.INVOKE_ENTRY);
        CodeWriter.returnSlots(Descriptors.resultType(descriptor));
        CodeWriter.land(hasNone);
        CodeWriter.emit(Op.POP);
        CodeWriter.load('L', local);
        CodeWriter.emit(Op.INVOKESTATIC_QUICK, staticFinder);
    }

    public static int kindOf(Method method) {
        return method == null || method.calls == null ? OTHER : Calls.of(method).handleCall;
    }

    /** For an {@code invokeBasic}. It is 0 if that isn't known. */
    public static int lastEntryOf(Method method) {
        return Magic.loadInt(Pool.address(Calls.of(method).lastEntryCell));
    }

    /** For when classes are unloaded. */
    public static void forgetLastEntries() {
        for (Klass type = Types.object; type != null; type = Subclasses.nextBelow(Types.object, type)) {
            Method method = Linkage.of(type).hasHandleCalls ? type.linkedMethods : null;
            for (; method != null; method = method.nextLinked) {
                if (kindOf(method) == BASIC) {
                    Magic.storeInt(Pool.address(Calls.of(method).lastEntryCell), 0);
                }
            }
        }
    }

    /** A {@code linkTo} starts at a member. */
    public static int firstStepOf(int kind) {
        return kind == BASIC ? 0 : 2;
    }

    public static int offsetOf(int step) {
        return path[step];
    }

    /** Whether a field is a handle's own, and final in fact. The JDK changes its form behind the language's back. */
    public static boolean isFixedPartOfHandle(Field field) {
        return path != null && field.owner.isSubtypeOf(handleType) && field.place != path[0];
    }

    private static int finish(Klass caller, Utf8 name, Utf8 descriptor, int slots) {
        CodeWriter.returnSlots(Descriptors.resultType(descriptor));
        return CodeWriter.install(caller, name, descriptor, slots, Handlers.none());
    }

    private static int placeOf(Utf8 owner, Utf8 field) {
        return Loader.load(owner).declaredField(field, null).place;
    }

    private static void prepare() {
        if (virtualFinder == 0) {
            handleType = Loader.load(Magic.utf8("java/lang/invoke/MethodHandle"));
            int[] offsets = Metaspace.array(STEPS);
            offsets[0] = placeOf(handleType.name, Magic.utf8("form"));
            offsets[1] = placeOf(Magic.utf8("java/lang/invoke/LambdaForm"), Magic.utf8("vmentry"));
            offsets[2] = placeOf(Magic.utf8("java/lang/invoke/MemberName"), Magic.utf8("method"));
            offsets[3] = placeOf(Magic.utf8("cezve/library/handles/Callee"), Magic.utf8("entry"));
            path = offsets;
            Klass own = Frames.classOf(Frames.pointer(Magic.frame()));
            staticFinder = Pool.add(own, own.firstMethodNamed(Magic.utf8("entryOf")).code);
            directFinder = Pool.add(own, own.firstMethodNamed(Magic.utf8("directEntry")).code);
            virtualFinder = Pool.add(own, own.firstMethodNamed(Magic.utf8("virtualEntry")).code);
        }
    }

    private static Method methodOf(Callee callee) {
        return Mirrors.typeOf(callee.owner).method(callee.index);
    }

    private static int entryOf(Callee callee) {
        if (callee.entry == 0) {
            Method method = methodOf(callee);
            Utf8 chosen = callee.descriptor == null ? null : Strings.encode(callee.descriptor, '.');
            callee.entry = chosen == null ? Linker.entryOf(method)
                    : forIntrinsic(method.owner, method.name, chosen.slice(null, 0, chosen.length()));
        }
        return callee.entry;
    }

    private static int directEntry(Callee callee, Object receiver) {
        if (receiver == null) {
            throw new NullPointerException();
        }
        return callee.entry != 0 ? callee.entry : entryOf(callee);
    }

    private static int virtualEntry(Callee callee, Object receiver) {
        if (callee.selector == 0) {
            Method method = methodOf(callee);
            callee.selector = Selector.of(method.owner, method).key;
        }
        int entry = Hubs.answerOf(receiver, callee.selector);
        if (entry != 0) {
            return entry;
        }
        Dispatch.fillAnswer(Klass.of(receiver), callee.selector);
        return Hubs.answerOf(receiver, callee.selector);
    }
}
