package cezve.optimiser;

import cezve.machine.Fused;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.memory.CallStack;
import cezve.memory.Metaspace;
import cezve.metadata.Frames;
import cezve.metadata.FusedCode;

/** The bounded space of a program's fused code. When it is full, the chunk that has lately run least is used again. */
final class CodeSpace {
    /** A chunk has its code, then the notes, and then the records. */
    private static final int CODE_BYTES = Fused.NOTE_DISTANCE;
    private static final int RECORD_BYTES = 4 * CODE_BYTES;
    private static final int CHUNK_BYTES = 2 * CODE_BYTES + RECORD_BYTES;
    /** The space takes at most this part of memory, and under stress so many chunks. */
    private static final int MEMORY_SHARE = 16;
    private static final int STRESSED_CHUNKS = 3;

    /** How often a chunk has been used again. An observer then forgets what it has read of fused code. */
    static int reuses;
    private static Chunk newest;
    private static Chunk current;
    private static int chunksLeft;

    private CodeSpace() {}

    static void open(int memoryBytes, boolean isStressed) {
        chunksLeft = isStressed ? STRESSED_CHUNKS : memoryBytes / MEMORY_SHARE / CHUNK_BYTES;
    }

    /** The chunk that is being filled, or null if there is no room for one. */
    static Chunk current() {
        return current != null ? current : takeEmpty();
    }

    static Chunk takeEmpty() {
        Chunk chunk;
        if (chunksLeft > 0 && Metaspace.isSpare(CHUNK_BYTES)) {
            chunksLeft--;
            chunk = new Chunk(Metaspace.takeLines(CHUNK_BYTES));
            chunk.older = newest;
            newest = chunk;
        } else if ((chunk = coldest()) != null) {
            Optimiser.free(chunk);
            reuses++;
        } else {
            return null;
        }
        chunk.empty(CODE_BYTES, chunk.start + 2 * CODE_BYTES, RECORD_BYTES);
        return current = chunk;
    }

    private static Chunk coldest() {
        for (Chunk chunk = newest; chunk != null; chunk = chunk.older) {
            chunk.isInUse = false;
        }
        for (CallStack stack = CallStack.newest; stack != null; stack = stack.older) {
            markUsesIn(stack, Frames.pointer(stack == CallStack.running ? Magic.frame() : stack.frame));
        }
        Chunk coldest = null;
        for (Chunk chunk = newest; chunk != null; chunk = chunk.older) {
            chunk.kilocycles >>= 1;
            if (!chunk.isInUse && chunk != current && (coldest == null || chunk.kilocycles <= coldest.kilocycles)) {
                coldest = chunk;
            }
        }
        return coldest;
    }

    /** A stack that doesn't run has stopped in the scheduler, so its newest frame is the firmware's. */
    private static void markUsesIn(CallStack stack, int frame) {
        for (; frame != stack.bottom; frame = Frames.pointer((int) stack.slot(frame + Layout.LINK_FRAME))) {
            int returnAddress = (int) stack.slot(frame + Layout.LINK_RETURN);
            if (FusedCode.hasRecords(returnAddress)) {
                Unit.at(returnAddress).chunk.isInUse = true;
            }
        }
    }
}
