package cezve.metadata;

import cezve.machine.Bytes;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.machine.NoAllocation;
import cezve.machine.Utf8;

/** A class's constants, read at their {@linkplain FileIndex positions}, and a word for what each resolves to. */
public final class ConstantPool extends Metadata {
    public static final int UTF8 = 1;
    public static final int INTEGER = 3;
    public static final int FLOAT = 4;
    public static final int LONG = 5;
    public static final int DOUBLE = 6;
    public static final int CLASS = 7;
    public static final int STRING = 8;
    public static final int FIELD = 9;
    public static final int METHOD = 10;
    public static final int INTERFACE_METHOD = 11;
    public static final int NAME_AND_TYPE = 12;
    public static final int METHOD_HANDLE = 15;
    public static final int METHOD_TYPE = 16;
    public static final int DYNAMIC = 17;
    public static final int INVOKE_DYNAMIC = 18;
    public static final int MODULE = 19;
    public static final int PACKAGE = 20;

    public final FileIndex file;
    private final int count;
    /** The words that {@code ldc} reads. Word 0 is the class, by which a frame is known. */
    public final int resolved;

    public ConstantPool(FileIndex file, int count, int resolved) {
        this.file = file;
        this.count = count;
        this.resolved = resolved;
    }

    public Klass owner() {
        return Magic.loadReference(resolved);
    }

    /** Whether {@code ldc} can push a constant with a tag. */
    public static boolean isLoadable(int tag) {
        return (tag >= INTEGER && tag <= STRING) || (tag >= METHOD_HANDLE && tag <= DYNAMIC);
    }

    /** The position of each constant's tag, and 0 for the unusable ones. The file must be fixed and the program's. */
    public int[] entries() {
        return Magic.at(file.entries);
    }

    /** The position of a constant's tag, or 0. It makes the file present. */
    public int entry(int index) {
        if (file.entries == 0) {
            FileIndex.restore(file);
        }
        return index < count ? Magic.loadInt(file.entries + Layout.ARRAY_ELEMENTS + 4 * index) : 0;
    }

    public int count() {
        return count;
    }

    public int tag(int index) {
        int entry = entry(index);
        return entry != 0 ? Magic.loadByte(file.base + entry) : 0;
    }

    /** The position of what follows a constant's tag. It makes the file present. */
    public int body(int index, int tag) {
        FileIndex own = file;
        int entry = own.entries == 0 || index >= count ? entry(index)
                : Magic.loadInt(own.entries + Layout.ARRAY_ELEMENTS + 4 * index);
        if (entry == 0 || Magic.loadByte(own.base + entry) != tag) {
            throw invalid(index);
        }
        return entry + 1;
    }

    /** The index with which a constant's body starts. */
    public int firstIndex(int index, int tag) {
        return Bytes.u2(body(index, tag) + file.base);
    }

    private ClassFormatError invalid(int index) {
        return new ClassFormatError("Invalid constant pool index " + index + " in class file " + owner().name.text());
    }

    /** It lasts, whatever becomes of the file. */
    public Utf8 utf8(int index) {
        int body = body(index, UTF8);
        return file.start != 0 ? Magic.at(body) : SharedNames.of(file, body);
    }

    /**
     * A member's name or descriptor, whose index is at a position. In the library, only an array's descriptor can be a
     * class's name too, so the word of any other is free to remember it.
     */
    public Utf8 memberTextAt(int position) {
        int index = file.u2(position);
        int known = file.start != 0 ? 0 : Magic.loadInt(cell(index));
        // A class's record starts a word, and a shared name lies in the middle of one.
        if ((known & 2) != 0) {
            return Magic.at(known);
        }
        Utf8 text = utf8(index);
        if (file.start == 0 && text.at(0) != '[') {
            Magic.storeReference(cell(index), text);
        }
        return text;
    }

    /** The text whose index is at a position. */
    public Utf8 utf8At(int position) {
        return utf8(file.u2(position));
    }

    /** Where the text with an index is, until the next allocation. */
    public int textAddress(int index) {
        return body(index, UTF8) + file.base;
    }

    public Utf8 className(int index) {
        return utf8(firstIndex(index, CLASS));
    }

    /** Whether the class constant whose index is at a position has a name. */
    public boolean namesClassAt(int position, Utf8 name) {
        return name.isAt(textAddress(firstIndex(file.u2(position), CLASS)));
    }

    /** The name in a constant whose second index is a name and type. */
    public Utf8 memberName(int body) {
        return memberTextAt(body(file.u2(body + 2), NAME_AND_TYPE));
    }

    public Utf8 memberDescriptor(int body) {
        return memberTextAt(body(file.u2(body + 2), NAME_AND_TYPE) + 2);
    }

    @NoAllocation
    public int cell(int index) {
        return resolved + 4 * index;
    }

    /** The position of the contents of an attribute in the table at a position, or 0. */
    public int findAttribute(int table, Utf8 name) {
        int attribute = file.address(table) + 2;
        for (int left = Bytes.u2(attribute - 2); left > 0; left--) {
            if (name.isAt(textAddress(Bytes.u2(attribute)))) {
                return attribute + 6 - file.base;
            }
            attribute += 6 + Bytes.s4(attribute + 2);
        }
        return 0;
    }
}
