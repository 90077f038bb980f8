package cezve.board;

import cezve.machine.BootStage;
import cezve.machine.Device;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Wire;

/** The pages of the flash. {@code cezve_cpu::wire} has their format. */
@NoAllocation
final class Flash {
    private static final int READ = 0x03 << 24;
    private static final int WAKE = 0xab << 24;
    private static final int PAYLOAD_WORDS = Wire.PAGE_WORDS - 1;
    /** A chip takes up to 30 µs to wake, and an exchange lasts 64 cycles. */
    private static final int WAKING_EXCHANGES = 100;

    private static int identity;
    private static int nextPage;

    private Flash() {}

    /** Reads the first page, and says whether that starts as an image does. */
    static boolean open() {
        // An ECP5 gives the flash's clock to the design only after some pulses.
        Magic.loadInt(Device.FLASH_DATA);
        Magic.storeInt(Device.FLASH_SELECT, 1);
        Magic.storeInt(Device.FLASH_DATA, WAKE);
        Magic.storeInt(Device.FLASH_SELECT, 0);
        for (int exchange = 0; exchange < WAKING_EXCHANGES; exchange++) {
            Magic.loadInt(Device.FLASH_DATA);
        }
        boolean isSound = read(0, 0);
        boolean isImage = header(Wire.HEADER_MAGIC) == Wire.FLASH_MAGIC;
        require(isSound || !isImage);
        identity = header(Wire.HEADER_IDENTITY);
        return isImage;
    }

    /** Only until the next page is read. */
    static int header(int word) {
        return Magic.loadInt(Work.INCOMING + 4 * word);
    }

    /** It returns whether the page has its checksum. */
    private static boolean read(int page, int checksum) {
        int address = Magic.loadInt(Device.FLASH_START) + 4 * Wire.PAGE_WORDS * page;
        Magic.storeInt(Device.FLASH_SELECT, 1);
        Magic.storeInt(Device.FLASH_DATA, READ | address);
        Magic.loadInt(Device.FLASH_DATA);
        for (int to = Work.INCOMING; to < Work.INCOMING + 4 * PAYLOAD_WORDS; to += 4) {
            int word = Magic.loadInt(Device.FLASH_DATA);
            Magic.storeInt(to, word);
            checksum = Crc.add(checksum, word);
        }
        boolean isSound = Magic.loadInt(Device.FLASH_DATA) == checksum;
        Magic.storeInt(Device.FLASH_SELECT, 0);
        return isSound;
    }

    private static void require(boolean isSound) {
        if (!isSound) {
            Console.halt(BootStage.DAMAGED_IMAGE,
                    Magic.utf8("the image in the flash is damaged. Write flash.bin to it again"));
        }
    }

    static void readNextPage() {
        require(read(nextPage, nextPage ^ identity));
        nextPage++;
        Input.next = Work.INCOMING;
        Input.end = Work.INCOMING + 4 * PAYLOAD_WORDS;
    }

    /** Has {@link Input} go on from a place after the first page. */
    static void seek(int place) {
        Input.discard();
        nextPage = place / PAYLOAD_WORDS;
        readNextPage();
        Input.next += 4 * (place % PAYLOAD_WORDS);
    }
}
