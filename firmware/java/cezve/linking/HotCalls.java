package cezve.linking;

import cezve.loading.Types;
import cezve.loading.Vtables;
import cezve.machine.Bytes;
import cezve.machine.Implements;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.memory.Arena;
import cezve.memory.Hubs;
import cezve.memory.Pool;
import cezve.metadata.Access;
import cezve.metadata.Instructions;
import cezve.metadata.Klass;
import cezve.metadata.Method;

/**
 * Rewrites virtual and interface calls that have run often. A call of a method that no loaded class overrides
 * becomes direct, until one does. Any other goes through the call cache, by its receiver's class.
 */
public final class HotCalls {
    private static final int INDEX_MASK = Layout.HOT_POOL_WORDS - 1;
    /** The argument slots that a virtual call's operand has room for beside its index. */
    public static final int MOST_SLOTS = 0xffff >> Layout.VTABLE_INDEX_BITS;
    /** A counter with which a site traps again after five calls, so that its receiver is seen. */
    private static final int ALMOST_HOT = 128 - 5 * 128 / Layout.HOT_CALLS;

    private HotCalls() {}

    private static int counterOf(int pc) {
        return Layout.CALL_COUNTERS + (pc & (Layout.CALL_COUNTER_COUNT - 1));
    }

    /** Whether a site's counter has passed the threshold. If so it starts again, as other sites share it. */
    public static boolean takeCount(int pc) {
        int counter = counterOf(pc);
        if (Magic.loadByte(counter) >= 0) {
            return false;
        }
        Magic.storeByte(counter, 0);
        return true;
    }

    /** The entry that a hub has for a virtual call's operand, or 0. */
    public static int vtableEntry(int hub, int operand) {
        return Magic.loadInt(hub + Layout.HUB_VTABLE + 4 * (operand & INDEX_MASK));
    }

    public static boolean goesByVtable(int opcode) {
        return opcode == Op.INVOKEVIRTUAL_QUICK || opcode == Op.INVOKEVIRTUAL_VOID || opcode == Op.INVOKEVIRTUAL_PAIR;
    }

    public static void optimiseVirtual(int pc, Klass receiver) {
        int operand = Bytes.u2(pc + 1);
        Method method = Vtables.methodAt(receiver, operand & INDEX_MASK);
        // Only a method that has run is known to link, and so no class is loaded from here on.
        if (method.entry == 0 || mayBeOverridden(method)) {
            cache(pc, Op.INVOKEVIRTUAL_CACHED, cachedOperand(receiver, true, operand, 0), receiver);
            return;
        }
        Calls calls = Calls.of(method);
        if (calls.hotCell == 0) {
            calls.hotCell = Pool.addHot(method.owner, method.entry);
        }
        if (calls.hotCell != 0) {
            if (!isFinal(method)) {
                calls.directSites = SavedSite.add(calls.directSites, pc);
                Linkage.of(method.owner).hasDirectSites = true;
            }
            Instructions.rewrite(pc, Op.INVOKEVIRTUAL_DIRECT, (operand & ~INDEX_MASK) | calls.hotCell);
        }
    }

    public static void optimiseInterface(int pc, Klass receiver) {
        int operand = cachedOperand(receiver, false, Bytes.u2(pc + 1), Bytes.u1(pc + 3));
        cache(pc, Op.INVOKEINTERFACE_CACHED, operand, receiver);
    }

    /**
     * For a site whose copy in fused code has become hot. It returns that copy's operand for the call cache, or 0 if
     * the copy is to go on counting.
     */
    public static int optimiseCopy(int pc, Klass receiver, boolean isVirtual, int operand, int slots) {
        if (goesByVtable(Bytes.u1(pc))) {
            optimiseVirtual(pc, receiver);
        } else if (Bytes.u1(pc) == Op.INVOKEINTERFACE_QUICK) {
            optimiseInterface(pc, receiver);
        }
        boolean isCounting = goesByVtable(Bytes.u1(pc)) || Bytes.u1(pc) == Op.INVOKEINTERFACE_QUICK;
        return isCounting ? 0 : cachedOperand(receiver, isVirtual, operand, slots);
    }

    /** What takes the place of a quick call's operand, or 0 if there is no room. Only an interface call has slots. */
    private static int cachedOperand(Klass receiver, boolean isVirtual, int operand, int slots) {
        if (isVirtual && !Pool.hasSpareWords()) {
            return 0;
        }
        Selector selector = isVirtual ? Selector.of(Types.object, Vtables.methodAt(receiver, operand & INDEX_MASK))
                : Magic.loadReference(Pool.address(operand));
        slots = isVirtual ? operand >> Layout.VTABLE_INDEX_BITS : slots;
        int key = slots <= MOST_SLOTS ? selector.hotKey() : 0;
        return key == 0 ? 0 : (slots << Layout.VTABLE_INDEX_BITS) | key;
    }

    private static void cache(int pc, int opcode, int operand, Klass receiver) {
        if (operand == 0) {
            return;
        }
        if (Receivers.note(pc, Hubs.of(receiver))) {
            Instructions.rewrite(pc, opcode, operand);
        } else {
            Magic.storeByte(counterOf(pc), ALMOST_HOT);
        }
    }

    private static boolean isFinal(Method method) {
        return method.has(Access.PRIVATE | Access.FINAL) || (method.owner.flags & Access.FINAL) != 0;
    }

    private static boolean mayBeOverridden(Method method) {
        if (isFinal(method) || method.owner.isInterface()) {
            return method.owner.isInterface();
        }
        Klass type = Linkage.of(method.owner).firstSubclass;
        while (type != null && !type.mayRedeclare(method)) {
            type = Subclasses.nextBelow(method.owner, type);
        }
        return type != null;
    }

    /** Makes the direct calls of what a new class overrides virtual again. It can have no instance yet. */
    @Implements("Preparation.admit")
    static void admit(Klass type) {
        if (type.parent == null || type.isInterface()) {
            return;
        }
        Subclasses.add(type);
        for (Klass ancestor = type.parent; ancestor != null; ancestor = ancestor.parent) {
            for (int index = Linkage.of(ancestor).hasDirectSites ? ancestor.methodCount() : 0; --index >= 0; ) {
                Method method = ancestor.methods[index];
                Calls calls = method == null ? null : (Calls) method.calls;
                if (calls != null && calls.directSites != null && type.mayRedeclare(method)) {
                    calls.directSites = SavedSite.restoreAll(calls.directSites);
                }
            }
        }
    }

    /** Takes the dead classes out of the tree of subclasses. Only dead code calls their methods directly. */
    public static void forgetDeadSubclasses() {
        for (Klass type = Types.object; type != null; type = Subclasses.nextBelow(Types.object, type)) {
            if (Arena.isDead(type)) {
                dropSites(type, true);
            }
        }
        Subclasses.dropDead();
    }

    public static void forgetZeroedSites() {
        for (Klass type = Types.object; type != null; type = Subclasses.nextBelow(Types.object, type)) {
            dropSites(type, false);
        }
    }

    private static void dropSites(Klass type, boolean dropsAll) {
        for (int index = Linkage.of(type).hasDirectSites ? type.methodCount() : 0; --index >= 0; ) {
            Calls calls = type.methods[index] == null ? null : (Calls) type.methods[index].calls;
            if (calls != null) {
                calls.directSites =
                        dropsAll ? SavedSite.dropAll(calls.directSites) : SavedSite.dropZeroed(calls.directSites);
            }
        }
    }
}
