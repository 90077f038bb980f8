package cezve.classes;

import cezve.boot.ReplacedClass;
import cezve.linking.Resolver;
import cezve.machine.Magic;
import cezve.machine.Mailbox;
import cezve.machine.Phase;
import cezve.machine.Protocol;
import cezve.memory.Bytes;
import cezve.memory.Metaspace;
import cezve.runtime.Stack;

/** Finds classes by name, and loads them from the class store. There is one namespace. */
public final class Loader {
    private static final int BUCKETS = 1024;

    private static Klass[] table;
    private static ReplacedClass[] replaced;

    private Loader() {}

    public static void setUp(ReplacedClass[] replacedClasses) {
        table = Metaspace.array(BUCKETS);
        replaced = replacedClasses;
    }

    /** The class or array type of a name, which a class file has referred to. */
    public static Klass load(Utf8 name) {
        Klass type = find(name);
        if (type == null) {
            NoClassDefFoundError error = new NoClassDefFoundError(name.text());
            error.initCause(new ClassNotFoundException(name.text().replace('/', '.')));
            throw error;
        }
        return type;
    }

    /** The same, or null if the store has no such class. */
    public static Klass find(Utf8 name) {
        if (name.length() > 0 && name.at(0) == '[') {
            return Types.find(name, 0);
        }
        int bucket = name.fingerprint() & BUCKETS - 1;
        for (Klass type = table[bucket]; type != null; type = type.nextInBucket) {
            if (type.name.is(name)) {
                if (type.state == Klass.LOADING) {
                    throw new ClassCircularityError(name.text());
                }
                return type;
            }
        }
        Stack.ensureRoom();
        int phase = Mailbox.enterPhase(Phase.LOAD);
        try {
            Klass type = fetch(name);
            if (type != null) {
                define(type, bucket);
            }
            return type;
        } finally {
            Mailbox.enterPhase(phase);
        }
    }

    private static Klass fetch(Utf8 name) {
        Mailbox.send(Protocol.FIND_CLASS);
        Mailbox.sendText(name.start(), name.length());
        int origin = Mailbox.receive();
        if (origin == Protocol.FROM_NOWHERE) {
            return null;
        }
        Utf8 module = receiveName();
        int length = Mailbox.receive();
        int file = Metaspace.take(length);
        Mailbox.receiveWords(file, length);
        Klass type = ClassParser.parse(name, file, length, 0);
        if (!type.name.is(name)) {
            throw new NoClassDefFoundError(name.text() + " (wrong name: " + type.name.text() + ")");
        }
        if (origin == Protocol.FROM_JDK) {
            type.module = module;
            for (ReplacedClass candidate : replaced) {
                if (candidate.name.is(name)) {
                    type.replaced = candidate;
                }
            }
        }
        return type;
    }

    /** Receives a text from the mailbox. */
    public static Utf8 receiveName() {
        int length = Mailbox.receive();
        int text = Metaspace.take(4 + length) + 4;
        Magic.storeByte(text - 2, length >> 8);
        Magic.storeByte(text - 1, length);
        Mailbox.receiveWords(text, length);
        return Magic.at(text - 2);
    }

    /** Defines a generated class, from a character for each byte of its file. */
    public static Klass defineHidden(Klass host, String bytes) {
        int file = Metaspace.take(bytes.length());
        Bytes.copyOut(((shadow.java.lang.String) (Object) bytes).value, file);
        Klass type = ClassParser.parse(host.name, file, bytes.length(), 0);
        type.module = host.module;
        type.isHidden = true;
        int ownName = Bytes.u2(type.constants.body(Bytes.u2(type.hierarchy - 2), ConstantPool.CLASS));
        Magic.storeReference(type.constants.cell(ownName), type);
        loadSupertypes(type);
        Preparation.prepare(type);
        type.state = Klass.LOADED;
        return type;
    }

    /** The class is in the table while its supertypes load, so that a circle of them is noticed. */
    private static void define(Klass type, int bucket) {
        type.nextInBucket = table[bucket];
        table[bucket] = type;
        try {
            loadSupertypes(type);
            Preparation.prepare(type);
            type.state = Klass.LOADED;
        } finally {
            if (type.state == Klass.LOADING) {
                forget(type, bucket);
            }
        }
    }

    private static void forget(Klass type, int bucket) {
        if (table[bucket] == type) {
            table[bucket] = type.nextInBucket;
        }
        for (Klass other = table[bucket]; other != null; other = other.nextInBucket) {
            if (other.nextInBucket == type) {
                other.nextInBucket = type.nextInBucket;
            }
        }
    }

    private static void loadSupertypes(Klass type) {
        int parentIndex = Bytes.u2(type.hierarchy);
        if (parentIndex != 0 || !type.name.is(Magic.utf8("java/lang/Object"))) {
            type.parent = Resolver.resolveClass(type.constants, parentIndex);
            if ((type.parent.flags & (Access.INTERFACE | Access.FINAL)) != 0) {
                throw new IncompatibleClassChangeError("class " + type.javaName() + " cannot inherit from "
                        + (type.parent.isInterface() ? "interface " : "final class ") + type.parent.javaName());
            }
        }
        type.interfaces = Metaspace.array(Bytes.u2(type.hierarchy + 2));
        for (int index = 0; index < type.interfaces.length; index++) {
            Klass implemented = Resolver.resolveClass(type.constants, Bytes.u2(type.hierarchy + 4 + 2 * index));
            if (!implemented.isInterface()) {
                throw new IncompatibleClassChangeError("class " + type.javaName() + " cannot implement "
                        + implemented.javaName() + ", because it is not an interface");
            }
            type.interfaces[index] = implemented;
        }
    }
}
