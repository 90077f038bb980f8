package cezve.optimiser;

import cezve.machine.Bytes;
import cezve.machine.Form;
import cezve.machine.Fused;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.machine.OpKind;
import cezve.machine.Opcodes;
import cezve.metadata.Access;
import cezve.metadata.Frames;
import cezve.metadata.Method;

/**
 * Translates a method into fused code, in one pass over the bytecodes that have run, and over those of the methods
 * that it inlines. What it has no translation for becomes an exit.
 */
final class Translator {
    /** A bytecode may use so many slots above the operand stack. */
    private static final int SPARE_SLOTS = 6;
    /** Only the lowest operands are left absent, which keeps records short. */
    private static final int MOST_ABSENT = 16;
    private static final int MOST_BYTES = 12_000;
    /** Paths are copied, so this ends a translation that a method's size alone would not. */
    private static final int MOST_BYTECODES = 16_000;
    /** Under stress, one in so many bytecodes becomes an exit. */
    private static final int STRESS_PERIOD = 128;

    /** What the code belongs to. It is null for the firmware's. */
    static Unit unit;
    /** The inlined method that the present bytecode has returned from, and the words of its result. */
    private static Scope left;
    private static int leftWords;

    private Translator() {}

    static boolean canTake(Method method) {
        return method.codeLength <= MOST_BYTES
                && Frames.localCount(method.code) + Layout.LINK_SLOTS + 2 * SPARE_SLOTS <= Fused.FRAME_SLOTS;
    }

    static boolean hasRoom() {
        return Output.hasRoom() && Notes.hasRoom() && Workspace.hasRoom();
    }

    static boolean hasReceiver(Scope scope) {
        return !scope.method.has(Access.STATIC);
    }

    /**
     * Translates into a chunk, and returns whether the code fits there. If the method is entered, that is at the start.
     *
     * @param loop the address of a bytecode at which a running frame is to come in, or 0
     * @param loopTop the slot after that frame's operand stack
     */
    static boolean translate(Method method, Chunk chunk, int level, boolean isEntered, int loop, int loopTop) {
        Workspace.clear();
        Output.begin(chunk.nextCode, chunk.codeEnd);
        Notes.begin(unit, chunk.nextRecord, chunk.recordsEnd);
        Slots.begin();
        Flow.begin();
        Inlining.begin(method, level);
        Scope root = new Scope(null, method, 0, 0);
        if (root.needsBytecode) {
            return false;
        }
        Walk.scope = root;
        Walk.translated = 0;
        Walk.isReachable = isEntered;
        if (loop != 0) {
            root.markLoop(loop);
            startAt(loop, loopTop);
            Flow.toBytecode(loop);
        }
        if (isEntered) {
            startAt(root.code, root.firstOperand);
            Flow.arrive();
        }
        while (hasRoom() && Walk.translated < MOST_BYTECODES) {
            if (Walk.isReachable) {
                step();
            } else if (!Flow.takeLabel()) {
                return true;
            }
        }
        return false;
    }

    /** Its references to the workspace are roots, so they must not outlive memory that the heap may take. */
    static void forgetWorkspace() {
        Walk.scope = left = null;
        Flow.begin();
    }

    private static void startAt(int pc, int top) {
        Walk.pc = pc;
        Slots.top = top;
        Slots.defineAll(0, top);
        if (hasReceiver(Walk.scope)) {
            Slots.learn(0, Slots.NOT_NULL, 0);
        }
    }

    static void hasLeft(Scope callee, int resultWords) {
        left = callee;
        leftWords = resultWords;
    }

    private static void step() {
        int pc = Walk.pc;
        Walk.next = pc + Walk.lengthAt(Walk.scope.code, pc);
        Walk.passesJoin = false;
        Walk.translated++;
        left = null;
        Slots.settle(Walk.scope.firstOperand + MOST_ABSENT, Slots.top);
        if (Slots.top > Fused.FRAME_SLOTS - SPARE_SLOTS) {
            Output.exit(Exits.UNTRANSLATED);
        } else if (Sampler.isStressed && Sampler.random(STRESS_PERIOD) == 0) {
            Output.exit(Exits.UNRESOLVED);
        } else {
            translate(Bytes.u1(pc));
        }
        if (Walk.isReachable) {
            Walk.pc = Walk.next;
            Notes.advance();
            if (left != null) {
                Flow.arriveFrom(left, leftWords);
            } else if (Walk.scope.isJoin(Walk.pc) && !Walk.passesJoin) {
                Flow.arrive();
            }
        }
    }

