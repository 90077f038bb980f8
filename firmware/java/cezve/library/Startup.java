package cezve.library;

import cezve.library.loading.AppLoader;
import cezve.library.threads.Threads;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.AccessibleObject;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntSupplier;
import jdk.internal.misc.Unsafe;

/** Starts {@code java.base}, in place of {@code System.initPhase1} to 3 and without the module system. */
public final class Startup {
    private static final int BOOTED = 4;
    private static final int OUTPUT_BUFFER_BYTES = 128;

    private Startup() {}

    /** The VM has made the main thread. */
    public static void start() {
        Map<String, String> properties = SystemProperties.defaults();
        shadow.java.lang.VersionProps.init(properties);
        shadow.jdk.internal.misc.VM.saveProperties(properties);
        shadow.java.lang.System.props = shadow.java.lang.System.createProperties(properties);
        shadow.java.lang.System.lineSeparator = "\n";
        System.setIn(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        System.setOut(open(FileDescriptor.out));
        System.setErr(open(FileDescriptor.err));
        shadow.java.lang.System.initialIn = System.in;
        shadow.java.lang.System.initialErr = System.err;
        // Reflection expects this class to have published its secrets.
        Unsafe.getUnsafe().ensureClassInitialized(AccessibleObject.class);
        AppLoader.install();
        Threads.adoptMain();
        shadow.jdk.internal.misc.VM.initLevel(BOOTED);
    }

    private static PrintStream open(FileDescriptor descriptor) {
        OutputStream buffered = new BufferedOutputStream(new FileOutputStream(descriptor), OUTPUT_BUFFER_BYTES);
        return new PrintStream(buffered, true, Charset.defaultCharset());
    }

    /**
     * Runs what nearly every program needs, so that the zygote has it linked. The errors are among that, since
     * they are made when memory or stack is short. What is printed goes nowhere.
     */
    public static void warmUp() {
        char letter = 'c';
        System.out.print("" + letter + (int) letter + (long) letter + (letter > 0));
        System.out.println(Integer.parseInt(new String(new byte[] {'1'}, Charset.defaultCharset())));
        System.out.println(Long.MIN_VALUE);
        System.out.println(Integer.valueOf(1));
        System.out.println("text");
        System.out.println();
        IntSupplier lambda = () -> letter;
        System.out.println(lambda.getAsInt());
        warmUpCopying();
        SystemProperties.setFromCommand("os.name", System.getProperty("os.name"));
        Threads.warmUp();
        warmUpShutdown();
        Exits.log(0);
        Exits.saveMappings();
        new OutOfMemoryError("").printStackTrace();
    }

    /** There are no hooks yet, so two fields are all that it changes. */
    private static void warmUpShutdown() {
        int noHook = shadow.java.lang.Shutdown.currentRunningHook;
        shadow.java.lang.Shutdown.shutdown();
        shadow.java.lang.Shutdown.currentRunningHook = noHook;
        shadow.jdk.internal.misc.VM.initLevel = BOOTED;
    }

    /** Strings, builders and lists need a little of {@code Arrays}, which is large to fetch whole. */
    private static void warmUpCopying() {
        Arrays.copyOfRange(Arrays.copyOf(new byte[0], 1), 0, 0);
        Arrays.copyOfRange(Arrays.copyOf(new Object[0], 1), 0, 0);
    }
}
