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
import java.util.Map;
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
        SystemProperties.setFromCommand("os.name", System.getProperty("os.name"));
        Threads.warmUp();
        new OutOfMemoryError("").printStackTrace();
    }
}
