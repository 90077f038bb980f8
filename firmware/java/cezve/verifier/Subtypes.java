package cezve.verifier;

import cezve.format.Scratch;
import cezve.format.Seen;
import cezve.loading.Loader;
import cezve.loading.Types;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Utf8;
import cezve.memory.Raw;
import cezve.metadata.Klass;

/**
 * Assignability. Where that depends on other classes it is assumed and noted, and the notes are checked once all
 * the code has been, because loading may run a program's own loader.
 */
final class Subtypes {
    /** The ints of a note: two names by their starts and lengths, and where it was assumed. */
    private static final int FROM = 0;
    private static final int TO = 2;
    private static final int METHOD = 4;
    private static final int OFFSET = 5;
    private static final int NOTE_INTS = 6;
    /** In place of a length. */
    private static final int THE_CLASS_ITSELF = -1;
    private static final int AN_ARRAY = -2;

    private static int seen;
    /** In scratch memory, each followed by the address of the one before. */
    private static int newest;
    private static int count;

    private Subtypes() {}

    static void begin() {
        seen = newest = count = 0;
    }

    static boolean isAssignable(int from, int to) {
        if (from == to || to == Type.TOP) {
            return true;
        }
        if (to < Type.REFERENCE || from < Type.REFERENCE) {
            return from == Type.NULL && to >= Type.REFERENCE;
        }
        if (to == Names.object) {
            return true;
        }
        if (Names.isUnion(from)) {
            while (from != Type.TOP && isAssignable(Names.head(from), to)) {
                from = Names.rest(from);
            }
            return from == Type.TOP;
        }
        int depth = Type.dimensions(to);
        if (depth > 0) {
            int left = Type.dimensions(from) - depth;
            return (to & Type.ELEMENT_MASK) > 'Z' && (left > 0 || (left == 0 && (from & Type.ELEMENT_MASK) > 'Z'))
                    && isAssignable(from - depth * Type.DIMENSION, to - depth * Type.DIMENSION);
        }
        // With a loader of the program's, a superclass's name may mean another class here.
        if (from != Names.own || Names.ancestor(to) == null || Verifier.type.loader != 0) {
            assume(from, to);
        }
        return true;
    }

    private static void assume(int from, int to) {
        if (seen == 0) {
            seen = Seen.table(Verifier.entries.length >> 4);
        }
        if (!Seen.addPair(seen, from, to)) {
            return;
        }
        int note = Scratch.ofClass.take(4 * NOTE_INTS + 4);
        noteName(note + 4 * FROM, from);
        noteName(note + 4 * TO, to);
        Magic.storeInt(note + 4 * METHOD, Verifier.method);
        Magic.storeInt(note + 4 * OFFSET, Code.pc - Code.start);
        Magic.storeInt(note + 4 * NOTE_INTS, newest);
        newest = note;
        count++;
    }

    private static void noteName(int address, int type) {
        boolean isArray = Type.dimensions(type) > 0;
        Magic.storeInt(address, isArray ? 0 : Names.start(type));
        Magic.storeInt(address + 4, isArray ? AN_ARRAY : type == Names.own ? THE_CLASS_ITSELF : Names.length(type));
    }

    /** The notes, oldest first, in the heap. Null if there are none. */
    static int[] takeNotes() {
        int[] notes = count == 0 ? null : new int[count * NOTE_INTS];
        for (; count > 0; newest = Magic.loadInt(newest + 4 * NOTE_INTS)) {
            Raw.copy(null, newest, notes, Layout.ARRAY_ELEMENTS + 4 * NOTE_INTS * --count, 4 * NOTE_INTS);
        }
        return notes;
    }

    /** Any class is assignable to an interface: that is checked when it is used. */
    static void confirm(Klass type, int[] notes) {
        for (int at = 0; notes != null && at < notes.length; at += NOTE_INTS) {
            Klass to = load(type, notes[at + TO], notes[at + TO + 1]);
            boolean isArray = notes[at + FROM + 1] == AN_ARRAY;
            if (isArray || !to.isInterface()) {
                Klass from = isArray ? Types.arrayOf(Types.object) : load(type, notes[at + FROM], notes[at + FROM + 1]);
                if (!from.isSubtypeOf(to)) {
                    throw new VerifyError(Verifier.locate((isArray ? "an array" : from.javaName())
                            + " is not assignable to " + to.javaName(), type, notes[at + METHOD], notes[at + OFFSET]));
                }
            }
        }
    }

    private static Klass load(Klass user, int start, int length) {
        if (length == THE_CLASS_ITSELF) {
            return user;
        }
        // A name inside a descriptor has no length before it.
        Utf8 name = Magic.at(start - 2);
        return Loader.load(user, name.length() == length ? name : name.slice(user.arena, 0, length));
    }

    /** What a value is where paths with two types meet: the first itself, if that covers the second. */
    static int merge(int first, int second) {
        if (first == second || (second == Type.NULL && first >= Type.REFERENCE)) {
            return first;
        }
        if (second < Type.REFERENCE || first < Type.REFERENCE) {
            return first == Type.NULL && second >= Type.REFERENCE ? second : Type.TOP;
        }
        for (; second != Type.TOP && first != Names.object; second = Names.rest(second)) {
            int member = Names.head(second);
            int rest = first;
            while (rest != Type.TOP && Names.head(rest) != member) {
                rest = Names.rest(rest);
            }
            first = rest != Type.TOP ? first : member == Names.object ? member : Names.union(member, first);
        }
        return first;
    }

    /** Of an array of references, or {@code TOP} for any other type. */
    static int componentOf(int array) {
        int component = Type.NULL;
        for (int rest = array == Type.NULL ? Type.TOP : array; rest != Type.TOP; rest = Names.rest(rest)) {
            if (!Type.holdsReferences(Names.head(rest))) {
                return Type.TOP;
            }
            component = merge(component, Names.head(rest) - Type.DIMENSION);
        }
        return array == Type.TOP ? Type.TOP : component;
    }
}
