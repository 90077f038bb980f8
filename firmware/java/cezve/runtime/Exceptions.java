package cezve.runtime;

import cezve.loading.Resolver;
import cezve.loading.UserClasses;
import cezve.machine.Bytes;
import cezve.machine.Fused;
import cezve.machine.Handles;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Trap;
import cezve.machine.Utf8;
import cezve.memory.CallStack;
import cezve.memory.Raw;
import cezve.metadata.Frames;
import cezve.metadata.FusedCode;
import cezve.metadata.Groups;
import cezve.metadata.Handlers;
import cezve.metadata.Klass;
import cezve.metadata.Method;
import cezve.optimiser.Exits;

/** Throwing, and the exceptions that the hardware detects. */
public final class Exceptions {
    private static final int NO_HANDLER = -1;
    /** A loader has run, so the stack may have moved. */
    private static final int START_AGAIN = -2;

    private Exceptions() {}

    @Handles(Trap.THROW)
    static void unwind(Object exception) {
        boolean isUncaught = false;
        while (!isUncaught) {
            isUncaught = reachesBottom(exception, Magic.frame() & Frames.POINTER_MASK);
        }
        Uncaught.report(exception);
    }

    /**
     * Goes on at the handler, if a frame below the callee has one. It returns false if the search must start again.
     * It doesn't read its own frame, so it can be fused.
     */
    private static boolean reachesBottom(Object exception, int callee) {
        Klass type = Klass.of(exception);
        while (true) {
            int frameWord = (int) Magic.loadSlot(callee + Layout.LINK_FRAME);
            int frame = frameWord & Frames.POINTER_MASK;
            if (frame == CallStack.running.bottom) {
                return true;
            }
            int pc = (int) Magic.loadSlot(callee + Layout.LINK_RETURN) - 1;
            if ((pc & Layout.FUSED_BIT) != 0) {
                if (mayCatch(pc + 1)) {
                    Exits.leaveToCatch(callee);
                } else {
                    callee = frame;
                }
                continue;
            }
            CallSite site = CallSite.table[pc & (CallSite.HASHES - 1)];
            if (site.pc != pc || site.thrown != type) {
                site = siteWithHandler(pc, frameWord, type);
            }
            if (site == null) {
                return false;
            } else if (site.handler == NO_HANDLER) {
                callee = frame;
            } else {
                land(exception, site.method.code + site.handler, frameWord, frame + site.firstOperand);
            }
        }
    }

    /** Whether a fused frame waits inside the range of a handler, in any of its scopes. */
    private static boolean mayCatch(int returnAddress) {
        if (!FusedCode.hasRecords(returnAddress) || !Exits.hasHandlers(returnAddress)) {
            return false;
        }
        int pc = FusedCode.waitingAt(returnAddress);
        for (int scope = FusedCode.scopeOf(FusedCode.recordAt(returnAddress)); ; scope = FusedCode.callerOf(scope)) {
            Method method = CallSite.at(pc, FusedCode.classOf(scope)).method;
            for (int row = 0; row < Handlers.count(method); row++) {
                if (Handlers.covers(method, row, pc)) {
                    return true;
                }
            }
            if (FusedCode.callerOf(scope) == 0) {
                return false;
            }
            pc = FusedCode.returnAddressOf(scope) - 1;
        }
    }

    /** The record that says where a class is caught at an address, or null if the search must start again. */
    private static CallSite siteWithHandler(int pc, int frameWord, Klass thrown) {
        int frame = Frames.pointer(frameWord);
        CallSite site = CallSite.at(pc, Frames.classOf(frame));
        if (site.thrown != thrown) {
            int handler = site.method == null ? NO_HANDLER : findHandler(site.method, pc, thrown);
            if (handler == START_AGAIN || site.pc != pc) {
                return null;
            }
            site.thrown = thrown;
            site.handler = handler;
            site.firstOperand = handler == NO_HANDLER ? 0 : Frames.firstOperand(frameWord, site.method) - frame;
        }
        return site;
    }

