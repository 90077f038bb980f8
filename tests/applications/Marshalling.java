import com.thoughtworks.xstream.XStream;
import com.thoughtworks.xstream.io.xml.DomDriver;
import java.util.*;

/** XStream reflects on the JDK's own classes, which needs {@code --add-opens}. */
public class Marshalling {
    static class Order {
        List<String> items = Collections.unmodifiableList(new ArrayList<>(List.of("tea", "milk")));
        TreeMap<String, Double> prices = new TreeMap<>(Map.of("tea", 2.5));
        Optional<Date> due = Optional.of(new Date(0));
        Order self = this;
    }

    public static void main(String[] arguments) {
        XStream stream = new XStream(new DomDriver());
        stream.allowTypesByWildcard(new String[] {"**"});
        String text = stream.toXML(new Order());
        Order copy = (Order) stream.fromXML(text);
        System.out.println(text + "\n" + copy.items + copy.prices + (copy.self == copy));
    }
}
