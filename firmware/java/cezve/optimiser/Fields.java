package cezve.optimiser;

import cezve.linking.HandleCalls;
import cezve.loading.Types;
import cezve.machine.Bytes;
import cezve.machine.Form;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.memory.Pool;
import cezve.metadata.Access;
import cezve.metadata.Field;
import cezve.metadata.Klass;

/** Translates accesses to fields and constants. Every load and store stays, unless its value can never change. */
final class Fields {
    private Fields() {}

    /** Whether a field of a known object keeps its value. Reflection may change the final fields of other classes. */
    private static boolean isFixed(int object, int offset) {
        for (Klass type = Klass.of(Magic.at(object)); type != null && type.fields != null; type = type.parent) {
            boolean keepsFinals = type.isSupport || type == Types.string || (type.parent != null
                    && type.parent.module != null && type.parent.name.is(Magic.utf8("java/lang/Record")));
            boolean mayBeHandle = type.module != null && type.name.startsWith(Magic.utf8("java/lang/invoke/"));
            for (int index = keepsFinals || mayBeHandle ? type.fields.length : 0; --index >= 0; ) {
                Field field = type.fields[index];
                if (field.place == offset && !field.isStatic()) {
                    return (field.flags & Access.FINAL) != 0 && (keepsFinals || HandleCalls.isFixedPartOfHandle(field));
                }
            }
        }
        return false;
    }

    private static void pushFixed(int opcode, int address) {
        switch (opcode) {
            case Op.GETFIELD_BYTE -> Slots.pushConstant(Magic.loadByte(address));
            case Op.GETFIELD_CHAR -> Slots.pushConstant(Magic.loadChar(address));
            case Op.GETFIELD_SHORT -> Slots.pushConstant((short) Magic.loadChar(address));
            default -> Slots.pushConstant(Magic.loadInt(address));
        }
        if (opcode == Op.GETFIELD_PAIR) {
            Slots.pushConstant(Magic.loadInt(address + 4));
        }
    }

    /** The firmware reaches raw memory with these opcodes too, so an object may be a number. */
    static void get(int opcode) {
        int offset = Bytes.u2(Walk.pc + 1);
        int operand = Slots.top - 1;
        int value = Slots.valueOf(operand);
        boolean isReference = opcode == Op.GETFIELD_REFERENCE;
        boolean isFixed = Slots.knownOf(operand) == Slots.OBJECT && isFixed(value, offset);
        if (isFixed && (!isReference || Magic.loadInt(value + offset) == 0)) {
            Notes.complete();
            Slots.top--;
            pushFixed(opcode, value + offset);
        } else if (isAbsolute(operand, offset) && opcode >= Op.GETFIELD_WORD) {
            Notes.complete();
            Slots.top--;
            load(isReference ? Form.LOAD_REFERENCE : opcode == Op.GETFIELD_PAIR ? Form.LOAD_PAIR : Form.LOAD_WORD,
                    value + offset);
        } else {
            getFrom(Slots.place(operand), opcode, offset);
            if (isFixed) {
                Slots.define(operand, Slots.OBJECT, Magic.loadInt(value + offset));
            }
        }
    }

    private static boolean isAbsolute(int operand, int offset) {
        return Slots.isConstant(operand) && Slots.valueOf(operand) != 0
                && Output.isPointer(Slots.valueOf(operand) + offset);
    }

    private static void getFrom(int object, int opcode, int offset) {
        int operand = Slots.top - 1;
        int form = Form.GET_BYTE + opcode - Op.GETFIELD_BYTE;
        int unchecked = opcode == Op.GETFIELD_BYTE ? Form.PEEK_BYTE : opcode == Op.GETFIELD_WORD ? Form.PEEK_WORD
                : opcode == Op.GETFIELD_REFERENCE ? Form.PEEK_REFERENCE : -1;
        Notes.complete();
        Slots.learn(object, Slots.NOT_NULL, 0);
        if (opcode == Op.GETFIELD_PAIR) {
            Output.producePair(form, offset, object, operand);
            Slots.define(Slots.top++);
        } else if (unchecked < 0 || !Output.joinWithSum(operand, unchecked, offset)) {
            Output.produce(form, offset, object, operand);
        }
        Slots.define(operand);
    }

