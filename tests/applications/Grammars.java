import java.nio.file.*;

/** ANTLR 4 writes a parser. */
public class Grammars {
    public static void main(String[] arguments) throws Exception {
        new org.antlr.v4.Tool(new String[] {"-o", arguments[0], "Sums.g4"}).processGrammarsOnCommandLine();
        System.out.print(Files.readString(Path.of(arguments[0], "SumsParser.java")));
    }
}
