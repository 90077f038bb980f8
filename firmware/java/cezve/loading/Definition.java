package cezve.loading;

import cezve.machine.Metadata;
import cezve.machine.Utf8;
import cezve.metadata.Klass;

/** How far a class has been loaded, and what has been found out about it since. */
final class Definition extends Metadata {
    static final int LOADING = 0;
    static final int LOADED = 1;
    /** The record only keeps a name from being loaded. */
    static final int FORBIDDEN = 2;

    int state;
    /** The next class in its bucket of the loader's table, or among those that the table doesn't list. */
    Klass next;
    /** If the program made it and the loader's table doesn't list it, its place in the order of those, from 1. */
    int serial;
    /** The length of its longest chain of supertypes. */
    int depth;
    /** The indices of the methods that can't be overridden, once a subclass needs them. */
    int[] finalMethods;
    /** Null unless the firmware or the support library supplies some of its methods. */
    ReplacedClass replaced;
    /** Null until it is needed. */
    Klass nestHost;
    /** The type of its arrays, or null until it is needed. */
    Klass arrayType;
    /** The pool index of its {@code Class} object, or 0 until that is needed. */
    int mirror;

    private Definition(int state) {
        this.state = state;
    }

    static Klass newType(Utf8 name, int state, Metadata arena) {
        Metadata.placeNextIn(arena);
        Definition definition = new Definition(state);
        Metadata.placeNextIn(arena);
        return new Klass(name, arena, definition);
    }

    static Definition of(Klass type) {
        return (Definition) type.definition;
    }
}
