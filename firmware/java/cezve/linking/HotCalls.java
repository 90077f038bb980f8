package cezve.linking;

import cezve.classes.Access;
import cezve.classes.Klass;
import cezve.classes.Method;
import cezve.classes.Types;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.memory.Bytes;
import cezve.memory.Pool;

/**
 * Rewrites virtual and interface calls that have run often. A call of a method that no loaded class overrides
 * becomes direct, until one does. Any other goes through the call cache, by its receiver's class.
 */
public final class HotCalls {
    private static final int INDEX_MASK = Layout.HOT_POOL_WORDS - 1;
    private static final int MOST_SLOTS = 0xffff >> Layout.VTABLE_INDEX_BITS;

    private HotCalls() {}

    /** Whether a site's counter has passed the threshold. If so it starts again, as other sites share it. */
    public static boolean takeCount(int pc) {
        int counter = Layout.CALL_COUNTERS + (pc & Layout.CALL_COUNTER_COUNT - 1);
        if (Magic.loadByte(counter) >= 0) {
            return false;
        }
        Magic.storeByte(counter, 0);
        return true;
    }

    public static void optimiseVirtual(int pc, Klass receiver) {
        int operand = Bytes.u2(pc + 1);
        Method method = Dispatch.methodAt(receiver, operand & INDEX_MASK);
        // Only a method that has run is known to link, and so no class is loaded from here on.
        if (method.entry == 0 || mayBeOverridden(method)) {
            cache(pc, Op.INVOKEVIRTUAL_CACHED, operand >> Layout.VTABLE_INDEX_BITS, Selector.of(Types.object, method));
            return;
        }
        if (method.hotCell == 0) {
            method.hotCell = Pool.addHot(method.entry);
        }
        if (method.hotCell != 0) {
            if (!isFinal(method)) {
                method.directSites = SavedSite.add(method.directSites, pc);
                method.owner.hasDirectSites = true;
            }
            Quickener.rewrite(pc, Op.INVOKEVIRTUAL_DIRECT, operand & ~INDEX_MASK | method.hotCell);
        }
    }

    public static void optimiseInterface(int pc) {
        cache(pc, Op.INVOKEINTERFACE_CACHED, Bytes.u1(pc + 3), Magic.loadReference(Pool.address(Bytes.u2(pc + 1))));
    }

    private static void cache(int pc, int opcode, int slots, Selector selector) {
        if (slots <= MOST_SLOTS && selector.hotKey() != 0) {
            Quickener.rewrite(pc, opcode, slots << Layout.VTABLE_INDEX_BITS | selector.hotKey());
        }
    }

    private static boolean isFinal(Method method) {
        return method.has(Access.PRIVATE | Access.FINAL) || (method.owner.flags & Access.FINAL) != 0;
    }

    private static boolean mayBeOverridden(Method method) {
        if (isFinal(method) || method.owner.isInterface()) {
            return method.owner.isInterface();
        }
        Klass type = method.owner.firstSubclass;
        while (type != null && !type.mayRedeclare(method)) {
            type = nextBelow(method.owner, type);
        }
        return type != null;
    }

    /** Walks the tree of subclasses, depth first. */
    private static Klass nextBelow(Klass root, Klass type) {
        if (type.firstSubclass != null) {
            return type.firstSubclass;
        }
        while (type != root && type.nextSibling == null) {
            type = type.parent;
        }
        return type == root ? null : type.nextSibling;
    }

    /** Makes the direct calls of what a new class overrides virtual again. It can have no instance yet. */
    public static void admit(Klass type) {
        if (type.parent == null || type.isInterface()) {
            return;
        }
        type.nextSibling = type.parent.firstSubclass;
        type.parent.firstSubclass = type;
        for (Klass ancestor = type.parent; ancestor != null; ancestor = ancestor.parent) {
            for (int index = ancestor.hasDirectSites ? ancestor.methodCount() : 0; --index >= 0; ) {
                Method method = ancestor.methods[index];
                if (method != null && method.directSites != null && type.mayRedeclare(method)) {
                    method.directSites = SavedSite.restoreAll(method.directSites);
                }
            }
        }
    }
}
