import cezve.io.Button;
import cezve.io.Cycles;
import cezve.io.Leds;
import cezve.io.Pin;
import cezve.io.Ticker;
import java.util.concurrent.TimeUnit;

/**
 * A thermostat that runs every millisecond, for as many as an argument says. Pin 0 is low while the oven is too
 * cold, and pin 1 switches its heater. Button 0 is an emergency stop, which another thread waits for.
 */
public class Controller {
    /** The sensor must agree with itself this often, so that noise doesn't wear the relay. */
    static final int STEADY_TICKS = 5;

    static final Pin SENSOR = new Pin(0);
    static final Pin HEATER = new Pin(1);
    static boolean isStopped;

    static synchronized void heat(boolean isWanted) {
        HEATER.set(isWanted && !isStopped);
        Leds.set(0, isWanted && !isStopped);
    }

    static void watchStopButton() {
        try {
            new Button(0).awaitPress();
            synchronized (Controller.class) {
                isStopped = true;
                heat(false);
            }
            Leds.set(1, true);
        } catch (InterruptedException finished) {
            // The controller has ended, with the heater off.
        }
    }

    public static void main(String[] arguments) throws InterruptedException {
        long ticks = arguments.length > 0 ? Long.parseLong(arguments[0]) : Long.MAX_VALUE;
        Thread guard = new Thread(Controller::watchStopButton);
        guard.start();
        heat(false);
        Ticker ticker = new Ticker(1, TimeUnit.MILLISECONDS);
        long skipped = 0;
        long longestRound = 0;
        boolean wasCold = false;
        for (long tick = 0, steady = 0; tick < ticks; tick++) {
            skipped += ticker.await();
            long start = Cycles.now();
            boolean isCold = !SENSOR.isHigh();
            steady = isCold == wasCold ? steady + 1 : 0;
            wasCold = isCold;
            if (steady == STEADY_TICKS) {
                heat(isCold);
            }
            longestRound = Math.max(longestRound, Cycles.now() - start);
        }
        heat(false);
        guard.interrupt();
        System.out.println(skipped + " ticks were skipped, and the longest round took " + longestRound + " cycles");
    }
}