    private static void translate(int opcode) {
        switch (Walk.kindOf(opcode)) {
            case OpKind.CONSTANT -> pushConstant(Walk.operandAt(Walk.pc, opcode), 0, Walk.pushesOf(opcode));
            case OpKind.LOAD_LOCAL -> Locals.load(opcode);
            case OpKind.STORE_LOCAL -> Locals.store(opcode);
            case OpKind.INCREMENT -> Locals.increment(opcode);
            case OpKind.LOAD_NUMBER, OpKind.LOAD_REFERENCE ->
                    Fields.pushConstant(Walk.scope.method.owner.constants.cell(Opcodes.operandAt(Walk.pc)),
                            Walk.kindOf(opcode) == OpKind.LOAD_REFERENCE, Walk.pushesOf(opcode));
            case OpKind.BRANCH -> Branches.translate(opcode);
            case OpKind.SWITCH -> Cases.translate(opcode);
            case OpKind.RETURN -> Invocations.leave(opcode);
            case OpKind.THROW -> Output.exit(Exits.THROWS);
            case OpKind.UNRESOLVED -> Output.exit(Exits.UNRESOLVED);
            default -> {
                if (Output.isFirmware && needsRecord(opcode)) {
                    Output.exit(Exits.UNTRANSLATED);
                } else if (Walk.kindOf(opcode) == OpKind.CALL) {
                    Invocations.translate(opcode);
                } else {
                    translateOther(opcode);
                }
            }
        }
    }

    /** Whether its code may need the firmware's help, which only an instruction with a record can get. */
    private static boolean needsRecord(int opcode) {
        return opcode == Op.NEWARRAY || (opcode >= Op.INVOKEVIRTUAL_QUICK && opcode <= Op.INSTANCEOF_QUICK)
                || opcode == Op.INVOKEVIRTUAL_VOID || opcode == Op.INVOKEVIRTUAL_PAIR;
    }

    private static void pushConstant(int low, int high, int words) {
        Notes.complete();
        Slots.pushConstant(low);
        if (words == 2) {
            Slots.pushConstant(high);
        }
    }

    private static void drop(int words) {
        Notes.complete();
        Slots.top -= words;
    }

