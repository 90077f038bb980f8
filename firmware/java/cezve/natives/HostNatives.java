package cezve.natives;

import cezve.machine.Mailbox;
import cezve.machine.Native;
import cezve.machine.Protocol;
import cezve.machine.Supplies;

/** The support library's way to the mailbox. */
@Supplies("cezve/library/Vm")
final class HostNatives {
    private HostNatives() {}

    @Native
    static int read(byte[] bytes, int offset, int length) {
        Mailbox.send(Protocol.READ);
        Mailbox.send(length);
        int count = Mailbox.receive();
        Mailbox.receiveBytes(bytes, offset, count);
        return count;
    }

    @Native
    static void write(int stream, byte[] bytes, int offset, int length) {
        Mailbox.write(stream, bytes, offset, length);
    }

    @Native
    static byte[] call(byte[] request, int length) {
        Mailbox.call(request, length);
        return Mailbox.receiveText();
    }

    @Native
    static long cycles() {
        return Mailbox.cycles();
    }
}