    static void put(int opcode) {
        int offset = Bytes.u2(Walk.pc + 1);
        int operand = Slots.top - (opcode == Op.PUTFIELD_PAIR ? 3 : 2);
        if (opcode >= Op.PUTFIELD_WORD && isAbsolute(operand, offset)) {
            store(Slots.valueOf(operand) + offset, opcode == Op.PUTFIELD_PAIR);
        } else {
            int object = Slots.place(operand);
            boolean clears = opcode == Op.PUTFIELD_WORD && Slots.isZero(operand + 1);
            int value = clears ? 0
                    : opcode == Op.PUTFIELD_PAIR ? Slots.placePair(operand + 1) : Slots.place(operand + 1);
            boolean isNarrow = Walk.scope.method.owner.isTrusted
                    || (Slots.isConstant(operand + 1) && (Slots.valueOf(operand + 1) >>> 1) == 0);
            if (opcode == Op.PUTFIELD_BOOLEAN && !isNarrow) {
                Output.produce(Form.AND_CONSTANT, 1, value, Slots.top);
                value = Slots.top;
            }
            Notes.complete();
            Slots.learn(object, Slots.NOT_NULL, 0);
            Output.emit(clears ? Form.PUT_ZERO : opcode == Op.PUTFIELD_PAIR ? Form.PUT_PAIR
                    : opcode == Op.PUTFIELD_WORD ? Form.PUT_WORD
                    : opcode == Op.PUTFIELD_HALF ? Form.PUT_HALF : Form.PUT_BYTE, offset, object, value);
        }
        Slots.top = operand;
    }

    private static void load(int form, int address) {
        Output.produceFrom(form, address, Slots.top);
        Slots.define(Slots.top++);
        if (form == Form.LOAD_PAIR) {
            Slots.define(Slots.top++);
        }
    }

    private static void store(int address, boolean isPair) {
        int value = isPair ? Slots.placePair(Slots.top - 2) : Slots.place(Slots.top - 1);
        Notes.complete();
        Output.emitWithPointer(isPair ? Form.STORE_PAIR : Form.STORE_WORD, address, value);
        Slots.top -= isPair ? 2 : 1;
    }

    /** Pushes what is at an address, and will always be. An object may move, so it is loaded all the same. */
    static void pushConstant(int address, boolean isReference, int words) {
        Notes.complete();
        int value = Magic.loadInt(address);
        if (words == 2) {
            Pairs.pushConstant(address);
        } else if (!isReference || value == 0) {
            Slots.pushConstant(value);
        } else {
            load(Form.LOAD_REFERENCE, address);
            Slots.define(Slots.top - 1, Slots.OBJECT, value);
        }
    }

    static void getStatic(int opcode) {
        int index = Bytes.u2(Walk.pc + 1);
        Assumptions.noteUseOfClass();
        if (Pool.isConstant(index)) {
            pushConstant(Pool.address(index), opcode == Op.GETSTATIC_REFERENCE, Walk.pushesOf(opcode));
        } else {
            Notes.complete();
            load(opcode == Op.GETSTATIC_PAIR ? Form.LOAD_PAIR
                    : opcode == Op.GETSTATIC_REFERENCE ? Form.LOAD_REFERENCE : Form.LOAD_WORD, Pool.address(index));
        }
    }

    static void putStatic(int opcode) {
        int address = Pool.address(Bytes.u2(Walk.pc + 1));
        Assumptions.noteUseOfClass();
        if (opcode == Op.PUTSTATIC_NARROW) {
            int type = Magic.loadInt(address + 4) >>> Layout.NARROWING_SHIFT;
            Output.produce(Form.NARROW, type << (Layout.NARROWING_SHIFT - 16), Slots.place(Slots.top - 1), Slots.top);
            Notes.complete();
            Output.emitWithPointer(Form.STORE_WORD, address, Slots.top--);
        } else {
            store(address, opcode == Op.PUTSTATIC_PAIR);
        }
    }
}
