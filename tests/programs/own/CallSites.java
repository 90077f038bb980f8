// Checks the conversions of method references, lambdas with markers and bridges, and every kind of switch label.
import java.io.Serializable;
import java.util.function.*;

public class CallSites {
    interface Marker {}

    interface General<T> {
        T make(T seed);
    }

    interface Particular {
        String make(String seed);
    }

    interface Both extends General<String>, Particular {}

    sealed interface Light permits Colour, Off {}

    enum Colour implements Light { RED, GREEN { }, BLUE }

    record Off() implements Light {}

    record Mixed(boolean z, byte b, char c, long j, float f, double d, int[] none, String é) {}

    static double half(double value) {
        return value / 2;
    }

    static long twice(long value) {
        return 2 * value;
    }

    static Supplier<String> constant() {
        return () -> "constant";
    }

    static String describe(Light light) {
        return switch (light) {
            case null -> "null";
            case Colour.RED -> "red";
            case Colour.GREEN -> "green";
            case Colour other -> "other " + other;
            case Off off -> off.toString();
        };
    }

    static String shade(Colour colour) {
        return switch (colour) {
            case RED -> "warm";
            case Colour any when any.ordinal() > 1 -> "late";
            case GREEN -> "leafy";
            default -> "none";
        };
    }

    static String label(Character letter, Byte small, String text) {
        return switch (letter) { case 'a' -> "A"; case Character c -> "?" + c; }
                + switch (small) { case -1 -> "M"; case Byte b -> "?" + b; }
                + switch (text) { case "a|b\n\"" -> "S"; case String s when s.isEmpty() -> "E"; default -> "?"; };
    }

    public static void main(String[] args) {
        Function<Integer, Double> widened = CallSites::half;
        ToDoubleFunction<Character> fromChar = CallSites::twice;
        IntFunction<Object> boxed = CallSites::twice;
        LongConsumer dropped = CallSites::twice;
        IntFunction<long[]> array = long[]::new;
        Function<String, StringBuilder> made = StringBuilder::new;
        ToIntFunction<CharSequence> unbound = CharSequence::length;
        Supplier<Function<String, String>> ofInterface = Function::identity;
        dropped.accept(1);
        System.out.println(widened.apply(3) + " " + fromChar.applyAsDouble('a') + " " + boxed.apply(4) + " " + array.apply(2).length
                + " " + unbound.applyAsInt(made.apply("abc")) + " " + ofInterface.get().apply("same"));
        long wide = 1L << 40;
        double fraction = args.length + 0.5;
        Both both = (Both & Marker & Serializable) seed -> seed + wide + fraction;
        General<String> general = both;
        Particular particular = both;
        System.out.println(general.make("g") + " " + particular.make("p") + " " + (both instanceof Marker) + " "
                + (both instanceof Serializable) + " " + (constant() == constant()) + " " + both.getClass().isHidden());
        try {
            @SuppressWarnings("unchecked")
            Function<Object, Double> lying = (Function<Object, Double>) (Object) widened;
            lying.apply("text");
        } catch (ClassCastException e) {
            System.out.println("refused in " + e.getStackTrace()[0].getMethodName());
        }
        System.out.println(describe(null) + " " + describe(Colour.RED) + " " + describe(Colour.GREEN) + " " + describe(Colour.BLUE)
                + " " + describe(new Off()) + " " + shade(Colour.RED) + " " + shade(Colour.GREEN) + " " + shade(Colour.BLUE));
        System.out.println(label('a', (byte) -1, "a|b\n\"") + " " + label('b', (byte) 2, "") + " " + label('c', (byte) 0, "x"));
        Mixed one = new Mixed(true, (byte) -2, 'c', wide, Float.NaN, -0.0, null, "€");
        System.out.println(one + " " + one.hashCode() + " " + one.equals(new Mixed(true, (byte) -2, 'c', wide, Float.NaN, -0.0, null, "€"))
                + " " + one.equals(new Mixed(true, (byte) -2, 'c', wide, Float.NaN, 0.0, null, "€")) + " " + one.equals(null));
    }
}
