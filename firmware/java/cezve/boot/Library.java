package cezve.boot;

import cezve.classes.Types;
import cezve.linking.Initialiser;
import cezve.natives.SystemNatives;
import cezve.natives.ThreadNatives;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;

/** Starts {@code java.base}, in place of {@code System.initPhase1} to 3 and without the module system. */
final class Library {
    private static final int BOOTED = 4;
    private static final int OUTPUT_BUFFER_BYTES = 128;

    static Charset utf8;

    private Library() {}

    static void start() {
        Initialiser.initialise(Types.string);
        Initialiser.initialise(Types.classType);
        shadow.jdk.internal.misc.UnsafeConstants.ADDRESS_SIZE0 = 4;
        shadow.jdk.internal.misc.UnsafeConstants.PAGE_SIZE = 4096;
        shadow.java.lang.System.setJavaLangAccess();
        ThreadNatives.startMain();
        Map<String, String> properties = defaultProperties();
        shadow.java.lang.VersionProps.init(properties);
        shadow.jdk.internal.misc.VM.saveProperties(properties);
        shadow.java.lang.System.props = shadow.java.lang.System.createProperties(properties);
        shadow.java.lang.System.lineSeparator = "\n";
        utf8 = Charset.defaultCharset();
        SystemNatives.setIn(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        SystemNatives.setOut(open(FileDescriptor.out));
        SystemNatives.setErr(open(FileDescriptor.err));
        shadow.java.lang.System.initialIn = System.in;
        shadow.java.lang.System.initialErr = System.err;
        shadow.jdk.internal.misc.VM.initLevel(BOOTED);
    }

    private static PrintStream open(FileDescriptor descriptor) {
        OutputStream buffered = new BufferedOutputStream(new FileOutputStream(descriptor), OUTPUT_BUFFER_BYTES);
        return new PrintStream(buffered, true, utf8);
    }

    private static Map<String, String> defaultProperties() {
        String[] pairs = {
            "java.class.path", "", "java.home", "/", "java.io.tmpdir", "/tmp", "user.home", "/", "user.dir", "/",
            "user.name", "cezve", "user.language", "en", "user.country", "US",
            "os.name", "Cezve", "os.arch", "cezve", "os.version", "1",
            "file.separator", "/", "path.separator", ":", "line.separator", "\n",
            "file.encoding", "UTF-8", "native.encoding", "UTF-8", "sun.jnu.encoding", "UTF-8",
            "stdin.encoding", "UTF-8", "stdout.encoding", "UTF-8", "stderr.encoding", "UTF-8",
            "java.vm.name", "Cezve", "java.vm.vendor", "Cezve", "java.vm.version", "1",
            "java.vm.specification.version", "25", "sun.arch.data.model", "32", "sun.cpu.endian", "little"
        };
        Map<String, String> properties = new HashMap<>();
        for (int index = 0; index < pairs.length; index += 2) {
            properties.put(pairs[index], pairs[index + 1]);
        }
        return properties;
    }

    /**
     * Runs what nearly every program needs, so that the zygote has it linked. The errors are among that, since
     * they are made when memory or stack is short. What is printed goes nowhere.
     */
    static void warmUp() {
        System.out.print("" + 'c' + 1 + 1L + true);
        System.out.println(Integer.parseInt(new String(new byte[] {'1'}, utf8)));
        System.out.println(Long.MIN_VALUE);
        System.out.println(Integer.valueOf(1));
        System.out.println("text");
        System.out.println();
        System.setProperty("java.class.path", "");
        new OutOfMemoryError("").printStackTrace();
    }
}
