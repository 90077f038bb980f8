package cezve.linking;

import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.memory.Pool;
import cezve.metadata.Klass;
import cezve.metadata.Method;

/** What an interface call or a cached one names: a method, and the type that its receiver must have. */
public final class Selector extends Metadata {
    final Klass named;
    public final Method method;
    /** Its pool index. */
    public final int key;
    private int hotKey;
    private final Selector next;

    private Selector(Klass named, Method method, Selector next) {
        this.named = named;
        this.method = method;
        key = Pool.add(Magic.pointerTo(this));
        this.next = next;
    }

    /** A second pool index, which is low enough for a hot call, or 0 if none is left. */
    int hotKey() {
        if (hotKey == 0) {
            hotKey = Pool.addHot(Magic.pointerTo(this));
        }
        return hotKey;
    }

    public static Selector of(Klass named, Method method) {
        Calls calls = Calls.of(method);
        for (Selector known = calls.selectors; known != null; known = known.next) {
            if (known.named == named) {
                return known;
            }
        }
        return calls.selectors = new Selector(named, method, calls.selectors);
    }
}
