package cezve.boot;

import cezve.classes.Utf8;
import cezve.machine.Metadata;

/** A firmware method that stands in for one of the JDK's. */
final class Replacement extends Metadata {
    Utf8 name;
    Utf8 descriptor;
    int entry;
    Utf8 substituteClass;
    Utf8 substituteName;
    Utf8 substituteDescriptor;

    private Replacement() {}
}
