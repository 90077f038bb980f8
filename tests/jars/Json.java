import com.google.gson.*;
import com.google.gson.annotations.SerializedName;
import com.google.gson.reflect.TypeToken;
import java.math.BigDecimal;
import java.util.*;

public class Json {
    enum Size { @SerializedName("s") SMALL, LARGE }

    record Price(BigDecimal amount, String currency) {}

    /** It has no constructor without parameters, so Gson needs sun.misc.Unsafe to make one. */
    static class Order {
        @SerializedName("order_id")
        private final long id;
        Size size = Size.SMALL;
        double[] weights = {0.1, 1e21};
        Map<String, List<Price>> prices = new TreeMap<>();
        transient int ignored = 1;

        Order(long id) {
            this.id = id;
        }
    }

    public static void main(String[] args) {
        Gson gson = new GsonBuilder().setPrettyPrinting().create();
        Order order = new Order(1L << 40);
        order.prices.put("<café>", List.of(new Price(new BigDecimal("2.50"), "€")));
        String text = gson.toJson(List.of(order));
        System.out.println(text);
        List<Order> read = gson.fromJson(text, new TypeToken<List<Order>>() {}.getType());
        System.out.println(read.get(0).id + " " + read.get(0).size + " " + read.get(0).prices + " " + read.get(0).ignored);
        try {
            gson.fromJson("{\"weights\": [1, true]}", Order.class);
        } catch (JsonSyntaxException e) {
            System.out.println(e.getMessage());
        }
    }
}
