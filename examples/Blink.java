import cezve.io.Button;
import cezve.io.Leds;
import java.util.concurrent.TimeUnit;

/** Blinks the first LED: so many times if an argument says, or else for ever. Button 0 switches between two speeds. */
public class Blink {
    public static void main(String[] arguments) throws InterruptedException {
        long blinks = arguments.length > 0 ? Long.parseLong(arguments[0]) : Long.MAX_VALUE;
        Button button = new Button(0);
        boolean isFast = false;
        for (long changes = 0; changes / 2 < blinks; changes++) {
            Leds.toggle(0);
            if (button.awaitPress(isFast ? 100 : 500, TimeUnit.MILLISECONDS)) {
                isFast = !isFast;
            }
        }
    }
}
