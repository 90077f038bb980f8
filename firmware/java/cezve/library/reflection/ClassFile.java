package cezve.library.reflection;

import cezve.library.Vm;
import cezve.library.loading.Loaders;
import cezve.metadata.ConstantPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads a loaded class's file, which the VM has parsed. Positions are offsets in its bytes, and 0 is nothing. */
public final class ClassFile {
    /** From a member to its attributes. */
    private static final int MEMBER_ATTRIBUTES = 6;

    public final Class<?> type;
    final int flags;
    final int[] fields;
    public final int[] methods;
    private final byte[] bytes;
    private final int[] constants;
    /** Texts and dynamic constants, once they are known. */
    public final Object[] resolved;
    private final int ownClass;
    private final int attributes;

    private ClassFile(Class<?> type, byte[] bytes) {
        this.type = type;
        this.bytes = bytes;
        constants = Vm.positionsIn(type, Vm.CONSTANTS);
        resolved = new Object[constants.length];
        fields = Vm.positionsIn(type, Vm.FIELDS);
        methods = Vm.positionsIn(type, Vm.METHODS);
        int[] others = Vm.positionsIn(type, Vm.FLAGS_AND_ATTRIBUTES);
        flags = u2(others[0]);
        ownClass = u2(others[0] + 2);
        attributes = others[1];
    }

    /** Null for arrays and primitives. */
    public static ClassFile of(Class<?> type) {
        return Cache.FILES.get(type);
    }

    int skipAttributes(int table) {
        int at = table + 2;
        for (int left = u2(table); left > 0; left--) {
            at += 6 + s4(at + 2);
        }
        return at;
    }

    public int u1(int at) {
        return bytes[at] & 0xff;
    }

    public int u2(int at) {
        return ((bytes[at] & 0xff) << 8) | (bytes[at + 1] & 0xff);
    }

    public int s4(int at) {
        return (u2(at) << 16) | u2(at + 2);
    }

    public long s8(int at) {
        return ((long) s4(at) << 32) | (s4(at + 4) & 0xffffffffL);
    }

    public int tag(int index) {
        return bytes[constants[index]];
    }

    /** The names in its class constants, with slashes. */
    List<String> namedClasses() {
        List<String> names = new ArrayList<>();
        for (int index = 1; index < constants.length; index++) {
            if (constants[index] != 0 && tag(index) == ConstantPool.CLASS) {
                names.add(textAt(constant(index)));
            }
        }
        return names;
    }

    /** Where a constant's contents are. */
    public int constant(int index) {
        return constants[index] + 1;
    }

    /** Where a constant's contents are, for an index that nothing has checked. */
    int constant(int index, int tag) {
        if (index <= 0 || index >= constants.length || constants[index] == 0 || tag(index) != tag) {
            throw new IllegalArgumentException("Wrong type at constant pool index");
        }
        return constants[index] + 1;
    }

    /** For an index that nothing has checked. */
    public boolean isText(int index, String text) {
        return index > 0 && index < constants.length && constants[index] != 0 && tag(index) == ConstantPool.UTF8
                && u2(constant(index)) == text.length() && text(index).equals(text);
    }

    /** It is interned, as reflection expects of names. */
    String text(int index) {
        if (index >= resolved.length || !(resolved[index] instanceof String)) {
            int at = constant(index, ConstantPool.UTF8);
            char[] characters = new char[u2(at)];
            int count = 0;
            for (int next = at + 2, end = next + characters.length; next < end; next++) {
                int unit = bytes[next];
                if (unit >= 0 || (unit & 0x40) != 0) {
                    characters[count++] = (char) (unit >= 0 ? unit : unit & 0x1f);
                } else {
                    characters[count - 1] = (char) ((characters[count - 1] << 6) | (unit & 0x3f));
                }
            }
            resolved[index] = new String(characters, 0, count).intern();
        }
        return (String) resolved[index];
    }

    /** The text whose index is at a position. */
    public String textAt(int at) {
        return at == 0 ? null : text(u2(at));
    }

    public String classNameAt(int at) {
        return textAt(constant(u2(at)));
    }

    public Class<?> classAt(int at) {
        return classNamed(classNameAt(at));
    }

    public Class<?> classNamed(String name) {
        return name.startsWith("[") ? typeOf(name) : name == textAt(constant(ownClass)) ? type
                : Loaders.resolve(type.getClassLoader(), name.replace('/', '.'));
    }

    /** The type with a field's descriptor, or void. */
    public Class<?> typeOf(String descriptor) {
        return switch (descriptor.charAt(0)) {
            case '[' -> typeOf(descriptor.substring(1)).arrayType();
            case 'L' -> classNamed(descriptor.substring(1, descriptor.length() - 1).intern());
            default -> Primitives.type(descriptor.charAt(0));
        };
    }

    /** The contents of an attribute in the table at a position. */
    public int attributeIn(int table, String name) {
        int at = table + 2;
        for (int left = u2(table); left > 0; left--) {
            if (textAt(at) == name) {
                return at + 6;
            }
            at += 6 + s4(at + 2);
        }
        return 0;
    }

    public int attributeOf(int member, String name) {
        return attributeIn(member + MEMBER_ATTRIBUTES, name);
    }

    /** One of the class's own. */
    public int attribute(String name) {
        return attributeIn(attributes, name);
    }

    byte[] contents(int attribute) {
        return attribute == 0 ? null : Arrays.copyOfRange(bytes, attribute, attribute + s4(attribute - 4));
    }

    /** The classes in an attribute that lists some. */
    Class<?>[] classes(int attribute) {
        Class<?>[] classes = new Class<?>[attribute == 0 ? 0 : u2(attribute)];
        for (int index = 0; index < classes.length; index++) {
            classes[index] = classAt(attribute + 2 + 2 * index);
        }
        return classes;
    }

    /** The index of a method, or -1. */
    public int findMethod(String name, String descriptor) {
        int index = methods.length - 1;
        while (index >= 0 && !(textAt(methods[index] + 2).equals(name)
                && textAt(methods[index] + 4).equals(descriptor))) {
            index--;
        }
        return index;
    }

    /** Apart, so that a program that never reflects loads no ClassValue. */
    private static final class Cache extends ClassValue<ClassFile> {
        static final Cache FILES = new Cache();

        @Override
        protected ClassFile computeValue(Class<?> type) {
            byte[] bytes = Vm.classFile(type);
            return bytes == null ? null : new ClassFile(type, bytes);
        }
    }
}
