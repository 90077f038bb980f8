package cezve.natives;

import cezve.machine.Native;
import cezve.machine.Observed;
import cezve.machine.Replace;
import cezve.machine.Supplies;
import cezve.memory.WeakReferences;
import cezve.threads.Monitors;

/** Every look at a referent passes through here, so that {@code cezve diff} can replay when it was cleared. */
@Supplies("java/lang/ref/Reference")
final class ReferenceNatives {
    private ReferenceNatives() {}

    @Replace
    @Observed("Referent")
    static Object get(shadow.java.lang.ref.Reference self) {
        return self.referent;
    }

    @Native({"refersTo0", "java/lang/ref/PhantomReference.refersTo0"})
    static boolean refersTo(shadow.java.lang.ref.Reference self, Object object) {
        return get(self) == object;
    }

    @Native({"clear0", "java/lang/ref/PhantomReference.clear0"})
    static void clear(shadow.java.lang.ref.Reference self) {
        self.referent = null;
    }

    @Native("cezve/library/Vm.takeCleared")
    @Observed("TakeCleared")
    static Object takeCleared() {
        return WeakReferences.takeCleared();
    }

    @Observed("HasCleared")
    private static boolean hasCleared() {
        return WeakReferences.hasCleared();
    }

    @Native("cezve/library/Vm.awaitCleared")
    static void awaitCleared(Object lock, long nanoseconds) {
        if (!hasCleared()) {
            Monitors.awaitAsQueueReader(lock, nanoseconds);
        }
    }
}
