// Benchmark: reports on batches of orders, with records, lambdas, streams, collectors and boxed numbers.
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

public class OrderStreams {
    static final List<String> REGIONS = List.of("north", "east", "south", "west", "overseas");

    record Customer(int number, String region) {}

    record Item(int product, int quantity, int cents) {
        int total() {
            return quantity * cents;
        }
    }

    record Order(int number, Customer customer, List<Item> items) {
        int total() {
            return items.stream().mapToInt(Item::total).sum();
        }
    }

    static int scramble(int value) {
        return value * 0x9e3779b1 >>> 12;
    }

    static Item item(int seed) {
        int product = scramble(seed) % 200;
        return new Item(product, 1 + (seed & 3), 99 + 25 * product);
    }

    static Order order(int number) {
        int seed = scramble(number);
        int customer = seed % 60;
        List<Item> items = IntStream.rangeClosed(0, seed >> 8 & 3).mapToObj(line -> item(seed + line)).toList();
        return new Order(number, new Customer(customer, REGIONS.get(customer % REGIONS.size())), items);
    }

    static int report(List<Order> orders) {
        Map<String, Long> revenue = orders.stream().collect(Collectors.groupingBy(
                order -> order.customer().region(), TreeMap::new, Collectors.summingLong(Order::total)));
        Map<Customer, Long> visits =
                orders.stream().collect(Collectors.groupingBy(Order::customer, Collectors.counting()));
        Map<Integer, Integer> sold = orders.stream()
                .flatMap(order -> order.items().stream())
                .filter(item -> item.cents() > 500)
                .collect(Collectors.toMap(Item::product, Item::quantity, Integer::sum));
        String bestSellers = sold.entrySet().stream()
                .sorted(Map.Entry.<Integer, Integer>comparingByValue(Comparator.reverseOrder())
                        .thenComparing(Map.Entry::getKey))
                .limit(10)
                .map(entry -> entry.getKey() + "x" + entry.getValue())
                .collect(Collectors.joining(","));
        List<Integer> regulars = visits.entrySet().stream()
                .filter(entry -> entry.getValue() > 5)
                .map(entry -> entry.getKey().number())
                .sorted()
                .toList();
        return List.of(revenue, bestSellers, regulars).hashCode();
    }

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        int checksum = 0;
        for (int batch = 0; batch < 3 * scale; batch++) {
            List<Order> orders = IntStream.range(250 * batch, 250 * (batch + 1)).mapToObj(OrderStreams::order).toList();
            checksum = checksum * 31 + report(orders);
        }
        System.out.println("checksum " + checksum);
    }
}
