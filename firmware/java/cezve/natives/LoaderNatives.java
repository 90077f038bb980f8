package cezve.natives;

import cezve.library.Vm;
import cezve.library.handles.Callee;
import cezve.linking.Adapters;
import cezve.linking.Linker;
import cezve.linking.Statics;
import cezve.loading.Accessibility;
import cezve.loading.ClassParser;
import cezve.loading.Loader;
import cezve.loading.Mirrors;
import cezve.loading.Overriding;
import cezve.loading.Resolver;
import cezve.loading.Strings;
import cezve.loading.UserClasses;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Native;
import cezve.machine.Supplies;
import cezve.machine.Utf8;
import cezve.memory.Pool;
import cezve.memory.Raw;
import cezve.metadata.Access;
import cezve.metadata.Descriptors;
import cezve.metadata.Field;
import cezve.metadata.FileIndex;
import cezve.metadata.Klass;
import cezve.metadata.Method;
import cezve.verifier.Verifier;

/** What the support library's loading and reflection are built on. */
@Supplies("cezve/library/Vm")
final class LoaderNatives {
    private LoaderNatives() {}

    @Native
    static byte[] classFile(Class<?> mirror) {
        Klass type = Mirrors.typeOf(mirror);
        if (type.constants == null) {
            return null;
        }
        byte[] bytes = new byte[type.file.length];
        Raw.copy(null, type.file.address(type.file.start), bytes, Layout.ARRAY_ELEMENTS, bytes.length);
        return bytes;
    }

    @Native
    static int[] positionsIn(Class<?> mirror, int parts) {
        Klass type = Mirrors.typeOf(mirror);
        FileIndex file = type.file;
        if (parts == Vm.FLAGS_AND_ATTRIBUTES) {
            return new int[] {file.hierarchy - 4 - file.start, file.attributes - file.start};
        }
        int count = parts == Vm.FIELDS ? type.fields.length
                : parts == Vm.METHODS ? type.methodCount() : type.constants.count();
        int[] offsets = new int[count];
        for (int index = 0; index < count; index++) {
            int position = parts == Vm.FIELDS ? type.fields[index].position
                    : parts == Vm.METHODS ? file.methodPositions[index] : type.constants.entry(index);
            offsets[index] = position == 0 ? 0 : position - file.start;
        }
        return offsets;
    }

    @Native
    static String[] typesIn(String text) {
        Utf8 descriptor = Strings.encode(text, '.');
        int[] parameters = Descriptors.parameterPositions(descriptor);
        String[] types = new String[parameters.length + 1];
        for (int index = 0; index < types.length; index++) {
            int start = index < parameters.length ? parameters[index] : Descriptors.resultPosition(descriptor);
            types[index] = Utf8.decode(descriptor.start() + start, Descriptors.skip(descriptor, start) - start, '/');
        }
        return types;
    }

    @Native
    static String moduleOf(Class<?> mirror) {
        Utf8 module = Mirrors.typeOf(mirror).module;
        return module == null ? null : Strings.intern(module.text());
    }

    @Native
    static void enablePreview() {
        ClassParser.takesPreview = true;
    }

    @Native
    static void setAppLoader(ClassLoader loader) {
        UserClasses.appLoader = loader;
    }

    @Native
    static Class<?> find(String name, int where) {
        Utf8 internal = Strings.internalName(name);
        Klass type = internal == null || (internal.length() > 0 && internal.at(0) == '[') ? null
                : where == Vm.LOADED ? Loader.findLoaded(internal) : Loader.find(internal, where == Vm.IN_JDK);
        return type == null ? null : Mirrors.of(type);
    }

    @Native
    static void forbid(String name) {
        Loader.forbid(Strings.internalName(name));
    }

    @Native
    static Class<?> define(ClassLoader loader, String name, byte[] classFile, boolean isHidden) {
        return UserClasses.define(loader, name, classFile, isHidden);
    }

    @Native
    static void link(Class<?> mirror) {
        Verifier.link(Mirrors.typeOf(mirror));
    }

    @Native
    static Class<?> nestHost(Class<?> mirror) {
        Klass type = Mirrors.typeOf(mirror);
        return type.constants == null ? mirror : Mirrors.of(Accessibility.nestHost(type));
    }

    @Native
    static void joinNest(Class<?> hidden, Class<?> member) {
        Accessibility.joinNest(Mirrors.typeOf(hidden), Mirrors.typeOf(member));
    }

    @Native
    static Object invoke(Class<?> owner, int index, Object[] references, long[] numbers) {
        Method method = Mirrors.typeOf(owner).method(index);
        if (!method.has(Access.STATIC) && method.name.at(0) != '<') {
            method = Overriding.select(Klass.of(references[0]), method);
        }
        return Magic.callForReference(references, numbers, Linker.entryOf(method), Adapters.invokerOf(method));
    }

    @Native
    static boolean findMethod(Class<?> named, String wanted, Callee into) {
        Utf8 both = Strings.encode(wanted, '.');
        if (both == null) {
            return false;
        }
        // The two slashes make room for the descriptor's length.
        int nameLength = both.indexOf('/', 0);
        Utf8 descriptor = Utf8.startAt(both.start() + nameLength, both.length() - nameLength - 2);
        Utf8 name = Utf8.startAt(Magic.pointerTo(both), nameLength);
        Method method = Resolver.findMethod(Mirrors.typeOf(named), name, descriptor);
        if (method != null) {
            into.owner = Mirrors.of(method.owner);
            into.index = method.index;
            into.flags = method.flags;
        }
        return method != null;
    }

    @Native
    static long fieldOffset(Class<?> owner, int index) {
        Field field = Mirrors.typeOf(owner).fields[index];
        return field.isStatic() ? Pool.address(Statics.poolIndexOf(field)) : field.place;
    }

    /** Statics are at absolute addresses. */
    @Native
    static Object staticBase(Class<?> owner) {
        return null;
    }

    @Native
    static void bindNatives() {
        Adapters.bindsNatives = true;
    }
}
