package cezve.boot;

import cezve.classes.Loader;
import cezve.classes.Utf8;
import cezve.linking.Linker;
import cezve.machine.Metadata;

/** A method that stands in for one of the JDK's. */
final class Replacement extends Metadata {
    Utf8 name;
    Utf8 descriptor;
    /** The firmware's method, or else 0 and the names of the support library's. */
    int entry;
    Utf8 substituteClass;
    Utf8 substituteName;
    Utf8 substituteDescriptor;

    private Replacement() {}

    int entry() {
        return entry != 0 ? entry
                : Linker.entryOf(Loader.load(substituteClass).declaredMethod(substituteName, substituteDescriptor));
    }
}
