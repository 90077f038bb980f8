package cezve.optimiser;

import cezve.machine.Metadata;
import cezve.metadata.Method;

/** What the optimiser keeps about a method that a sample has met. */
final class Heat extends Metadata {
    /** The cycles that samples have charged to its bytecode since it was last optimised. Below 0, it must wait. */
    int cycles;
    /** How often it has been optimised, or has failed to be. */
    int attempts;
    /** One of {@link Inlining}'s. */
    int level;
    /** Its fused code, or null. */
    Unit unit;
    /** Some fused code of its has had an entry, so the next should too. */
    boolean wasEntered;
    /** The address of a list of its branches that go back, which a zero ends. It is 0 until that is needed. */
    int backBranches;
    /** {@code cezve diff} watches for its calls. */
    boolean isObserved;
    /** It is the firmware's, and marked {@code @Inlined}. */
    boolean isAlwaysInlined;

    private Heat() {
        level = Inlining.FIRST;
    }

    static Heat of(Method method) {
        if (method.heat == null) {
            Metadata.placeNextIn(method.owner.arena);
            method.heat = new Heat();
        }
        return (Heat) method.heat;
    }

    static boolean isObserved(Method method) {
        return method.heat != null && ((Heat) method.heat).isObserved;
    }
}
