package cezve.loading;

import cezve.machine.Bytes;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.machine.Utf8;
import cezve.memory.Instances;
import cezve.memory.Metaspace;
import cezve.metadata.Access;
import cezve.metadata.Descriptors;
import cezve.metadata.Klass;

/** The types that have no class file: primitives and arrays. */
public final class Types {
    /** The operand of {@code newarray} for the first of {@link #primitives}. */
    private static final int FIRST_ARRAY_CODE = 4;

    public static Klass object;
    public static Klass string;
    public static Klass classType;
    public static Klass thread;
    public static Klass throwable;
    private static Klass[] primitives;
    private static Klass[] arrayInterfaces;

    private Types() {}

    public static void setUp() {
        object = Loader.load(Magic.utf8("java/lang/Object"));
        string = Loader.load(Magic.utf8("java/lang/String"));
        classType = Loader.load(Magic.utf8("java/lang/Class"));
        thread = Loader.load(Magic.utf8("java/lang/Thread"));
        throwable = Loader.load(Magic.utf8("java/lang/Throwable"));
        arrayInterfaces = Metaspace.array(2);
        arrayInterfaces[0] = Loader.load(Magic.utf8("java/lang/Cloneable"));
        arrayInterfaces[1] = Loader.load(Magic.utf8("java/io/Serializable"));
        Utf8 letters = Magic.utf8("ZCFDBSIJV");
        primitives = Metaspace.array(letters.length());
        for (int index = 0; index < primitives.length; index++) {
            primitives[index] = makePrimitive((char) letters.at(index));
        }
    }

    private static Klass makeType(Utf8 name, int visibility, Metadata arena) {
        Klass type = Definition.newType(name, Definition.LOADED, arena);
        type.flags = visibility | Access.FINAL | Access.ABSTRACT;
        type.isTrusted = true;
        return type;
    }

    private static Klass makePrimitive(char descriptor) {
        Klass type = makeType(Descriptors.primitiveName(descriptor), Access.PUBLIC, null);
        type.primitive = descriptor;
        type.module = object.module;
        type.interfaces = object.interfaces;
        type.allInterfaces = object.interfaces;
        return type;
    }

    /** The primitive type with a descriptor, or null. */
    public static Klass primitive(int descriptor) {
        for (Klass type : primitives) {
            if (type.primitive == descriptor) {
                return type;
            }
        }
        return null;
    }

    public static Klass primitiveNamed(String name) {
        for (Klass type : primitives) {
            if (type.name.is(Strings.internalName(name))) {
                return type;
            }
        }
        return null;
    }

    /** Whether an operand of {@code newarray} names a type. The last of the primitives is void, which has no arrays. */
    public static boolean isArrayCode(int code) {
        return code >= FIRST_ARRAY_CODE && code - FIRST_ARRAY_CODE < primitives.length - 1;
    }

    /** The array type that an operand of {@code newarray} names. */
    public static Klass primitiveArray(int code) {
        return arrayOf(primitives[code - FIRST_ARRAY_CODE]);
    }

    /** The type whose descriptor, in a class, runs from a position to the end. */
    public static Klass load(Klass user, Utf8 descriptor, int position) {
        int left = descriptor.length() - position;
        if (left > 1 && descriptor.at(position) == '[') {
            return arrayOf(load(user, descriptor, position + 1));
        }
        if (left > 2 && descriptor.at(position) == 'L' && descriptor.at(position + left - 1) == ';') {
            return Loader.load(user, descriptor.slice(user.arena, position + 1, position + left - 1));
        }
        if (left != 1 || descriptor.at(position) == 'V' || primitive(descriptor.at(position)) == null) {
            throw Loader.missing(descriptor);
        }
        return primitive(descriptor.at(position));
    }

    public static Klass arrayOf(Klass component) {
        Definition definition = (Definition) component.definition;
        if (definition.arrayType == null) {
            Klass array = makeType(arrayName(component), component.flags & Access.PUBLIC, component.arena);
            array.module = component.module;
            array.loader = component.loader;
            array.parent = object;
            array.interfaces = arrayInterfaces;
            array.allInterfaces = arrayInterfaces;
            array.component = component;
            array.elementShift = Descriptors.sizeShift(component.primitive);
            Instances.describeArray(array);
            definition.arrayType = array;
        }
        return definition.arrayType;
    }

    private static Utf8 arrayName(Klass component) {
        boolean isClass = component.primitive == 0 && component.component == null;
        int length = component.primitive != 0 ? 1 : component.name.length();
        Utf8 name = Utf8.ofLength(component.arena, length + (isClass ? 3 : 1));
        int at = name.start();
        Magic.storeByte(at++, '[');
        if (component.primitive != 0) {
            Magic.storeByte(at, component.primitive);
            return name;
        }
        if (isClass) {
            Magic.storeByte(at++, 'L');
            Magic.storeByte(at + length, ';');
        }
        Bytes.copy(component.name.start(), at, length);
        return name;
    }
}
