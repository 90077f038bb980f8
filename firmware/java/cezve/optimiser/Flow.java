package cezve.optimiser;

import cezve.machine.Bytes;
import cezve.machine.Form;
import cezve.machine.Fused;

/**
 * Decides where the translation goes on. It follows a path for as long as no other joins it, and otherwise takes the
 * first label that waits. So most paths to a label are known when it is translated. A later one that knows less than
 * the label relies on gets a copy of the code.
 */
final class Flow {
    /** The newest scope's come first, in the order of their bytecodes. Those of the firmware's errors come last. */
    private static Label waiting;
    private static Label deferred;
    /** A join has been passed because a constant decides the next branch. */
    private static boolean followsConstant;

    private Flow() {}

    static void begin() {
        waiting = deferred = null;
        followsConstant = false;
    }

    private static boolean comesBefore(Label first, Label second) {
        return first.scope == second.scope ? first.pc < second.pc : first.scope.number > second.scope.number;
    }

    private static Label await(Label label) {
        Label before = null;
        Label after = waiting;
        for (; after != null && comesBefore(after, label); after = after.nextWaiting) {
            before = after;
        }
        label.nextWaiting = after;
        if (before == null) {
            waiting = label;
        } else {
            before.nextWaiting = label;
        }
        return label;
    }

    /** The label for a path with the present state, given the one that earlier paths to the same place have got. */
    private static Label meet(Label known) {
        if (known.address == 0) {
            known.isImplied(true);
        } else if (!known.isImplied(false)) {
            known = await(new Label(known));
            known.isImplied(true);
        }
        return known;
    }

    /** The label for a branch to a bytecode of the present scope. If that is a join, no operand may be absent. */
    static Label toBytecode(int pc) {
        Scope scope = Walk.scope;
        Label label = scope.labelAt(pc);
        if (label != null && scope.isJoin(pc) && label.isSettled()) {
            label = meet(label);
        } else {
            label = await(new Label(pc));
            if (scope.startsLoop(pc)) {
                label.prepareLoop();
            }
        }
        scope.setLabel(pc, label);
        return label;
    }

    /** A label for an exit of the firmware's, which comes after all its other code. */
    static Label toError(int pc) {
        Label label = new Label(pc);
        label.nextWaiting = deferred;
        return deferred = label;
    }

    /** Emits a branch. Every loop has one that goes back, and lets the timer in. */
    static void branch(int form, int left, int main, Label label) {
        branchWithoutPoll(form, left, label.address != 0 ? main | pollBit() : main, label);
    }

    static void branchWithoutPoll(int form, int left, int main, Label label) {
        Output.emitSealed(form, 0, left, main);
        int branch = Output.next - Fused.INSTRUCTION_BYTES;
        Bytes.setU2(branch + Fused.AT_IMMEDIATE, label.distanceFrom(branch));
    }

    /** What lets the timer stop an instruction of the present scope. */
    static int pollBit() {
        return Walk.scope.isProgram() && !Output.isFirmware ? Fused.POLLS : 0;
    }

    static void poll() {
        Output.emit(Form.NOTHING, 0, 0, pollBit());
    }

    /** Ends the present path at a label. */
    private static void goTo(Label label) {
        if (label == waiting) {
            Output.seal();
        } else {
            branch(Form.JUMP, 0, 0, label);
        }
        Walk.isReachable = false;
    }

    /** The walk has come to a bytecode from the one before it on its path. */
    static void arrive() {
        if (!Walk.scope.isJoin(Walk.pc)) {
            return;
        }
        if (Lookahead.constantDecidesBranch()) {
            followsConstant = true;
            return;
        }
        Slots.settle(Walk.scope.firstOperand, Slots.top);
        goTo(toBytecode(Walk.pc));
    }

    /** The walk has come out of an inlined method, whose result is the top of so many operands. */
    static void arriveFrom(Scope callee, int resultWords) {
        boolean isLast = callee.returned == null && (waiting == null || waiting.scope.number < callee.number);
        if (isLast || Walk.scope.isJoin(Walk.pc)) {
            arrive();
        } else if (resultWords == 1 && Lookahead.constantDecidesBranch()) {
            followsConstant = true;
        } else {
            Slots.settle(Slots.top - resultWords, Slots.top);
            callee.returned = callee.returned != null ? meet(callee.returned) : await(new Label(Walk.pc));
            callee.returned.followsCall = true;
            goTo(callee.returned);
        }
    }

    /**
     * Goes on at a bytecode that a constant has chosen. If other paths may choose it too, they get a label, and so does
     * this one unless it is nearly the only one.
     */
    static void choose(int pc) {
        Walk.next = pc;
        if (followsConstant && !Walk.scope.isJoin(pc)) {
            Label second = waiting == null ? null : waiting.nextWaiting;
            Walk.passesJoin = second == null || second.scope.number <= Walk.scope.number;
            Walk.scope.markJoin(pc);
        }
        followsConstant = false;
    }

    /** A {@code goto} back to a short test gets a copy of that, so that a round of the loop has one branch. */
    static void jump() {
        Notes.complete();
        int target = Walk.targetAt(Walk.pc);
        Walk.next = target;
        Walk.passesJoin = target <= Walk.pc && isTranslated(target) && Lookahead.endOfTest(target) != 0;
    }

    static boolean isTranslated(int pc) {
        Label label = Walk.scope.labelAt(pc);
        return label != null && label.address != 0 && Walk.scope.isJoin(pc);
    }

    /** Goes on at the first label that waits, and returns whether there is one. */
    static boolean takeLabel() {
        Label label = waiting != null ? waiting : deferred;
        if (label == null) {
            return false;
        }
        label.bind();
        followsConstant = false;
        Notes.advance();
        if (label == deferred) {
            deferred = label.nextWaiting;
            Output.exit(Exits.THROWS);
            return true;
        }
        waiting = label.nextWaiting;
        if (label.scope.startsLoop(label.pc) && !label.followsCall) {
            enterLoop(label);
        }
        return true;
    }

    private static void enterLoop(Label label) {
        int body = Lookahead.endOfTest(label.pc);
        if (body != 0) {
            label.scope.markJoin(body);
        }
        if (label.scope.caller == null && !Output.isFirmware) {
            Translator.unit.addLoop(label.pc, label.top, label.address);
        }
    }
}