    private static void translateOther(int opcode) {
        switch (opcode) {
            case Op.NOP -> drop(0);
            case Op.POP, Op.L2I -> drop(1);
            case Op.POP2 -> drop(2);
            case Op.FCONST_1 -> pushConstant(0x3f80_0000, 0, 1);
            case Op.FCONST_2 -> pushConstant(0x4000_0000, 0, 1);
            case Op.DCONST_1 -> pushConstant(0, 0x3ff0_0000, 2);
            case Op.DUP, Op.DUP_X1, Op.DUP_X2 -> Locals.duplicate(1, opcode - Op.DUP);
            case Op.DUP2, Op.DUP2_X1, Op.DUP2_X2 -> Locals.duplicate(2, opcode - Op.DUP2);
            case Op.SWAP -> {
                Locals.duplicate(1, 1);
                Slots.top--;
            }
            case Op.IALOAD, Op.LALOAD, Op.FALOAD, Op.DALOAD, Op.AALOAD, Op.BALOAD, Op.CALOAD, Op.SALOAD ->
                    Elements.read(opcode);
            case Op.IASTORE, Op.LASTORE, Op.FASTORE, Op.DASTORE, Op.AASTORE, Op.BASTORE, Op.CASTORE, Op.SASTORE ->
                    Elements.write(opcode);
            case Op.ARRAYLENGTH -> Elements.length();
            case Op.IADD, Op.ISUB, Op.IMUL, Op.IDIV, Op.IREM, Op.ISHL, Op.ISHR, Op.IUSHR, Op.IAND, Op.IOR, Op.IXOR ->
                    Arithmetic.translate(opcode);
            case Op.INEG -> Arithmetic.negate();
            case Op.FNEG, Op.DNEG -> {
                Notes.complete();
                Arithmetic.withConstant(Op.IXOR, Slots.top - 1, Slots.top - 1, Integer.MIN_VALUE);
            }
            case Op.I2B, Op.I2C, Op.I2S -> {
                Notes.complete();
                Arithmetic.narrow(Layout.NARROW_BYTE + opcode - Op.I2B);
            }
            case Op.LADD, Op.LSUB, Op.LCMP -> Pairs.add(opcode);
            case Op.LAND, Op.LOR, Op.LXOR -> Pairs.bitwise(opcode);
            case Op.LSHL, Op.LSHR, Op.LUSHR -> Pairs.shift(opcode);
            case Op.LNEG -> Pairs.negate();
            case Op.I2L -> Pairs.widen();
            case Op.GOTO, Op.GOTO_HOT -> Flow.jump();
            case Op.GOTO_W -> {
                Notes.complete();
                Walk.next = Walk.pc + Bytes.s4(Walk.pc + 1);
            }
            case Op.GETFIELD_BYTE, Op.GETFIELD_CHAR, Op.GETFIELD_SHORT, Op.GETFIELD_WORD, Op.GETFIELD_REFERENCE,
                    Op.GETFIELD_PAIR -> Fields.get(opcode);
            case Op.PUTFIELD_BOOLEAN, Op.PUTFIELD_BYTE, Op.PUTFIELD_HALF, Op.PUTFIELD_WORD, Op.PUTFIELD_PAIR ->
                    Fields.put(opcode);
            case Op.GETSTATIC_WORD, Op.GETSTATIC_REFERENCE, Op.GETSTATIC_PAIR -> Fields.getStatic(opcode);
            case Op.PUTSTATIC_NARROW, Op.PUTSTATIC_WORD, Op.PUTSTATIC_PAIR -> Fields.putStatic(opcode);
            case Op.NEW_QUICK -> {
                if (Lookahead.makesError(Walk.pc)) {
                    Output.exit(Exits.THROWS);
                } else {
                    TypeTests.allocate();
                }
            }
            case Op.CHECKCAST_QUICK -> TypeTests.cast();
            case Op.INSTANCEOF_QUICK -> TypeTests.instanceOf();
            case Op.NEWARRAY, Op.ANEWARRAY_QUICK -> Stacked.newArray(opcode);
            case Op.MONITORENTER, Op.MONITOREXIT -> Stacked.monitor(opcode);
            case Op.EXTENDED -> Stacked.extended();
            case Op.RETYPE, Op.CLEAR_LINE, Op.LOAD_INDEX -> translateRaw(opcode);
            default -> {
                if (!Pairs.onFpu(opcode)) {
                    Output.exit(Exits.UNTRANSLATED);
                }
            }
        }
    }

    /** For the firmware's own opcodes. An addition clears a tag, and can join the next one or a load. */
    private static void translateRaw(int opcode) {
        int operand = Slots.top - 1;
        int source = Slots.place(operand);
        int maker = Output.makerOf(source);
        Notes.complete();
        if (opcode == Op.CLEAR_LINE) {
            Output.emit(Form.CLEAR_LINE, 0, source, 0);
            Slots.top--;
            return;
        }
        int form = opcode == Op.LOAD_INDEX ? Form.PEEK_INDEX
                : (Magic.loadByte(Walk.pc + 1) & 1) != 0 ? Form.AS_REFERENCE : Form.ADD_CONSTANT;
        if (form != Form.AS_REFERENCE || (maker != Form.GET_REFERENCE && maker != Form.PEEK_REFERENCE
                && maker != Form.READ_REFERENCE && maker != Form.LOAD_REFERENCE && maker != Form.AS_REFERENCE)) {
            Output.produce(form, 0, source, operand);
            Slots.define(operand);
        }
    }
}
