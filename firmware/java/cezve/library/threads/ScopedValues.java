package cezve.library.threads;

import cezve.machine.Native;
import cezve.machine.Supplies;

/** What the VM keeps for a thread's scoped values. */
@Supplies("java/lang/Thread")
final class ScopedValues {
    private static final ThreadLocal<Object[]> CACHES = new ThreadLocal<>();

    private ScopedValues() {}

    @Native
    static Object[] scopedValueCache() {
        return CACHES.get();
    }

    @Native
    static void setScopedValueCache(Object[] cache) {
        CACHES.set(cache);
    }

    /** HotSpot forgets a thread's bindings when its stack overflows, and looks for them there. Here they stay. */
    @Native
    static Object findScopedValueBindings() {
        return null;
    }

    @Native
    static void ensureMaterializedForStackWalk(Object bindings) {}
}
