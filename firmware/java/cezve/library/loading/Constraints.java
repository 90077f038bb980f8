package cezve.library.loading;

import cezve.library.Vm;
import java.util.Map;

/** Loader constraints (JVMS 5.3.4): loaders whose classes share a member must agree on the types in it. */
public final class Constraints {
    private Constraints() {}

    /** What some loaders must all mean by one name. It doesn't refer to them, so it keeps none from being freed. */
    static final class Bond {
        /** The one that has taken its place, or null. */
        private Bond successor;
        /** Null until one of the program's own loaders knows the name. */
        private Class<?> type;
        /** These two load without recording it here, so they are asked each time. */
        private boolean hasBootLoader;
        private boolean hasAppLoader;

        private Bond(ClassLoader loader, String name) {
            type = Namespace.isBuiltIn(loader) ? null : Namespace.lookUp(loader, name);
            hasBootLoader = loader == null;
            hasAppLoader = loader == AppLoader.instance;
        }

        private Class<?> known(String name) {
            Class<?> builtIn = hasAppLoader ? Namespace.lookUp(AppLoader.instance, name)
                    : hasBootLoader ? Namespace.lookUp(null, name) : null;
            return type != null ? type : builtIn;
        }

        /** The VM doesn't ask before it loads from the class path, so that is kept from loading another class. */
        private void settle(String name, Class<?> agreed) {
            type = agreed;
            if (agreed != null && hasAppLoader && Namespace.lookUp(AppLoader.instance, name) == null) {
                Vm.forbid(name);
            }
        }
    }

    /** For the VM: a class uses or overrides a member of a class of another loader. */
    public static void impose(Class<?> user, Class<?> owner, String member, String descriptor) {
        for (String type : Vm.typesIn(descriptor.startsWith("(") ? descriptor : "()" + descriptor)) {
            if (!type.endsWith(";")) {
                continue;
            }
            String name = type.substring(type.indexOf('L') + 1, type.length() - 1).replace('/', '.');
            if (!name.startsWith("java.") && !tie(user.getClassLoader(), owner.getClassLoader(), name)) {
                throw new LinkageError("loader constraint violation: the class loader "
                        + Namespace.describe(user.getClassLoader()) + " of " + user.getName() + " and the class loader "
                        + Namespace.describe(owner.getClassLoader()) + " of " + owner.getName()
                        + " have different Class objects for the type " + name + " used in the signature of " + member);
            }
        }
    }

    private static Bond bondOf(ClassLoader loader, String name) {
        Map<String, Bond> bonds = Namespace.of(loader).bonds;
        Bond bond = bonds.containsKey(name) ? bonds.get(name) : new Bond(loader, name);
        while (bond.successor != null) {
            bond = bond.successor;
        }
        bonds.put(name, bond);
        return bond;
    }

    /** The owner's bond stays, since its loader is mostly the one that lives longer. */
    private static boolean tie(ClassLoader user, ClassLoader owner, String name) {
        synchronized (Namespace.class) {
            Bond joining = bondOf(user, name);
            Bond bond = bondOf(owner, name);
            Class<?> usersType = joining.known(name);
            Class<?> ownersType = bond.known(name);
            if (usersType != null && ownersType != null && usersType != ownersType) {
                return false;
            }
            joining.successor = joining == bond ? null : bond;
            bond.hasBootLoader |= joining.hasBootLoader;
            bond.hasAppLoader |= joining.hasAppLoader;
            bond.settle(name, ownersType != null ? ownersType : usersType);
            return true;
        }
    }

    /** Enters a class in a loader's namespace, and returns what its name stands for there. */
    static Class<?> record(ClassLoader loader, Class<?> type) {
        synchronized (Namespace.class) {
            String name = type.getName();
            Namespace namespace = Namespace.of(loader);
            if (!namespace.classes.containsKey(name) && namespace.bonds.containsKey(name)) {
                Bond bond = bondOf(loader, name);
                if (bond.known(name) != null && bond.known(name) != type) {
                    throw new LinkageError("loader constraint violation: loader " + Namespace.describe(loader)
                            + " wants to load class " + name + ". A different class with the same name was"
                            + " previously loaded by a loader that it must agree with");
                }
                bond.settle(name, type);
            }
            namespace.classes.putIfAbsent(name, type);
            return namespace.classes.get(name);
        }
    }
}
