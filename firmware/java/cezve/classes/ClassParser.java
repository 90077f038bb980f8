package cezve.classes;

import cezve.machine.Magic;
import cezve.machine.Versions;
import cezve.memory.Bytes;
import cezve.memory.Metaspace;

/** Indexes a class file in memory. Members' contents are read when they are used. */
public final class ClassParser {
    private static final int MAGIC = 0xcafebabe;
    private static final int PREVIEW = 0xffff;

    /** Parsing loads no other class, so one cursor serves. */
    private static int next;
    private static int end;
    private static Utf8 expected;

    private ClassParser() {}

    /**
     * Parses the file that was found under a name, which is null for the firmware's.
     *
     * @param resolved the words for resolved constants, or 0 to allocate them
     */
    public static Klass parse(Utf8 name, int file, int length, int resolved) {
        next = file;
        end = file + length;
        expected = name;
        checkHeader(name);
        Klass type = new Klass();
        type.name = name;
        type.file = file;
        type.fileLength = length;
        int[] entries = indexConstants();
        int words = resolved != 0 ? resolved : Metaspace.allocate(4 * entries.length + 4);
        type.constants = new ConstantPool(entries, words);
        Magic.storeReference(type.constants.resolved, type);
        type.flags = u2();
        type.name = type.constants.className(u2());
        type.hierarchy = take(2);
        take(2 * u2());
        type.fields = Metaspace.array(u2());
        for (int index = 0; index < type.fields.length; index++) {
            type.fields[index] = new Field(type, member());
        }
        indexMethods(type);
        type.attributes = next;
        skipAttributes();
        if (next != end) {
            throw new ClassFormatError("Extra bytes at the end of class file " + type.name.text());
        }
        return type;
    }

    private static int take(int bytes) {
        if (bytes < 0 || bytes > end - next) {
            throw truncated();
        }
        next += bytes;
        return next - bytes;
    }

    private static ClassFormatError truncated() {
        return new ClassFormatError("Truncated class file " + expected.text());
    }

    private static int u2() {
        return Bytes.u2(take(2));
    }

    private static void checkHeader(Utf8 name) {
        int magic = Bytes.s4(take(4));
        if (magic != MAGIC) {
            throw new ClassFormatError("Incompatible magic value " + (magic & 0xffffffffL) + " in class file "
                    + name.text());
        }
        int minor = u2();
        int major = u2();
        boolean hasMinor = minor != 0 && major >= Since.PREVIEWS;
        if (major < Versions.OLDEST || major > Versions.NEWEST || hasMinor && minor != PREVIEW) {
            throw new UnsupportedClassVersionError(name.text() + " has class file version " + major + "." + minor
                    + ", but Cezve runs versions " + Versions.OLDEST + " to " + Versions.NEWEST
                    + ". Compile it with --release " + (Versions.NEWEST - Versions.OLDEST + 1));
        }
        if (hasMinor) {
            throw new UnsupportedClassVersionError(name.text() + " uses preview features (class file version " + major
                    + "." + minor + "), which Cezve does not run. Compile it without --enable-preview");
        }
    }

    private static int[] indexConstants() {
        int[] entries = Metaspace.array(u2());
        int at = next;
        for (int index = 1; index < entries.length; index++) {
            if (at + 3 > end) {
                throw truncated();
            }
            entries[index] = at;
            int tag = Magic.loadByte(at);
            if (tag == ConstantPool.UTF8) {
                at += 3 + Bytes.u2(at + 1);
            } else if (tag == ConstantPool.LONG || tag == ConstantPool.DOUBLE) {
                at += 9;
                index++;
            } else {
                at += constantSize(tag);
            }
        }
        take(at - next);
        return entries;
    }

    private static int constantSize(int tag) {
        return switch (tag) {
            case ConstantPool.CLASS, ConstantPool.STRING, ConstantPool.METHOD_TYPE, ConstantPool.MODULE,
                    ConstantPool.PACKAGE -> 3;
            case ConstantPool.METHOD_HANDLE -> 4;
            case ConstantPool.INTEGER, ConstantPool.FLOAT, ConstantPool.FIELD, ConstantPool.METHOD,
                    ConstantPool.INTERFACE_METHOD, ConstantPool.NAME_AND_TYPE, ConstantPool.DYNAMIC,
                    ConstantPool.INVOKE_DYNAMIC -> 5;
            default -> throw new ClassFormatError("Unknown constant tag " + (tag & 0xff) + " in class file "
                    + expected.text());
        };
    }

    private static void indexMethods(Klass type) {
        int count = u2();
        type.methodAddresses = Metaspace.array(count);
        type.methodFingerprints = Metaspace.array(count);
        type.methods = Metaspace.array(count);
        for (int index = 0; index < count; index++) {
            int address = member();
            type.methodAddresses[index] = address;
            type.methodFingerprints[index] =
                    Klass.fingerprint(type.constants.utf8At(address + 2), type.constants.utf8At(address + 4));
        }
    }

    private static int member() {
        int address = take(6);
        skipAttributes();
        return address;
    }

    private static void skipAttributes() {
        for (int left = u2(); left > 0; left--) {
            take(Bytes.s4(take(6) + 2));
        }
    }
}
