package cezve.linking;

import cezve.loading.Types;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.memory.Pool;
import cezve.metadata.Klass;
import cezve.metadata.Method;

/** What an interface call or a cached one names: a method, and the type that its receiver must have. */
public final class Selector extends Metadata {
    private final Klass keeper;
    final Klass named;
    public final Method method;
    /** Its pool index. */
    public final int key;
    private int hotKey;
    private final Selector next;

    private Selector(Klass keeper, Klass named, Method method, Selector next) {
        this.keeper = keeper;
        this.named = named;
        this.method = method;
        key = Pool.add(keeper, Magic.pointerTo(this));
        this.next = next;
    }

    /** A second pool index, which is low enough for a hot call, or 0 if none is left. */
    int hotKey() {
        if (hotKey == 0) {
            hotKey = Pool.addHot(keeper, Magic.pointerTo(this));
        }
        return hotKey;
    }

    /** It is kept with the one of the two types that can't outlive the other. */
    public static Selector of(Klass named, Method method) {
        if (named == Types.object || named == method.owner) {
            Calls calls = Calls.of(method);
            Selector known = find(calls.selectors, named, method);
            return known != null ? known : (calls.selectors = add(calls.selectors, method.owner, named, method));
        }
        Linkage linkage = Linkage.of(named);
        Selector known = find(linkage.selectors, named, method);
        return known != null ? known : (linkage.selectors = add(linkage.selectors, named, named, method));
    }

    private static Selector find(Selector list, Klass named, Method method) {
        while (list != null && (list.named != named || list.method != method)) {
            list = list.next;
        }
        return list;
    }

    private static Selector add(Selector list, Klass keeper, Klass named, Method method) {
        Metadata.placeNextIn(keeper.arena);
        return new Selector(keeper, named, method, list);
    }
}
