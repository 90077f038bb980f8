package cezve.boot;

import cezve.board.Mailbox;
import cezve.library.SystemProperties;
import cezve.library.threads.Threads;
import cezve.linking.Initialiser;
import cezve.linking.Linker;
import cezve.loading.Loader;
import cezve.loading.Resolver;
import cezve.machine.Magic;
import cezve.machine.Protocol;
import cezve.machine.Utf8;
import cezve.memory.CallStack;
import cezve.memory.Heap;
import cezve.metadata.Access;
import cezve.metadata.Klass;
import cezve.metadata.Method;
import cezve.natives.ClassNatives;
import cezve.optimiser.Optimiser;
import cezve.verifier.Verifier;

/** Runs the program's {@code main} as the {@code java} command does. */
final class Launcher {
    private static final int FAILURE = 1;

    private Launcher() {}

    /** Reads the rest of the reply to {@code LAUNCH} before anything can make another request. */
    static int launch() {
        int heapBytes = Mailbox.receive();
        int nurseryBytes = Mailbox.receive();
        ClassNatives.assertionsEnabled = Mailbox.receive() != 0;
        Heap.open(heapBytes, nurseryBytes, Mailbox.receive());
        Optimiser.start(Mailbox.receive());
        Utf8 name = Loader.receiveName();
        byte[][] arguments = receiveTexts();
        byte[][] properties = receiveTexts();
        for (int index = 0; index < properties.length; index += 2) {
            SystemProperties.setFromCommand(new String(properties[index]), new String(properties[index + 1]));
        }
        Klass type = loadMainClass(name);
        Method main = type == null || !link(type) ? null : findMain(type);
        if (main == null) {
            Mailbox.send(Protocol.REFUSE);
            return FAILURE;
        }
        Throwable failure = null;
        try {
            run(type, main, decode(arguments));
        } catch (Throwable uncaught) {
            failure = uncaught;
        }
        // Even linking the call may need them.
        CallStack.running.isEnding = true;
        Threads.finishMain(failure);
        return failure == null ? 0 : FAILURE;
    }

    private static byte[][] receiveTexts() {
        byte[][] texts = new byte[Mailbox.receive()][];
        for (int index = 0; index < texts.length; index++) {
            texts[index] = Mailbox.receiveText();
        }
        return texts;
    }

    private static String[] decode(byte[][] texts) {
        String[] strings = new String[texts.length];
        for (int index = 0; index < texts.length; index++) {
            strings[index] = new String(texts[index]);
        }
        return strings;
    }

    private static Klass loadMainClass(Utf8 name) {
        String cause;
        try {
            Klass type = Loader.find(name, false);
            if (type != null) {
                return type;
            }
            cause = "java.lang.ClassNotFoundException: " + name.dottedText();
        } catch (NoClassDefFoundError error) {
            cause = error.toString();
        } catch (LinkageError | SecurityException error) {
            System.err.println("Error: LinkageError occurred while loading main class " + name.dottedText()
                    + "\n\t" + error + (error instanceof UnsupportedClassVersionError ? "" : "\nCompile it again."));
            return null;
        }
        System.err.println("Error: Could not find or load main class " + name.dottedText()
                + "\nCaused by: " + cause
                + "\nGive the class's full name, and with -cp the folders or jars that hold its package.");
        return null;
    }

    private static boolean link(Klass type) {
        try {
            Verifier.link(type);
            return true;
        } catch (LinkageError error) {
            System.err.println("Error: Unable to initialize main class " + type.javaName() + "\nCaused by: " + error);
            return false;
        }
    }

    /** JLS 12.1.4: with arguments or without, static or not, and anything but private. */
    private static Method findMain(Klass type) {
        Method main = Resolver.findMethod(type, Magic.utf8("main"), Magic.utf8("([Ljava/lang/String;)V"));
        if (main == null || main.has(Access.PRIVATE)) {
            main = Resolver.findMethod(type, Magic.utf8("main"), Magic.utf8("()V"));
        }
        if (main == null || main.has(Access.PRIVATE)) {
            System.err.println("Error: Main method not found in class " + type.javaName()
                    + ", please define the main method as:\n   public static void main(String[] args)");
            return null;
        }
        if (!main.has(Access.STATIC) && constructorOf(type) == null) {
            System.err.println("Error: " + type.javaName()
                    + " has a main method that is not static, so it must not be abstract"
                    + " and needs a constructor without parameters that is not private. Add one, or make main static.");
            return null;
        }
        return main;
    }

    private static Method constructorOf(Klass type) {
        Method constructor = type.declaredMethod(Magic.utf8("<init>"), Magic.utf8("()V"));
        return constructor == null || constructor.has(Access.PRIVATE) || (type.flags & Access.ABSTRACT) != 0
                ? null : constructor;
    }

    private static void run(Klass type, Method main, String[] arguments) {
        Initialiser.initialise(type);
        int entry = Linker.entryOf(main);
        Object first = arguments;
        if (!main.has(Access.STATIC)) {
            first = Heap.newInstance(type);
            Magic.call(first, Linker.entryOf(constructorOf(type)));
        }
        switch (main.argumentSlots()) {
            case 0 -> Magic.call(entry);
            case 1 -> Magic.call(first, entry);
            default -> Magic.call(first, arguments, entry);
        }
    }
}
