package cezve.optimiser;

import cezve.machine.Metadata;

/** Memory for fused code and its records. Both are taken from it in order, and are freed only all at once. */
final class Chunk extends Metadata {
    Chunk older;
    /** Its code starts here. */
    final int start;
    int nextCode;
    int codeEnd;
    int nextRecord;
    int recordsEnd;
    /** What samples have charged to its code, with less weight for each time that a chunk has been freed since. */
    int kilocycles;
    /** Some frame will go on in its code. */
    boolean isInUse;

    Chunk(int start) {
        this.start = start;
    }

    void empty(int codeBytes, int records, int recordBytes) {
        nextCode = start;
        codeEnd = start + codeBytes;
        nextRecord = records;
        recordsEnd = records + recordBytes;
    }
}
