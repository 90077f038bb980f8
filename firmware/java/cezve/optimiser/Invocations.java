package cezve.optimiser;

import cezve.linking.HandleCalls;
import cezve.linking.HotCalls;
import cezve.linking.Receivers;
import cezve.linking.Selector;
import cezve.machine.Bytes;
import cezve.machine.Form;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.machine.Opcodes;
import cezve.memory.Hubs;
import cezve.memory.Pool;
import cezve.metadata.Descriptors;
import cezve.metadata.Method;

/** Translates calls and returns. It inlines a call if it knows its method, or can guess that from its receivers. */
final class Invocations {
    private static final int INDEX_MASK = Layout.HOT_POOL_WORDS - 1;

    private Invocations() {}

    /** The linker's stubs that allocate have no method. */
    private static int resultWords(Method method) {
        return method == null ? 1 : Descriptors.resultSlots(method.descriptor);
    }

    static void translate(int opcode) {
        int operand = Bytes.u2(Walk.pc + 1);
        switch (opcode) {
            case Op.INVOKESTATIC_QUICK, Op.INVOKEDYNAMIC_QUICK -> {
                Assumptions.noteUseOfClass();
                callKnown(Form.CALL_STATIC, operand, operand);
            }
            case Op.INVOKEVIRTUAL_DIRECT -> {
                Assumptions.noteSite();
                callKnown(Form.CALL_DIRECT, operand, operand & INDEX_MASK);
            }
            case Op.INVOKEVIRTUAL_CACHED, Op.INVOKEINTERFACE_CACHED ->
                    callSelected(Form.CALL_CACHED, operand, operand & INDEX_MASK, operand >> Layout.VTABLE_INDEX_BITS);
            case Op.INVOKEINTERFACE_QUICK -> callSelected(Form.CALL_INTERFACE, operand, operand, Bytes.u1(Walk.pc + 3));
            default -> callVirtual(opcode, operand);
        }
    }

    private static void callKnown(int form, int operand, int index) {
        int entry = Magic.loadInt(Pool.address(index));
        Method method = Methods.enteredAt(entry);
        int arguments = Bytes.u1(entry - Layout.CODE_SHAPE);
        Scope callee = form == Form.CALL_DIRECT && Slots.isConstant(Slots.top - arguments) ? null
                : HandleCalls.kindOf(method) != HandleCalls.OTHER ? KnownHandles.scopeBehind(method, arguments)
                : Inlining.scopeFor(method, arguments);
        if (callee == null) {
            Stacked.call(form, operand, 0, arguments, resultWords(method));
            return;
        }
        enter(callee);
        if (form == Form.CALL_DIRECT && Slots.knownOf(callee.firstSlot) < Slots.NOT_NULL) {
            int receiver = Slots.sourceOf(callee.firstSlot);
            Output.checkSoon(receiver);
            Slots.learn(receiver, Slots.NOT_NULL, 0);
        }
    }

    private static void callSelected(int form, int operand, int key, int arguments) {
        Selector selector = Magic.loadReference(Pool.address(key));
        int receiver = Slots.top - arguments;
        int known = Slots.hubOf(receiver);
        int hub = known != 0 || Slots.isConstant(receiver) ? known : Receivers.onlyHubAt(Walk.pc);
        int entry = hub == 0 ? 0 : Hubs.answerIn(hub, key);
        entry = hub == 0 || entry != 0 ? entry : Hubs.answerIn(hub, selector.key);
        Scope callee = entry == 0 ? null : Inlining.scopeFor(Methods.enteredAt(entry), arguments);
        if (callee == null) {
            Stacked.call(form, operand, arguments, arguments, resultWords(selector.method));
            return;
        }
        if (known == 0) {
            // The guard must be the last instruction before the call's own bytecode.
            settleArguments(callee);
            Output.guard(Form.CHECK_RECEIVER, hub, Slots.sourceOf(receiver));
            Slots.learn(Slots.sourceOf(receiver), Slots.OF_HUB, hub);
        }
        enter(callee);
    }

    private static void callVirtual(int opcode, int operand) {
        int arguments = operand >> Layout.VTABLE_INDEX_BITS;
        int hub = Slots.hubOf(Slots.top - arguments);
        int entry = hub == 0 ? 0 : HotCalls.vtableEntry(hub, operand);
        Scope callee = entry == 0 ? null : Inlining.scopeFor(Methods.enteredAt(entry), arguments);
        if (callee != null) {
            enter(callee);
        } else {
            int results = opcode == Op.INVOKEVIRTUAL_VOID ? 0 : opcode == Op.INVOKEVIRTUAL_PAIR ? 2 : 1;
            Stacked.call(Form.CALL_VIRTUAL, operand, 0, arguments, results);
        }
    }

    /** Those that the method stores to need slots of their own. */
    private static void settleArguments(Scope callee) {
        for (int slot = callee.firstSlot; slot < callee.frame; slot++) {
            if (callee.mayChange(slot)) {
                Slots.release(slot, slot);
                Slots.settle(slot, slot + 1);
            }
        }
    }

    private static void enter(Scope callee) {
        settleArguments(callee);
        Notes.complete();
        Slots.defineAll(callee.frame, callee.firstOperand);
        Slots.top = callee.firstOperand;
        Walk.scope = callee;
        Walk.next = callee.code;
    }

    static void leave(int opcode) {
        Scope scope = Walk.scope;
        int words = Opcodes.pops(opcode);
        int result = Slots.top - words;
        // javac's code has narrowed its results already, and the library is javac's.
        int narrowing = opcode != Op.IRETURN || scope.method.owner.isTrusted ? 0
                : Magic.loadInt(scope.code - Layout.CODE_CONSTANTS) >>> Layout.NARROWING_SHIFT;
        if (scope.caller == null) {
            int main = words == 0 ? 0 : words == 2 ? Slots.placePair(result) : Slots.place(result);
            Notes.complete();
            Output.emitSealed(words == 0 ? Form.RETURN : words == 2 ? Form.RETURN_PAIR
                    : narrowing != 0 ? Form.RETURN_NARROWED : Form.RETURN_WORD, 0, 0, main);
            Walk.isReachable = false;
            return;
        }
        Notes.complete();
        if (narrowing != 0) {
            Arithmetic.narrow(narrowing);
        }
        int first = scope.firstSlot;
        if (words != 2 || !Slots.writePair(first, result, first)) {
            for (int word = 0; word < words; word++) {
                Slots.assign(first + word, result + word, first);
            }
        }
        Slots.top = first + words;
        Walk.scope = scope.caller;
        Walk.next = scope.returnAddress;
        Translator.hasLeft(scope, words);
    }
}
