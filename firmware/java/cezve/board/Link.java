package cezve.board;

import cezve.machine.Device;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.machine.Wire;

/** The frames to and from the uploader. {@code cezve_cpu::wire} has their format. */
@NoAllocation
final class Link {
    private static final int DAMAGED = -1;

    private static int number;
    /** The words of a request that have yet to be sent. */
    private static int unsent;
    /** The words of the reply that have come. */
    private static int received;

    private Link() {}

    static void reset(int firstNumber) {
        number = firstNumber;
        unsent = 0;
    }

    static void send(int word) {
        if (unsent == Wire.REQUEST_WORDS) {
            exchange();
        }
        Magic.storeInt(Work.REQUEST + 4 * unsent++, word);
        received = 0;
    }

    /** Sends a frame until it is answered, and gives the answer to {@link Input}. */
    static void exchange() {
        int words = 2 + unsent;
        Magic.storeInt(Work.OUTGOING, number);
        Magic.storeInt(Work.OUTGOING + 4, received);
        Magic.storeInt(Work.OUTGOING + 4 * words, Crc.of(Work.OUTGOING, words));
        while (Magic.loadInt(Device.UART_DATA) >= 0) {
            // What came before is about an older frame.
        }
        int answered;
        do {
            sendFrame(4 * words + 4);
            do {
                answered = receiveFrame();
            } while (answered != DAMAGED && Magic.loadInt(Work.INCOMING) != number);
        } while (answered == DAMAGED);
        number++;
        unsent = 0;
        received += answered;
        Input.next = Work.INCOMING + 4;
        Input.end = Input.next + 4 * answered;
    }

    private static void sendFrame(int length) {
        Magic.storeInt(Device.UART_DATA, Wire.START);
        for (int address = Work.OUTGOING; address < Work.OUTGOING + length; address++) {
            int octet = Magic.loadByte(address) & 0xff;
            if (octet >= Wire.START && octet <= Wire.ESCAPE) {
                Magic.storeInt(Device.UART_DATA, Wire.ESCAPE);
                octet ^= Wire.FLIP;
            }
            Magic.storeInt(Device.UART_DATA, octet);
        }
        Magic.storeInt(Device.UART_DATA, Wire.END);
    }

    private static int receiveByte() {
        int octet;
        do {
            octet = Magic.loadInt(Device.UART_DATA);
        } while (octet < 0);
        return octet;
    }

    /** It returns the count of words between the frame's number and its checksum. */
    private static int receiveFrame() {
        while (receiveByte() != Wire.START) {
            // Answering the end of a frame whose start was discarded would double all frames from then on.
        }
        int length = 0;
        for (int octet, flip = 0; (octet = receiveByte()) != Wire.END; flip = octet == Wire.ESCAPE ? Wire.FLIP : 0) {
            if (octet == Wire.START) {
                length = 0;
            } else if (octet != Wire.ESCAPE && length < Work.INCOMING_BYTES - 1) {
                Magic.storeByte(Work.INCOMING + length++, octet ^ flip);
            }
        }
        int words = (length >> 2) - 1;
        boolean isSound = (length & 3) == 0 && words > 0
                && Crc.of(Work.INCOMING, words) == Magic.loadInt(Work.INCOMING + 4 * words);
        return isSound ? words - 1 : DAMAGED;
    }
}
