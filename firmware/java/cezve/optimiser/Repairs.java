package cezve.optimiser;

import cezve.linking.Dispatch;
import cezve.linking.HotCalls;
import cezve.loading.Types;
import cezve.machine.Bytes;
import cezve.machine.Form;
import cezve.machine.Frequent;
import cezve.machine.Fused;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.memory.Heap;
import cezve.memory.Hubs;
import cezve.memory.Pool;
import cezve.metadata.Frames;
import cezve.metadata.FusedCode;
import cezve.metadata.Instructions;
import cezve.metadata.Klass;

/**
 * Helps a fused instruction that has faulted, without leaving its code. It makes room for an object, or rewrites the
 * instruction. A cast starts as a comparison with no class, takes the first one that it meets, and becomes a search
 * of the class's answers if it meets another.
 */
final class Repairs {
    private Repairs() {}

    /** It returns whether another try may succeed. The instruction's slots count from {@code base}. */
    @Frequent
    static boolean mend(int pc, int base) {
        int form = FusedCode.form(pc);
        if (form == Form.NEW) {
            return Heap.tryMakingRoom(Magic.loadInt(FusedCode.pointer(pc) + Layout.HUB_SIZE));
        }
        int main = base + FusedCode.slot(pc, Fused.AT_MAIN);
        return switch (form) {
            case Form.NEW_ARRAY -> makeRoom(Layout.ARRAY_HUBS + 4 * Bytes.u1(pc + 1), Frames.value(main - 1));
            case Form.NEW_REFERENCE_ARRAY -> makeRoom(Pool.address(FusedCode.immediate(pc)), Frames.value(main - 1));
            case Form.CAST_EXACTLY -> learnCast(pc, hubIn(main));
            case Form.CHECK_ARRAY -> learnArray(pc, hubIn(main));
            case Form.CALL_VIRTUAL -> cacheCall(pc, main - (FusedCode.immediate(pc) >> Layout.VTABLE_INDEX_BITS), 3);
            case Form.CALL_INTERFACE -> cacheCall(pc, main - Bytes.u1(pc + Fused.AT_LEFT), 5);
            default -> false;
        };
    }

    /** The hub of the object in a slot, or 0 for null. */
    private static int hubIn(int slot) {
        int object = Frames.value(slot);
        return object == 0 ? 0 : Magic.loadInt(object + Layout.OBJECT_HUB);
    }

    /** The address of the bytecode that a guard comes before, or that a call returns to. */
    static int bytecodeAfter(int pc) {
        return FusedCode.bytecodeOf(FusedCode.recordAt(pc + Fused.INSTRUCTION_BYTES));
    }

    /** For an array that the microcode can make, given the word that has its hub. */
    private static boolean makeRoom(int hubCell, int length) {
        int hub = Magic.loadInt(hubCell);
        return hub != 0 && length >= 0 && length <= Short.MAX_VALUE
                && Heap.tryMakingRoom(Heap.arrayBytes(Magic.loadReference(hub + Layout.HUB_CLASS), length));
    }

    private static void rewrite(int pc, int form, int immediate, int left) {
        Magic.storeByte(pc, (Magic.loadByte(pc) & Fused.WAITS) | form);
        Bytes.setU2(pc + Fused.AT_IMMEDIATE, immediate);
        Magic.storeByte(pc + Fused.AT_LEFT, left);
        Instructions.publish(pc, pc + Fused.INSTRUCTION_BYTES);
    }

    private static void expect(int pc, int hub) {
        rewrite(pc, FusedCode.form(pc), hub >>> 10, hub >>> 2);
    }

    /** The cast of an element that is stored follows the check of its array. */
    private static boolean learnCast(int pc, int hub) {
        int site = bytecodeAfter(pc);
        int key = Bytes.u1(site) != Op.AASTORE ? Bytes.u2(site + 1)
                : Magic.loadInt(FusedCode.pointer(pc - Fused.INSTRUCTION_BYTES) + Layout.HUB_ELEMENT_KEY);
        if (!TypeTests.isSubtype(hub, key)) {
            return false;
        }
        if (FusedCode.pointer(pc) == 0) {
            expect(pc, hub);
        } else {
            rewrite(pc, Form.CAST, key, 0);
        }
        return true;
    }

    /** The check is followed by the element's cast, and then by the store, which can do without both. */
    private static boolean learnArray(int pc, int hub) {
        int cast = pc + Fused.INSTRUCTION_BYTES;
        int store = cast + Fused.INSTRUCTION_BYTES;
        if (hub == 0) {
            return false;
        }
        if (FusedCode.pointer(pc) == 0) {
            expect(pc, hub);
            if (Hubs.withKey(Magic.loadInt(hub + Layout.HUB_ELEMENT_KEY)) == Types.object) {
                rewrite(cast, Form.NOTHING, 0, 0);
            }
        } else {
            rewrite(pc, Form.NOTHING, 0, 0);
            rewrite(cast, Form.NOTHING, 0, 0);
            rewrite(store, Form.WRITE_REFERENCE, FusedCode.immediate(store), Bytes.u1(store + Fused.AT_LEFT));
        }
        return true;
    }

    /** A call that has become hot goes through the call cache. Its bytecode is told too, for the next translation. */
    private static boolean cacheCall(int pc, int receiver, int siteBytes) {
        int hub = hubIn(receiver);
        int operand = FusedCode.immediate(pc);
        boolean isVirtual = FusedCode.form(pc) == Form.CALL_VIRTUAL;
        boolean hasRun = hub != 0
                && (isVirtual ? HotCalls.vtableEntry(hub, operand) : Hubs.answerIn(hub, operand)) != 0;
        if (!hasRun || !HotCalls.takeCount(pc)) {
            return false;
        }
        if (Optimiser.canWork()) {
            Klass type = Magic.loadReference(hub + Layout.HUB_CLASS);
            int cached = HotCalls.optimiseCopy(bytecodeAfter(pc) - siteBytes, type, isVirtual, operand,
                    Bytes.u1(pc + Fused.AT_LEFT));
            if (cached != 0 && Unit.at(pc).state == Unit.RUNNING) {
                Dispatch.fillAnswer(type, cached & (Layout.HOT_POOL_WORDS - 1));
                rewrite(pc, Form.CALL_CACHED, cached, 0);
                Unit.at(pc).mayImprove = true;
            }
        }
        return true;
    }
}
