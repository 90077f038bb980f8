package cezve.loading;

import cezve.board.Mailbox;
import cezve.board.Phases;
import cezve.machine.CriticalSection;
import cezve.machine.Magic;
import cezve.machine.Phase;
import cezve.machine.Protocol;
import cezve.machine.Utf8;
import cezve.memory.Metaspace;
import cezve.metadata.Klass;
import cezve.threads.Stack;

/** The classes of the JDK and of the class path. They come from the class store, and share one namespace. */
public final class Loader {
    private static final int BUCKETS = 1024;

    /** How many classes have been loaded, by any loader. */
    public static int classCount;
    public static int unloadedCount;
    static Klass[] table;
    private static ReplacedClass[] replaced;
    /** How many classes wait for their supertypes. */
    private static int nesting;

    private Loader() {}

    public static void setUp(ReplacedClass[] replacedClasses) {
        table = Metaspace.array(BUCKETS);
        replaced = replacedClasses;
    }

    /** The class or array type of a name, which the firmware needs. */
    public static Klass load(Utf8 name) {
        return load(Types.object, name);
    }

    /** The class or array type that a name means in a class. */
    public static Klass load(Klass user, Utf8 name) {
        if (name.length() > 0 && name.at(0) == '[') {
            return Types.load(user, name, 0);
        }
        Klass type = user != null && user.loader != 0 ? UserClasses.resolve(user, name) : find(name, false);
        if (type == null) {
            throw missing(name);
        }
        return type;
    }

    static NoClassDefFoundError missing(Utf8 name) {
        NoClassDefFoundError error = new NoClassDefFoundError(name.text());
        error.initCause(new ClassNotFoundException(name.dottedText()));
        return error;
    }

    private static Klass lookUp(Utf8 name) {
        Klass type = table[name.hash() & (BUCKETS - 1)];
        while (type != null && !type.name.is(name)) {
            type = Definition.of(type).next;
        }
        return type;
    }

    public static Klass findLoaded(Utf8 name) {
        Klass type = lookUp(name);
        return type != null && Definition.of(type).state == Definition.LOADED ? type : null;
    }

    /** A class, or null if the store has none of the name. */
    public static Klass find(Utf8 name, boolean onlyInJdk) {
        Klass type = lookUp(name);
        if (type != null) {
            if (onlyInJdk && type.module == null) {
                return null;
            }
            if (Definition.of(type).state == Definition.LOADING) {
                throw new ClassCircularityError(name.text());
            }
            if (Definition.of(type).state == Definition.FORBIDDEN) {
                throw new LinkageError("loader constraint violation: loader 'app' wants to load class "
                        + name.dottedText() + ". A different class with the same name was previously loaded by a"
                        + " loader that it must agree with");
            }
            return type;
        }
        Stack.ensureRoom();
        int phase = Phases.enter(Phase.LOAD);
        CriticalSection.enter();
        try {
            type = fetch(name, onlyInJdk);
            if (type != null) {
                define(type);
            }
            return type;
        } finally {
            CriticalSection.leave();
            Phases.enter(phase);
        }
    }

    /** Takes a name, so that no class can be loaded under it. */
    public static void forbid(Utf8 name) {
        if (lookUp(name) == null) {
            enter(Definition.newType(name.slice(null, 0, name.length()), Definition.FORBIDDEN, null));
        }
    }

    private static Klass fetch(Utf8 name, boolean onlyInJdk) {
        int origin = ClassFiles.request(name);
        if (origin == Protocol.FROM_NOWHERE || (onlyInJdk && origin != Protocol.FROM_JDK)) {
            return null;
        }
        Utf8 module = receiveName();
        Klass type = origin == Protocol.FROM_JDK ? ClassParser.parseCached(name, Mailbox.receive())
                : ClassParser.parseFixed(name, ClassFiles.receiveFixed(), false, null);
        if (type.isTrusted) {
            type.module = module;
            type.isSupport = name.startsWith(Magic.utf8("cezve/library/"))
                    || (name.startsWith(Magic.utf8("java/lang/invoke/")) && name.endsWith(Magic.utf8("$Holder")));
            for (ReplacedClass candidate : replaced) {
                if (candidate.name.is(name)) {
                    Definition.of(type).replaced = candidate;
                }
            }
        }
        requireName(type, name);
        return type;
    }

    static void requireName(Klass type, Utf8 name) {
        if (!type.name.is(name)) {
            throw new NoClassDefFoundError(name.text() + " (wrong name: " + type.name.text() + ")");
        }
    }

    /** Receives a text from the mailbox. */
    public static Utf8 receiveName() {
        int length = Mailbox.receive();
        int text = Metaspace.take(4 + length) + 4;
        Mailbox.receiveWords(text, length);
        return Utf8.startAt(text - 2, length);
    }

    private static void enter(Klass type) {
        int bucket = type.name.hash() & (BUCKETS - 1);
        Definition.of(type).next = table[bucket];
        table[bucket] = type;
    }

    /** The class is in the table while its supertypes load, so that a circle of them is noticed. */
    static void define(Klass type) {
        enter(type);
        try {
            Preparation.requireDepth(type, nesting++);
            Preparation.prepare(type);
        } finally {
            nesting--;
            if (Definition.of(type).state == Definition.LOADING) {
                forget(type);
            }
        }
    }

    private static void forget(Klass type) {
        int bucket = type.name.hash() & (BUCKETS - 1);
        Klass after = Definition.of(type).next;
        if (table[bucket] == type) {
            table[bucket] = after;
        }
        for (Klass other = table[bucket]; other != null; other = Definition.of(other).next) {
            if (Definition.of(other).next == type) {
                Definition.of(other).next = after;
            }
        }
    }
}
