package cezve.linking;

import cezve.library.handles.Callee;
import cezve.library.handles.Link;
import cezve.loading.Loader;
import cezve.loading.Mirrors;
import cezve.loading.Strings;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.machine.Utf8;
import cezve.memory.Hubs;
import cezve.memory.Pool;
import cezve.metadata.Descriptors;
import cezve.metadata.Frames;
import cezve.metadata.Handlers;
import cezve.metadata.Klass;
import cezve.metadata.Method;

/**
 * The calls that {@code java.lang.invoke} is built on. Each site gets a generated method, which passes its arguments on
 * as they are, to the method that a {@link Callee} names.
 */
public final class HandleCalls {
    /** The pool indices of the methods below that find an entry, once a site has needed them. */
    private static int staticFinder;
    private static int directFinder;
    private static int virtualFinder;

    private HandleCalls() {}

    /** The entry for a site that the JDK has linked. */
    public static int forLink(Klass caller, Utf8 name, Utf8 descriptor, int slots, Link link) {
        int cell = Linker.cellOf(methodOf(link.callee));
        int appendix = link.appendix == null ? 0 : Pool.addConstant(link.appendix);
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
        findFinders();
        int form = placeOf(Magic.utf8("java/lang/invoke/MethodHandle"), Magic.utf8("form"));
        int member = placeOf(Magic.utf8("java/lang/invoke/LambdaForm"), Magic.utf8("vmentry"));
        int callee = placeOf(Magic.utf8("java/lang/invoke/MemberName"), Magic.utf8("method"));
        CodeWriter.begin();
        CodeWriter.loadSlots(isBasic ? slots : slots - 1);
        CodeWriter.load('L', isBasic ? 0 : slots - 1);
        if (isBasic) {
            CodeWriter.emit(Op.GETFIELD_REFERENCE, form);
            CodeWriter.emit(Op.GETFIELD_REFERENCE, member);
        }
        CodeWriter.emit(Op.GETFIELD_REFERENCE, callee);
        if (!isStatic) {
            CodeWriter.emit(Op.ALOAD_0);
        }
        CodeWriter.emit(Op.INVOKESTATIC_QUICK,
                isStatic ? staticFinder : name.is(Magic.utf8("linkToSpecial")) ? directFinder : virtualFinder);
        CodeWriter.emitExtended(Op.INVOKE_ENTRY);
        return finish(caller, name, descriptor, slots);
    }

    private static int finish(Klass caller, Utf8 name, Utf8 descriptor, int slots) {
        CodeWriter.returnSlots(Descriptors.resultType(descriptor));
        return CodeWriter.install(caller, name, descriptor, slots, Handlers.none());
    }

    private static int placeOf(Utf8 owner, Utf8 field) {
        return Loader.load(owner).declaredField(field, null).place;
    }

    private static void findFinders() {
        if (virtualFinder == 0) {
            Klass own = Frames.classOf(Frames.pointer(Magic.frame()));
            staticFinder = Pool.add(own.firstMethodNamed(Magic.utf8("entryOf")).code);
            directFinder = Pool.add(own.firstMethodNamed(Magic.utf8("directEntry")).code);
            virtualFinder = Pool.add(own.firstMethodNamed(Magic.utf8("virtualEntry")).code);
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
                    : forIntrinsic(method.owner, method.name, chosen.slice(0, chosen.length()));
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
