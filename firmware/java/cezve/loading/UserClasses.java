package cezve.loading;

import cezve.board.Phases;
import cezve.library.loading.Constraints;
import cezve.library.loading.Loaders;
import cezve.machine.Bytes;
import cezve.machine.CriticalSection;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Metadata;
import cezve.machine.Phase;
import cezve.machine.Utf8;
import cezve.memory.Arena;
import cezve.memory.Arenas;
import cezve.memory.Metaspace;
import cezve.memory.Pool;
import cezve.memory.Raw;
import cezve.metadata.ConstantPool;
import cezve.metadata.FileIndex;
import cezve.metadata.Klass;

/** Classes that come as bytes from the program or the firmware. The support library has their namespaces. */
public final class UserClasses {
    public static ClassLoader appLoader;
    /** The newest of the classes of the program's own loaders and of its hidden classes. */
    private static Klass newest;
    private static int count;

    private UserClasses() {}

    public static ClassLoader loaderOf(Klass type) {
        return type.loader != 0 ? Magic.loadReference(Pool.address(type.loader))
                : type.module == null ? appLoader : null;
    }

    /** The JDK and the class path count as one, since they can't disagree on a name. */
    public static boolean shareNamespace(Klass first, Klass second) {
        return (first.loader | second.loader) == 0 || loaderOf(first) == loaderOf(second);
    }

    /** Asks a class's own loader. That is the program's code: it may be pre-empted, and its time is the program's. */
    static Klass resolve(Klass user, Utf8 name) {
        int phase = Phases.enter(Phase.PROGRAM);
        int sections = CriticalSection.suspend();
        try {
            return Mirrors.typeOf(Loaders.resolve(loaderOf(user), name.dottedText()));
        } finally {
            CriticalSection.resume(sections);
            Phases.enter(phase);
        }
    }

    /** Makes two classes' loaders agree on the types in the descriptor of a member that they share. */
    public static void constrain(Klass user, Klass owner, Utf8 name, Utf8 descriptor) {
        if (!shareNamespace(user, owner)) {
            int phase = Phases.enter(Phase.LOAD);
            CriticalSection.enter();
            try {
                Constraints.impose(Mirrors.of(user), Mirrors.of(owner), name.text(), descriptor.text());
            } finally {
                CriticalSection.leave();
                Phases.enter(phase);
            }
        }
    }

    /** Parses a copy of the bytes at an offset in an array, or with a null array at an address. */
    private static Klass parse(Utf8 name, byte[] array, int offset, int length, boolean isTrusted, Metadata arena) {
        int file = Metaspace.take(arena, length);
        Raw.copy(array, offset, null, file, length);
        Metadata.placeNextIn(arena);
        Klass type = ClassParser.parseFixed(name, new FileIndex(file, length), isTrusted, arena);
        // Its name means itself, whatever its loader would say.
        int ownName = Bytes.u2(type.constants.body(Bytes.u2(type.file.hierarchy - 2), ConstantPool.CLASS));
        boolean isOwnParent = Bytes.u2(type.file.hierarchy) != 0
                && type.constants.className(Bytes.u2(type.file.hierarchy)).is(type.name);
        if (isOwnParent) {
            throw new ClassCircularityError(type.name.text());
        }
        Magic.storeReference(type.constants.cell(ownName), type);
        return type;
    }

    /** Defines a class for a call site in another, from a copy of the file at an address. */
    public static Klass generate(Klass host, int file, int length) {
        Klass type = parse(host.name, null, file, length, host.isTrusted, host.arena);
        type.module = host.module;
        type.loader = host.loader;
        type.isHidden = true;
        type.isGenerated = true;
        Preparation.prepare(type);
        return type;
    }

    public static Class<?> define(ClassLoader loader, String name, byte[] bytes, boolean isHidden) {
        int phase = Phases.enter(Phase.LOAD);
        CriticalSection.enter();
        Arena arena = null;
        try {
            arena = isHidden || (loader != null && loader != appLoader) ? Arenas.open(bytes.length) : null;
            return Mirrors.of(define(loader, name, bytes, isHidden, arena));
        } finally {
            if (arena != null) {
                arena.isPinned = false;
            }
            CriticalSection.leave();
            Phases.enter(phase);
        }
    }

    private static Klass define(ClassLoader loader, String name, byte[] bytes, boolean isHidden, Arena arena) {
        Utf8 expected = name == null ? null : Strings.internalName(name);
        Klass type = parse(expected != null ? expected : Magic.utf8("<Unknown>"),
                bytes, Layout.ARRAY_ELEMENTS, bytes.length, loader == null, arena);
        if (expected != null && !isHidden) {
            Loader.requireName(type, expected);
        }
        type.isHidden = isHidden;
        type.module = loader == null ? Types.object.module : null;
        type.loader = loader == null || loader == appLoader ? 0 : Pool.addReference(type, loader);
        if (arena != null) {
            Preparation.prepare(type);
            Definition.of(type).serial = ++count;
            Definition.of(type).next = newest;
            newest = type;
        } else if (Loader.findLoaded(type.name) == null && Loader.find(type.name, true) == null) {
            Loader.define(type);
        } else {
            throw new LinkageError("loader " + (loader == null ? "'bootstrap'" : "'app'")
                    + " attempted duplicate class definition for " + type.javaName() + ".");
        }
        return type;
    }

    public static void forgetDead() {
        Klass newer = null;
        for (Klass type = newest; type != null; type = Definition.of(type).next) {
            if (!Arena.isDead(type)) {
                newer = type;
                continue;
            }
            if (newer == null) {
                newest = Definition.of(type).next;
            } else {
                Definition.of(newer).next = Definition.of(type).next;
            }
            Loader.unloadedCount += ((Arena) type.arena).classCount;
        }
    }
}
