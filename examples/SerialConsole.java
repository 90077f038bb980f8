import cezve.io.Button;
import cezve.io.Cycles;
import cezve.io.Leds;
import cezve.io.Pin;
import cezve.io.Uart;

/** A command line on the board's serial port. */
public class SerialConsole {
    static final String HELP = "Commands: leds BITS, pin N [0|1], button N, cycles, memory, quit";

    public static void main(String[] arguments) {
        reply(HELP);
        for (String line; (line = readLine()) != null && !line.equals("quit"); ) {
            try {
                reply(obey(line.split(" ")));
            } catch (NumberFormatException | IndexOutOfBoundsException mistake) {
                reply(mistake.getMessage() + ". " + HELP);
            }
        }
    }

    static String obey(String[] words) {
        switch (words[0]) {
            case "leds":
                Leds.set(Integer.parseInt(words[1], 2));
                return "ok";
            case "pin":
                Pin pin = new Pin(Integer.parseInt(words[1]));
                if (words.length > 2) {
                    pin.set(Integer.parseInt(words[2]) != 0);
                }
                return pin.isHigh() ? "high" : "low";
            case "button":
                return new Button(Integer.parseInt(words[1])).isPressed() ? "pressed" : "released";
            case "cycles":
                return Cycles.now() + " at " + Cycles.perSecond() + " a second";
            case "memory":
                return Runtime.getRuntime().maxMemory() / 1024 + " KB of heap";
            default:
                return HELP;
        }
    }

    /** A terminal may end a line either way. It is null at the end of the input. */
    static String readLine() {
        StringBuilder line = new StringBuilder();
        for (int octet; (octet = Uart.read()) >= 0; ) {
            if (octet != '\r' && octet != '\n') {
                line.append((char) octet);
            } else if (!line.isEmpty()) {
                return line.toString().trim();
            }
        }
        return null;
    }

    static void reply(String text) {
        Uart.write((text + "\r\n").getBytes());
    }
}
