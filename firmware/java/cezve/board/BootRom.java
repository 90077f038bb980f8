package cezve.board;

import cezve.machine.BootStage;
import cezve.machine.Device;
import cezve.machine.Largest;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Wire;

/**
 * What a board runs first: it brings the zygote into memory from the flash or the uploader, and restarts the CPU.
 * The linker puts it in the bitstream, with the classes that it uses.
 */
@NoAllocation
final class BootRom {
    /** No board has less. */
    private static final int TESTED_BYTES = 8 << 20;
    private static final int SCRAMBLER = 0x9e3779b9;

    private BootRom() {}

    /** It has no link and no locals, and never returns. */
    static void reset() {
        load(Magic.loadInt(Layout.BOOT_RECORD));
        scrubStackCache();
        Magic.storeInt(Device.EDGES, -1);
        writeBack();
        Magic.storeInt(Device.STAGE, BootStage.RUNNING);
        Magic.storeInt(Device.RESTART, 1);
    }

    /** The handler of every other trap. */
    static void fault() {
        Console.halt(BootStage.STUCK);
    }

    private static void load(int record) {
        testMemory(SCRAMBLER);
        testMemory(~SCRAMBLER);
        Input.setUp();
        if (Input.isTethered) {
            greet(record);
        } else {
            findImage(Magic.loadInt(record + Wire.RECORD_HARDWARE));
        }
        for (int address; (address = Input.word()) != Wire.LAST; ) {
            Input.word();
            Inflater.inflate(Device.MEMORY_ALIAS + address);
        }
    }

    private static void greet(int record) {
        Magic.storeInt(Device.STAGE, BootStage.UPLOADING);
        Link.reset(Wire.HELLO);
        int description = record + Wire.RECORD_DESCRIPTION;
        for (int end = description + 4 + Magic.loadInt(description); record < end; record += 4) {
            Link.send(Magic.loadInt(record));
        }
    }

    private static void findImage(int hardware) {
        Magic.storeInt(Device.STAGE, BootStage.READING_FLASH);
        if (!Flash.open()) {
            Console.halt(BootStage.WAITING,
                    Magic.utf8("the flash has no image. Write flash.bin to it, or run cezve upload"));
        }
        if (Flash.header(Wire.HEADER_HARDWARE) != hardware) {
            Console.halt(BootStage.FOREIGN_IMAGE,
                    Magic.utf8("the image in the flash is for another bitstream. Write both from one cezve synth"));
        }
        Flash.seek(Flash.header(Wire.HEADER_IMAGE));
    }

    /** A word for each address line. */
    private static void testMemory(int pattern) {
        for (int offset = 2; offset < TESTED_BYTES; offset <<= 1) {
            Magic.storeInt(Device.MEMORY_ALIAS + (offset & -4), pattern ^ offset * (SCRAMBLER + offset));
        }
        writeBack();
        for (int offset = 2; offset < TESTED_BYTES; offset <<= 1) {
            if (Magic.loadInt(Device.MEMORY_ALIAS + (offset & -4)) != (pattern ^ offset * (SCRAMBLER + offset))) {
                Console.halt(BootStage.BAD_MEMORY,
                        Magic.utf8("the SDRAM fails its test. Check that the bitstream is for this board"));
            }
        }
    }

    /** Has the data cache give up every line that was written. Of two lines for each set, one must miss. */
    private static void writeBack() {
        for (int offset = Largest.CACHE_BYTES; offset < 3 * Largest.CACHE_BYTES; offset += Layout.LINE_BYTES) {
            Magic.loadInt(offset);
        }
    }

    /** Reset leaves the tags of the program before, which the collector would take for references. */
    private static void scrubStackCache() {
        // Its caller has nothing on the stack, so this frame's link and its one local are the lowest slots.
        for (int index = Layout.LINK_SLOTS + 1; index < Largest.STACK_SLOTS; index++) {
            Magic.storeSlot(Magic.lowestCached() + index, 0, 0);
        }
    }
}
