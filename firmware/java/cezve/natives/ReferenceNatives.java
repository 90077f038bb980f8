package cezve.natives;

import cezve.machine.Native;
import cezve.machine.Supplies;

/** The collector treats weak, soft and phantom references as strong ones. */
@Supplies("java/lang/ref/Reference")
final class ReferenceNatives {
    private ReferenceNatives() {}

    @Native
    static Object get0(shadow.java.lang.ref.Reference self) {
        return self.referent;
    }

    @Native({"refersTo0", "java/lang/ref/PhantomReference.refersTo0"})
    static boolean refersTo(shadow.java.lang.ref.Reference self, Object object) {
        return self.referent == object;
    }

    @Native({"clear0", "java/lang/ref/PhantomReference.clear0"})
    static void clear(shadow.java.lang.ref.Reference self) {
        self.referent = null;
    }
}
