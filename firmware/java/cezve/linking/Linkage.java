package cezve.linking;

import cezve.machine.Metadata;
import cezve.metadata.Klass;
import cezve.threads.Task;

/** What the linker keeps about a class: its initialisation, and what calls have assumed of its subclasses. */
final class Linkage extends Metadata {
    static final int UNINITIALISED = 0;
    static final int INITIALISING = 1;
    static final int INITIALISED = 2;
    static final int FAILED = 3;

    int state;
    /** The thread that is initialising it. */
    Task initialiser;
    /** The class inside whose initialisation that is, or null. */
    Klass outerInitialising;
    /** Other threads wait for its initialisation to end. */
    boolean isAwaited;
    /** The sites that were quickened while it was being initialised. */
    SavedSite earlySites;

    /** Those that name it for a method that it inherits. */
    Selector selectors;

    Klass firstSubclass;
    Klass nextSibling;
    /** Some method of its has, or had, {@link Calls#directSites}. */
    boolean hasDirectSites;
    /** Some method of its has a {@link Calls#lastEntryCell}. */
    boolean hasHandleCalls;

    private Linkage(int state) {
        this.state = state;
    }

    static Linkage of(Klass type) {
        if (type.linkage == null) {
            boolean hasNoFile = type.constants == null;
            Metadata.placeNextIn(type.arena);
            type.linkage = new Linkage(hasNoFile ? INITIALISED : UNINITIALISED);
        }
        return (Linkage) type.linkage;
    }
}
