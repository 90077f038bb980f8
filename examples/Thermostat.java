/** A PI controller for an oven. The oven is simulated in Rust, by {@code oven.rs}. */
public class Thermostat {
    private static final int MAX_WATTS = 2000;

    private static int integral;

    /** In hundredths of a degree. It throws IllegalStateException while the sensor is unplugged. */
    static native int temperature();

    static native void heat(int watts);

    /** One step of control. It returns what the controller is doing. */
    static String step(int target) {
        int error;
        try {
            error = target - temperature();
        } catch (IllegalStateException noSensor) {
            heat(0);
            return "off: " + noSensor.getMessage();
        }
        int wanted = (error + integral / 32) / 2;
        int watts = Math.clamp(wanted, 0, MAX_WATTS);
        if (watts == wanted) {
            integral += error;
        }
        heat(watts);
        return watts == MAX_WATTS ? "heating" : "holding";
    }
}
