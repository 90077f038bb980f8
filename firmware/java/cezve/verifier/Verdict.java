package cezve.verifier;

import cezve.machine.Metadata;
import cezve.metadata.Klass;

/** What the verifier has found out about a class. */
final class Verdict extends Metadata {
    boolean isSound;
    /** It could not be seen that each of the class's calls of a superclass's method is on {@code this}. */
    boolean mayCallSpecialOnNull;

    private Verdict() {}

    static Verdict of(Klass type) {
        if (type.verdict == null) {
            Metadata.placeNextIn(type.arena);
            type.verdict = new Verdict();
        }
        return (Verdict) type.verdict;
    }
}
