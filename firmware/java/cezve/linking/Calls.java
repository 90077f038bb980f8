package cezve.linking;

import cezve.machine.Metadata;
import cezve.metadata.Method;

/** The ways in which sites reach a method. Each is 0 or null until a site needs it. */
final class Calls extends Metadata {
    /** The pool index of the method's entry. */
    int entryCell;
    /** A second pool index of the method's entry, which is low enough for a hot call. */
    int hotCell;
    /** The pool index of a wrapper that makes a virtual call for which a site has no room. */
    int forwarderCell;
    /** The pool index of a wrapper that checks the receiver for null. */
    int nullCheckingCell;
    /** The entry of the method through which reflection calls it. */
    int invoker;
    /** For a method that {@link HandleCalls} has generated, its kind. */
    int handleCall;
    /** For an {@code invokeBasic}, the pool index of the entry that it has last called. */
    int lastEntryCell;
    /** Those that name its own class, or Object. */
    Selector selectors;
    /** The calls that assume that no class overrides it. */
    SavedSite directSites;

    private Calls() {}

    static Calls of(Method method) {
        if (method.calls == null) {
            Metadata.placeNextIn(method.owner.arena);
            method.calls = new Calls();
        }
        return (Calls) method.calls;
    }
}
