package cezve.linking;

import cezve.classes.Klass;
import cezve.classes.Method;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.memory.Pool;

/** What an interface call or a cached one names: a method, and the type that its receiver must have. */
public final class Selector extends Metadata {
    final Klass named;
    final Method method;
    /** Its pool index. */
    final int key;
    private int hotKey;
    private final Selector next;

    private Selector(Klass named, Method method) {
        this.named = named;
        this.method = method;
        key = Pool.add(Magic.pointerTo(this));
        next = method.selectors;
    }

    /** A second index, which a hot call has room for, or 0. */
    int hotKey() {
        if (hotKey == 0) {
            hotKey = Pool.addHot(Magic.pointerTo(this));
        }
        return hotKey;
    }

    static Selector of(Klass named, Method method) {
        for (Selector known = method.selectors; known != null; known = known.next) {
            if (known.named == named) {
                return known;
            }
        }
        return method.selectors = new Selector(named, method);
    }
}
