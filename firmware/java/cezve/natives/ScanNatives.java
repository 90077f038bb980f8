package cezve.natives;

import cezve.machine.Bytes;
import cezve.machine.Frequent;
import cezve.machine.Inlined;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Replace;

/** The library's searches through bytes, a word at a time. */
final class ScanNatives {
    private static final int SIGN_BITS = 0x8080_8080;

    private ScanNatives() {}

    @Replace("java/lang/StringLatin1.equals")
    @Frequent
    @NoAllocation
    static boolean areEqual(byte[] first, byte[] second) {
        return first.length == second.length && Bytes.mismatch(Magic.addressOf(first) + Layout.ARRAY_ELEMENTS,
                Magic.addressOf(second) + Layout.ARRAY_ELEMENTS, first.length) < 0;
    }

    /** A negative result is the complement of the elements that are left to the caller, which here are none. */
    @Replace("jdk/internal/util/ArraysSupport.vectorizedMismatch")
    @NoAllocation
    static int mismatch(Object first, long firstOffset, Object second, long secondOffset, int length, int shift) {
        return Bytes.mismatch(UnsafeMemory.locate(first, firstOffset), UnsafeMemory.locate(second, secondOffset),
                length << shift) >> shift;
    }

    @Replace("java/lang/StringCoding.countPositives")
    static int countPositives(byte[] bytes, int from, int length) {
        if ((from | length) < 0 || length > bytes.length - from) {
            throw new ArrayIndexOutOfBoundsException();
        }
        return countWithin(bytes, from, length);
    }

    @NoAllocation
    @Inlined
    private static int countWithin(byte[] bytes, int from, int length) {
        int start = Magic.addressOf(bytes) + Layout.ARRAY_ELEMENTS + from;
        int end = start + length;
        int at = start;
        while (at < end && (at & 3) != 0 && Magic.loadByte(at) >= 0) {
            at++;
        }
        if ((at & 3) == 0) {
            for (int last = end - 8; at <= last && ((Magic.loadInt(at) | Magic.loadInt(at + 4)) & SIGN_BITS) == 0; ) {
                at += 8;
            }
        }
        while (at < end && Magic.loadByte(at) >= 0) {
            at++;
        }
        return at - start;
    }
}
