package cezve.loading;

import cezve.format.Format;
import cezve.machine.Bytes;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.machine.Utf8;
import cezve.machine.Versions;
import cezve.memory.Metaspace;
import cezve.metadata.Access;
import cezve.metadata.ConstantPool;
import cezve.metadata.Field;
import cezve.metadata.FileIndex;
import cezve.metadata.Klass;
import cezve.metadata.Since;

/** Indexes a class file in memory. Members' contents are read when they are used. */
public final class ClassParser {
    public static final int MAGIC = 0xcafebabe;
    private static final int PREVIEW = 0xffff;
    private static final int CONSTANT_COUNT = 8;

    public static boolean takesPreview;

    /** Parsing loads no other class, so one cursor serves. */
    private static FileIndex file;
    private static int next;
    private static int end;
    /** The name under which the file was found, for errors. */
    private static Utf8 expected;

    private ClassParser() {}

    /** Parses the fixed file that was found under a name. The format of one that is trusted goes unchecked. */
    static Klass parseFixed(Utf8 name, FileIndex fixed, boolean isTrusted, Metadata arena) {
        Klass type = begin(name, fixed, arena);
        checkHeader();
        take(2);
        indexConstants(fixed, Metaspace.take(arena, entryBytes(fixed)));
        parse(type, 0);
        type.isTrusted = isTrusted;
        if (!isTrusted) {
            Format.check(type);
        }
        return type;
    }

    /** Receives and parses a file of the library's. */
    static Klass parseCached(Utf8 name, int length) {
        Klass type = begin(name, new FileIndex(0, length), null);
        indexConstants(file, ClassFiles.receiveCached(file));
        return parseTrusted(type, 0);
    }

    /** Parses a file that the host's linker has placed, and given the words for its resolved constants. */
    public static Klass parseLinked(int address, int length, int resolved) {
        Klass type = begin(null, new FileIndex(address, length), null);
        indexConstants(file, ClassFiles.roomForEntries(file));
        return parseTrusted(type, resolved);
    }

    private static Klass begin(Utf8 name, FileIndex parsed, Metadata arena) {
        Klass type = Definition.newType(name, Definition.LOADING, arena);
        type.file = file = parsed;
        parsed.owner = type;
        next = parsed.start;
        end = next + parsed.length;
        expected = name;
        return type;
    }

    private static Klass parseTrusted(Klass type, int resolved) {
        type.isTrusted = true;
        parse(type, resolved);
        return type;
    }

    /** Goes on after the constants. */
    private static void parse(Klass type, int resolved) {
        int count = file.u2(file.start + CONSTANT_COUNT);
        int cells = resolved != 0 ? resolved : Metaspace.allocate(type, 4 * count + 4);
        Metadata.placeNextIn(type.arena);
        type.constants = new ConstantPool(file, count, cells);
        Magic.storeReference(type.constants.resolved, type);
        type.flags = u2();
        type.name = type.constants.className(u2());
        file.hierarchy = take(2);
        take(2 * u2());
        type.fields = Metaspace.array(type, u2());
        for (int index = 0; index < type.fields.length; index++) {
            Metadata.placeNextIn(type.arena);
            type.fields[index] = new Field(type, member());
        }
        indexMethods(type);
        file.attributes = next;
        skipAttributes();
        if (next != end) {
            throw new ClassFormatError("Extra bytes at the end of class file " + type.name.text());
        }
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
        return file.u2(take(2));
    }

