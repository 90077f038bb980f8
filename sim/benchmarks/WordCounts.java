// Benchmark: writes pages of text, splits them into words, counts those in a HashMap and ranks them.
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class WordCounts {
    static final String[] SYLLABLES = {"ka", "ve", "lo", "min", "tur", "es", "pa", "dri", "on", "sha", "bel", "ing"};

    static int seed = 1;

    static int random(int bound) {
        seed = seed * 1103515245 + 12345;
        return (seed >>> 16) % bound;
    }

    static String page(int sentences) {
        StringBuilder text = new StringBuilder();
        for (int sentence = 1; sentence <= sentences; sentence++) {
            int start = text.length();
            for (int words = 4 + random(8); words > 0; words--) {
                for (int syllables = 1 + random(3); syllables > 0; syllables--) {
                    text.append(SYLLABLES[random(1 + random(SYLLABLES.length))]);
                }
                text.append(' ');
            }
            text.setCharAt(start, Character.toUpperCase(text.charAt(start)));
            text.append('[').append(sentence).append("].\n");
        }
        return text.toString();
    }

    static Map<String, Integer> count(String page) {
        Map<String, Integer> counts = new HashMap<>();
        for (String line : page.split("\n")) {
            for (String word : line.substring(0, line.indexOf('[')).trim().toLowerCase().split(" ")) {
                String stem = word.length() > 4 && word.endsWith("ing") ? word.substring(0, word.length() - 3) : word;
                counts.put(stem, counts.getOrDefault(stem, 0) + 1);
            }
        }
        return counts;
    }

    static String ranking(Map<String, Integer> counts) {
        List<Map.Entry<String, Integer>> entries = new ArrayList<>(counts.entrySet());
        entries.sort((first, second) -> {
            int byCount = second.getValue().compareTo(first.getValue());
            return byCount != 0 ? byCount : first.getKey().compareTo(second.getKey());
        });
        List<String> lines = new ArrayList<>();
        for (Map.Entry<String, Integer> entry : entries.subList(0, 40)) {
            lines.add(entry.getKey().replace('a', 'A') + "=" + entry.getValue());
        }
        return String.join(",", lines);
    }

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        int checksum = 0;
        for (int pages = 2 * scale; pages > 0; pages--) {
            checksum = checksum * 31 + ranking(count(page(80))).hashCode();
        }
        System.out.println("checksum " + checksum);
    }
}
