package cezve.linking;

import cezve.classes.Klass;
import cezve.classes.Method;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.memory.Pool;

/** What {@code invokeinterface_quick} names: a method, and the type that its receiver must have. */
public final class Selector extends Metadata {
    final Klass named;
    final Method method;
    /** Its pool index. */
    final int key;
    private final Selector next;

    private Selector(Klass named, Method method) {
        this.named = named;
        this.method = method;
        key = Pool.add(Magic.pointerTo(this));
        next = method.selectors;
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
