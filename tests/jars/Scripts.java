import org.mozilla.javascript.*;

public class Scripts {
    static final String SCRIPT = """
            function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
            var words = "the quick brown fox".split(/\\s+/).map(w => w.toUpperCase()).sort();
            var list = new java.util.ArrayList();
            list.add(Math.sqrt(2).toFixed(5));
            var caught;
            try { null.x; } catch (e) { caught = e.name; }
            JSON.stringify({fib: fib(12), words: words, list: String(list), caught: caught, day: new Date(0).toISOString()});
            """;

    /** The argument is -1 for the interpreter, or 9 to have the script compiled to a class. */
    public static void main(String[] args) {
        try (Context context = Context.enter()) {
            context.setLanguageVersion(Context.VERSION_ES6);
            context.setOptimizationLevel(Integer.parseInt(args[0]));
            Script script = context.compileString(SCRIPT, "script.js", 1, null);
            System.out.println(script.getClass().getName());
            System.out.println(script.exec(context, context.initStandardObjects()));
        }
    }
}