    private static void checkHeader() {
        int magic = Bytes.s4(take(4));
        if (magic != MAGIC) {
            throw new ClassFormatError("Incompatible magic value " + (magic & 0xffffffffL) + " in class file "
                    + expected.text());
        }
        int minor = Bytes.u2(take(2));
        int major = Bytes.u2(take(2));
        boolean hasMinor = minor != 0 && major >= Since.PREVIEWS;
        if (major < Versions.OLDEST || major > Versions.NEWEST || (hasMinor && minor != PREVIEW)) {
            throw new UnsupportedClassVersionError(expected.text() + " has class file version " + major + "." + minor
                    + ", but Cezve runs versions " + Versions.OLDEST + " to " + Versions.NEWEST
                    + ". Compile it with --release " + (Versions.NEWEST - Versions.OLDEST + 1));
        }
        if (hasMinor && !(takesPreview && major == Versions.NEWEST)) {
            throw new UnsupportedClassVersionError(expected.text() + " uses preview features (class file version "
                    + major + "." + minor + "). Run it with --enable-preview, which takes those of version "
                    + Versions.NEWEST);
        }
    }

    /** The size of the array of a file's constants' positions. */
    static int entryBytes(FileIndex indexed) {
        int count = indexed.isFixed() ? Bytes.u2(indexed.start + CONSTANT_COUNT) : indexed.u2(CONSTANT_COUNT);
        return Metaspace.arrayBytes(count);
    }

    private static void indexConstants(FileIndex indexed, int entries) {
        next = indexed.start;
        take(findConstants(indexed, entries) - next);
    }

    /** Makes a file present whose bytes are in memory, and returns the position after its constants. */
    static int findConstants(FileIndex indexed, int entries) {
        int base = indexed.base;
        int at = base + indexed.start + CONSTANT_COUNT + 2;
        int last = base + indexed.start + indexed.length - 3;
        int count = Bytes.u2(at - 2);
        int entry = entries + Layout.ARRAY_ELEMENTS;
        Magic.storeInt(entries + Layout.ARRAY_LENGTH, count);
        int entriesEnd = entry + 4 * count;
        if (count != 0) {
            Magic.storeInt(entry, 0);
        }
        while ((entry += 4) < entriesEnd) {
            if (at > last) {
                throw truncated();
            }
            Magic.storeInt(entry, at - base);
            int tag = Magic.loadByte(at);
            // The commonest are spared the call.
            if (tag == ConstantPool.UTF8) {
                at += 3 + Bytes.u2(at + 1);
            } else if (tag >= ConstantPool.FIELD && tag <= ConstantPool.NAME_AND_TYPE) {
                at += 5;
            } else {
                at += constantLength(at);
                if ((tag == ConstantPool.LONG || tag == ConstantPool.DOUBLE) && (entry += 4) < entriesEnd) {
                    Magic.storeInt(entry, 0);
                }
            }
        }
        indexed.entries = entries;
        return at - base;
    }

    /** With its tag, which is at an address. */
    private static int constantLength(int entry) {
        int tag = Magic.loadByte(entry);
        return switch (tag) {
            case ConstantPool.UTF8 -> 3 + Bytes.u2(entry + 1);
            case ConstantPool.LONG, ConstantPool.DOUBLE -> 9;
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
        int[] positions = file.methodPositions = Metaspace.array(type, count);
        int[] fingerprints = file.methodFingerprints = Metaspace.array(type, count);
        type.methods = Metaspace.array(type, count);
        ConstantPool constants = type.constants;
        for (int index = 0; index < count; index++) {
            int member = file.address(positions[index] = member());
            fingerprints[index] = Klass.fingerprint(constants.textAddress(Bytes.u2(member + 2)),
                    constants.textAddress(Bytes.u2(member + 4)));
            if ((Bytes.u2(member) & (Access.ABSTRACT | Access.STATIC)) == 0) {
                type.declaresDefaultMethod = (type.flags & Access.INTERFACE) != 0;
            }
        }
    }

    private static int member() {
        int position = take(6);
        skipAttributes();
        return position;
    }

    private static void skipAttributes() {
        int base = file.address(0);
        for (int left = Bytes.u2(base + take(2)); left > 0; left--) {
            int length = (Bytes.u2(base + next + 2) << 16) | Bytes.u2(base + next + 4);
            if (length < 0 || length > end - next - 6) {
                throw truncated();
            }
            next += 6 + length;
        }
    }
}