    /** The handler's first operand slot may be this trap's own argument, so that is written last. */
    private static void land(Object exception, int pc, int frameWord, int operands) {
        Frames.setReference(operands, exception);
        Magic.resume(pc, frameWord, operands + 1);
    }

    private static int findHandler(Method method, int pc, Klass thrown) {
        for (int row = 0; row < Handlers.count(method); row++) {
            if (Handlers.covers(method, row, pc)) {
                int classIndex = Handlers.caught(method, row);
                int target = Handlers.target(method, row);
                int found = classIndex == 0 ? target
                        : tryHandler(method.owner, classIndex, method.caught[row], thrown, target);
                if (found != NO_HANDLER) {
                    return found;
                }
            }
        }
        return NO_HANDLER;
    }

    /** Within a namespace it compares names, so that unwinding loads nothing and can't fail for lack of memory. */
    private static int tryHandler(Klass owner, int classIndex, Utf8 caught, Klass thrown, int target) {
        for (; thrown != null; thrown = thrown.parent) {
            if (!thrown.name.is(caught)) {
                continue;
            }
            boolean isNamed = !thrown.isHidden && !owner.isHidden;
            if ((isNamed && UserClasses.shareNamespace(owner, thrown)) || caught.startsWith(Magic.utf8("java/"))) {
                return target;
            }
            // The library can't see a class of another namespace.
            if (!owner.file.isFixed()) {
                continue;
            }
            if (Resolver.resolvedClass(owner.constants, classIndex) == null) {
                try {
                    Resolver.resolveClass(owner.constants, classIndex);
                } catch (LinkageError unknownHere) {
                    Resolver.giveUpOn(owner.constants, classIndex);
                }
                return START_AGAIN;
            }
            if (Resolver.resolvedClass(owner.constants, classIndex) == thrown) {
                return target;
            }
        }
        return NO_HANDLER;
    }

    /** It marks those that a frame of the stack trace has caused itself, as {@code NullMessages} needs. */
    @Handles(Trap.NULL_POINTER)
    static void nullPointer(int pc) {
        if (FusedCode.hasRecords(pc)) {
            Exits.take(pc);
            return;
        }
        Klass owner = Frames.classOf(Frames.callerOf(Frames.pointer(Magic.frame())));
        NullPointerException exception = new NullPointerException();
        if (owner != null && (pc & Layout.FUSED_BIT) == 0 && !owner.isSupport && !owner.isHidden
                && ((pc & Layout.FIRMWARE_BIT) == 0 || Frames.methodAt(owner, pc).index < 0)) {
            ((shadow.java.lang.NullPointerException) (Object) exception).extendedMessage = "";
        }
        throw exception;
    }

    @Handles(Trap.ILLEGAL_OPCODE)
    static void illegalOpcode(int pc) {
        throw new VerifyError("Bad instruction: " + Integer.toHexString(Bytes.u1(pc)));
    }

    @Handles(Trap.DIVIDE_BY_ZERO)
    static void divideByZero(int pc) {
        if (!FusedCode.hasRecords(pc)) {
            throw new ArithmeticException("/ by zero");
        }
        Exits.take(pc);
    }

    /** In fused code, a guard that fails comes here too. */
    @Handles(Trap.BOUNDS)
    static void outOfBounds(int pc) {
        if (FusedCode.hasRecords(pc)) {
            Exits.take(pc);
            return;
        }
        int handler = Frames.pointer(Magic.frame());
        boolean isFused = (pc & Layout.FUSED_BIT) != 0;
        int base = Frames.firstArgument(Frames.callerWord(handler));
        int index = isFused ? Frames.value(base + FusedCode.slot(pc, Fused.AT_RIGHT)) : Groups.operand(handler, pc, 1);
        int array = isFused ? Frames.value(base + FusedCode.slot(pc, Fused.AT_LEFT)) : Groups.operand(handler, pc, 0);
        int length = Raw.lengthOf(Magic.at(array));
        throw new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }
}
