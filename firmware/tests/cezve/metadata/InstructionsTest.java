package cezve.metadata;

import cezve.machine.Bytes;
import cezve.machine.Check;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.machine.Utf8;

/** A switch's length depends on where it is. */
public final class InstructionsTest {
    public static void aTableSwitchIsAlignedToItsMethod() {
        for (int offset = 0; offset < 4; offset++) {
            // The memory is zeroed, so the code starts with nops.
            int code = Utf8.ofLength(null, 32).start();
            int pc = code + offset;
            Magic.storeByte(pc, Op.TABLESWITCH);
            // The low halves of the default, the first and last cases, and their two targets.
            int[] words = {100, 5, 6, 200, 300};
            for (int index = 0; index < words.length; index++) {
                Bytes.setU2(code + 6 + 4 * index, words[index]);
            }
            Check.equal("the length", 24 - offset, Instructions.length(code, pc));
            Check.equal("the count of targets", 3, Instructions.targetCount(code, pc));
            Check.equal("the default", 100, Instructions.target(code, pc, 0));
            Check.equal("the last target", 300, Instructions.target(code, pc, 2));
            Check.equal("the start", pc, Instructions.startOf(code, code + 23));
        }
    }
}
