package cezve.memory;

import cezve.machine.Metadata;
import cezve.machine.NoAllocation;

/** Says where one of the {@link Blocks} is now. The record itself never moves. */
public final class Block extends Metadata {
    /** A larger stack is not folded, so that the reserves can always unfold one. */
    private static final int LARGEST_FOLDED_BYTES = 40 << 10;

    private static Block unused;

    public int address;
    /** It is 0 once the memory has been given back. */
    int bytes;
    /** The stack that it holds, or null. */
    CallStack stack;
    /** Where it is about to move. */
    int destination;
    Block higher;
    Block lower;

    private Block() {}

    /** About what folding it would save. */
    @NoAllocation
    int slack() {
        return stack != null && !stack.isFolded && bytes <= LARGEST_FOLDED_BYTES ? bytes : 0;
    }

    static Block take() {
        Block block = unused != null ? unused : new Block();
        unused = block.lower;
        return block;
    }

    void recycle() {
        lower = unused;
        unused = this;
    }
}
