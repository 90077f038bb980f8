package cezve.optimiser;

import cezve.machine.Fused;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.metadata.Frames;
import cezve.metadata.Handlers;
import cezve.metadata.Method;

/** Decides which calls are worth inlining. Sizes are bytes of bytecode, and budgets are translated bytecodes. */
final class Inlining {
    /** How hard a method is optimised. */
    static final int NONE = 0;
    static final int FIRST = 1;
    static final int SECOND = 2;

    /** A method this small makes less code than its call. */
    private static final int TINY = 14;
    private static final int MOST_DEPTH = 12;
    /** The slots that an inlined method's operands may take, at least. */
    private static final int OPERAND_SLOTS = 28;
    /** For a method that no sample has met, and for one that some have. */
    private static final int FIRST_UNSEEN = 30;
    static final int FIRST_SEEN = 80;
    private static final int SECOND_UNSEEN = 44;
    static final int SECOND_SEEN = 200;
    /** Code that runs once in a call must mostly be fetched first, which a copy of a large method makes dearer. */
    private static final int FIRST_OUTSIDE_LOOPS = 28;
    private static final int SECOND_OUTSIDE_LOOPS = 40;
    private static final int FIRST_BUDGET = 400;
    private static final int SECOND_BUDGET = 1200;
    /** The firmware's methods have fused code of their own, so only a small one gains. */
    private static final int FIRMWARE_IN_PROGRAM = 32;
    private static final int FIRMWARE_IN_FIRMWARE = 44;

    static int level;
    /** A higher level would have inlined more. */
    static boolean hasDeclined;
    private static int budget;

    private Inlining() {}

    static void begin(Method root, int wanted) {
        level = wanted;
        hasDeclined = false;
        budget = root.codeLength / 2 + (wanted == SECOND ? SECOND_BUDGET : FIRST_BUDGET);
    }

    private static int largest(Method method, int wanted) {
        if (Output.isFirmware) {
            return FIRMWARE_IN_FIRMWARE;
        }
        if (Methods.isFirmwareProper(method)) {
            return FIRMWARE_IN_PROGRAM;
        }
        // The forms of method handles shrink to little once their handle is known.
        if (method.owner.isHidden && method.owner.isTrusted && !method.owner.isGenerated) {
            return SECOND_SEEN;
        }
        if (!isInLoop()) {
            return wanted == SECOND ? SECOND_OUTSIDE_LOOPS : FIRST_OUTSIDE_LOOPS;
        }
        boolean isSeen = method.heat != null || (method.code & Layout.FIRMWARE_BIT) != 0;
        if (wanted == SECOND && isSeen) {
            return SECOND_SEEN;
        }
        return isSeen || method.owner.isSupport ? FIRST_SEEN : wanted == SECOND ? SECOND_UNSEEN : FIRST_UNSEEN;
    }

    private static boolean isInLoop() {
        Scope scope = Walk.scope;
        while (scope != null && !scope.hasLoop) {
            scope = scope.caller;
        }
        return scope != null;
    }

    private static boolean isPossible(Method method, int arguments) {
        if (method == null || level == NONE || Walk.scope.depth == MOST_DEPTH
                || Slots.top - arguments + Frames.localCount(method.code) + OPERAND_SLOTS > Fused.FRAME_SLOTS) {
            return false;
        }
        for (Scope scope = Walk.scope; scope != null; scope = scope.caller) {
            if (scope.method == method) {
                return false;
            }
        }
        if (Output.isFirmware && (!Methods.isFirmwareProper(method) || Handlers.count(method) != 0)) {
            return false;
        }
        // Observers watch for the calls of these.
        return !Heat.isObserved(method)
                && !(method.name.at(0) == '<' && method.owner.name.is(Magic.utf8("java/lang/ref/Reference")));
    }

    /** The scope in which a call's method is to be inlined, or null if it is to be called. */
    static Scope scopeFor(Method method, int arguments) {
        if (!isPossible(method, arguments)) {
            return null;
        }
        int size = method.codeLength;
        boolean isWanted = Output.isFirmware && method.heat != null && Heat.of(method).isAlwaysInlined;
        if (!isWanted && size > TINY && (size > largest(method, level) || Walk.translated + size / 2 > budget)) {
            hasDeclined |= size <= SECOND_SEEN;
            return null;
        }
        Scope callee = new Scope(Walk.scope, method, Slots.top - arguments, Walk.next);
        boolean isWorthLoop = isWanted || (!Methods.isFirmwareProper(method) && size <= SECOND_UNSEEN * level);
        if (callee.needsBytecode || (callee.hasLoop && !isWorthLoop)) {
            Workspace.giveBack(Magic.pointerTo(callee));
            return null;
        }
        return callee;
    }
}
