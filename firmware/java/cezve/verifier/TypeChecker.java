package cezve.verifier;

import cezve.classes.ConstantPool;
import cezve.classes.Instructions;
import cezve.classes.Utf8;
import cezve.machine.Magic;
import cezve.memory.Bytes;

/** Verification by type checking: one pass, with a stack map wherever paths meet (JVMS 4.10.1). */
final class TypeChecker {
    private TypeChecker() {}

    static void run() {
        Subroutines.count = 0;
        Frame.begin(Code.maxLocals);
        readAttributes();
        int[] marks = Code.marks;
        int[] rules = Rules.table;
        int code = Code.start;
        boolean hasHandlers = Code.hasHandlers();
        int length = 1;
        int offset = 0;
        do {
            int pc = code + offset;
            Code.pc = pc;
            if (marks[offset] != Code.STARTS || length == 0) {
                arrive(offset, length != 0);
            }
            if (hasHandlers && Frame.haveLocalsChanged) {
                Code.flowToHandlers();
            }
            int opcode = Magic.loadByte(pc) & 0xff;
            int rule = rules[opcode];
            if ((rule & Rules.CHECKED) != 0) {
                Operands.check(pc, opcode);
            }
            length = Effects.apply(pc, opcode, rule);
            offset += length != 0 ? length : Instructions.length(code, pc);
        } while (offset < marks.length);
        if (length != 0) {
            throw Verifier.error("Control flow falls through the end of the code");
        }
    }

    private static void readAttributes() {
        ConstantPool constants = Verifier.type.constants;
        int stackMap = 0;
        for (int left = Bytes.u2(Code.attributes), at = Code.attributes + 2; left > 0; left--) {
            Utf8 name = constants.utf8At(at);
            int end = Attributes.after(at);
            if (name.is(Magic.utf8("StackMapTable"))) {
                stackMap = end > at + 6 ? at : 0;
            } else if (name.is(Magic.utf8("LocalVariableTable"))) {
                for (int row = at + 8; row < end; row += MemberAttributes.VARIABLE_BYTES) {
                    if (!Code.isRange(Bytes.u2(row), Bytes.u2(row) + Bytes.u2(row + 2))) {
                        throw Verifier.formatError("Illegal entry in LocalVariableTable attribute");
                    }
                }
            }
            at = end;
        }
        if (stackMap != 0) {
            StackMaps.read(stackMap + 6, Attributes.after(stackMap));
        }
    }

    private static void arrive(int offset, boolean byFallingThrough) {
        int saved = Code.marks[offset] & Code.FRAME_MASK;
        if (saved != 0) {
            if (byFallingThrough) {
                match(offset);
            }
            Frame.restore(saved);
        } else if (!byFallingThrough) {
            throw Verifier.error("Expecting a stack map frame");
        }
        Frame.haveLocalsChanged = true;
    }

    /** Requires that the frame fits the stack map at an offset. */
    static void match(int offset) {
        int saved = offset >= 0 && offset < Code.length ? Code.marks[offset] & Code.FRAME_MASK : 0;
        if (saved == 0) {
            throw Verifier.error("Expecting a stack map frame at " + offset);
        }
        int depth = Frame.top - Frame.stack;
        if (depth != Magic.loadInt(saved + Frame.OPERANDS_SIZE)
                || Frame.unfinished > Magic.loadInt(saved + Frame.UNFINISHED)) {
            throw Verifier.error("Inconsistent stack map frame at " + offset);
        }
        match(Frame.locals, Magic.loadInt(saved + Frame.LOCALS), Magic.loadInt(saved + Frame.LOCALS_SIZE));
        if (depth != 0) {
            match(Frame.stack, Magic.loadInt(saved + Frame.OPERANDS), depth);
        }
    }

    private static void match(int found, int wanted, int size) {
        int distance = wanted - found;
        for (int end = found + size; found < end; found += 4) {
            if (Magic.loadInt(found) != Magic.loadInt(found + distance)) {
                Frame.require(Magic.loadInt(found) & ~Type.FROM_LOCAL_0, Magic.loadInt(found + distance));
            }
        }
    }
}
