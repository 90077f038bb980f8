package cezve.boot;

import cezve.classes.Method;
import cezve.classes.Utf8;
import cezve.machine.Metadata;

/** A class of which the firmware or the support library supplies some methods. */
public final class ReplacedClass extends Metadata {
    public Utf8 name;
    Replacement[] methods;

    private ReplacedClass() {}

    /** The entry of the method that stands in, or 0. */
    public int entryFor(Method method) {
        for (Replacement replacement : methods) {
            if (replacement.name.is(method.name) && replacement.descriptor.is(method.descriptor)) {
                return replacement.entry();
            }
        }
        return 0;
    }
}
