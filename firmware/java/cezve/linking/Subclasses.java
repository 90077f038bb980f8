package cezve.linking;

import cezve.loading.Types;
import cezve.memory.Arena;
import cezve.metadata.Klass;

/** The tree of all loaded classes, without interfaces and arrays. */
final class Subclasses {
    private Subclasses() {}

    static void add(Klass type) {
        Linkage.of(type).nextSibling = Linkage.of(type.parent).firstSubclass;
        Linkage.of(type.parent).firstSubclass = type;
    }

    /** Walks the tree, depth first. */
    static Klass nextBelow(Klass root, Klass type) {
        if (Linkage.of(type).firstSubclass != null) {
            return Linkage.of(type).firstSubclass;
        }
        while (type != root && Linkage.of(type).nextSibling == null) {
            type = type.parent;
        }
        return type == root ? null : Linkage.of(type).nextSibling;
    }

    /** All subclasses of a dead class are dead too. */
    static void dropDead() {
        for (Klass type = Types.object; type != null; type = nextBelow(Types.object, type)) {
            Linkage own = Linkage.of(type);
            own.firstSubclass = firstLive(own.firstSubclass);
            own.nextSibling = firstLive(own.nextSibling);
        }
    }

    private static Klass firstLive(Klass sibling) {
        while (sibling != null && Arena.isDead(sibling)) {
            sibling = Linkage.of(sibling).nextSibling;
        }
        return sibling;
    }
}
