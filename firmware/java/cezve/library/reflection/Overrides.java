package cezve.library.reflection;

import cezve.library.loading.Modules;
import cezve.machine.Replace;
import cezve.machine.Supplies;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import shadow.java.lang.reflect.AccessibleObject;

/** The rule of {@code setAccessible}, with the exception that {@link Openings} makes. */
@Supplies("java/lang/reflect/AccessibleObject")
final class Overrides {
    private Overrides() {}

    /** The JDK's own classes may override any check. */
    @Replace
    static boolean checkCanSetAccessible(AccessibleObject self, Class<?> caller, Class<?> owner, boolean complains) {
        Module module = owner.getModule();
        if (caller.getClassLoader() == null || !module.isNamed() || module == caller.getModule()) {
            return true;
        }
        Member member = (Member) (Object) self;
        int modifiers = member.getModifiers();
        boolean isForAll = Modifier.isPublic(modifiers)
                || (Modifier.isProtected(modifiers) && Modifier.isStatic(modifiers) && owner.isAssignableFrom(caller));
        if (isForAll && Modifier.isPublic(owner.getModifiers())
                && module.isExported(owner.getPackageName(), caller.getModule())) {
            return true;
        }
        if (Modules.isOpened(owner) && Openings.withholds(member)) {
            if (complains) {
                throw new InaccessibleObjectException(Openings.refusal(member));
            }
            return false;
        }
        boolean isOpen = module.isOpen(owner.getPackageName(), caller.getModule());
        if (!isOpen && complains) {
            self.throwInaccessibleObjectException(caller, owner);
        }
        return isOpen;
    }
}
