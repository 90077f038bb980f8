package cezve.optimiser;

import cezve.linking.HandleCalls;
import cezve.machine.Form;
import cezve.machine.Magic;
import cezve.metadata.Method;

/**
 * Sees through the calls of a method handle that is a constant, and guesses the form of any other. The generated method
 * in between only passes its arguments on, so what it would call is inlined in its place, and it has no frame.
 */
final class KnownHandles {
    /** A method that has been translated more often may have been left for wrong guesses. */
    private static final int GUESSING_ATTEMPTS = 2;

    private KnownHandles() {}

    /** The scope of the method that a call comes to, after a guard if it needs one, or null if it is to be called. */
    static Scope scopeBehind(Method called, int arguments) {
        int kind = HandleCalls.kindOf(called);
        int first = Slots.top - arguments;
        int entry = kind == HandleCalls.SPECIAL && Slots.isConstant(first) ? 0 : likelyEntry(called, kind, first);
        Scope callee = entry == 0 ? null : Inlining.scopeFor(Methods.enteredAt(entry), arguments);
        if (callee != null && kind == HandleCalls.BASIC) {
            requireEntry(Slots.sourceOf(first), entry);
            Assumptions.noteClass(callee.method.owner);
        } else if (callee != null && kind == HandleCalls.SPECIAL && Slots.knownOf(first) < Slots.NOT_NULL) {
            Output.emit(Form.EXIT_EQUAL_SMALL, Exits.THROWS, 0, Slots.sourceOf(first));
            Slots.learn(Slots.sourceOf(first), Slots.NOT_NULL, 0);
        }
        return callee;
    }

    /** Or 0. For a {@code linkTo} it is certain. */
    private static int likelyEntry(Method called, int kind, int first) {
        int deciding = kind == HandleCalls.BASIC ? first : Slots.top - 1;
        if (Slots.knownOf(deciding) != Slots.OBJECT) {
            boolean mayGuess = kind == HandleCalls.BASIC && !Slots.isConstant(first)
                    && Heat.of(Translator.unit.method).attempts <= GUESSING_ATTEMPTS;
            return mayGuess ? HandleCalls.lastEntryOf(called) : 0;
        }
        int found = Slots.valueOf(deciding);
        for (int step = HandleCalls.firstStepOf(kind); found != 0 && step < HandleCalls.STEPS; step++) {
            found = Magic.loadInt(found + HandleCalls.offsetOf(step));
        }
        return found;
    }

    /** The JDK may give a handle another form, and a form other code. */
    private static void requireEntry(int handle, int entry) {
        int found = Slots.top;
        for (int step = 0; step < HandleCalls.STEPS; step++) {
            Output.produce(step == HandleCalls.STEPS - 1 ? Form.GET_WORD : Form.GET_REFERENCE,
                    HandleCalls.offsetOf(step), step == 0 ? handle : found, found);
        }
        Output.constant(found + 1, entry);
        Output.emit(Form.EXIT_UNEQUAL, Exits.UNRESOLVED, found + 1, found);
    }
}
