package cezve.library;

import cezve.library.host.Reply;
import cezve.library.host.Request;
import cezve.machine.Native;
import cezve.machine.Replace;
import cezve.machine.Service;
import cezve.machine.Supplies;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import jdk.internal.reflect.Reflection;

/**
 * The system properties. The two that hold the host's paths are fetched when a program could first see them, so
 * that the cycles of other programs don't depend on where their files are.
 */
@Supplies("java/lang/System")
public final class SystemProperties {
    private static final String CLASS_PATH = "java.class.path";
    private static final String WORKING_FOLDER = "user.dir";

    private static String workingFolder;

    private SystemProperties() {}

    static Map<String, String> defaults() {
        String[] pairs = {
            "java.home", "/cezve/jdk", "java.io.tmpdir", "/tmp", "java.library.path", "", "user.home", "/",
            "user.name", "cezve", "user.language", "en", "user.country", "US",
            "os.name", "Cezve", "os.arch", "cezve", "os.version", "1",
            "file.separator", "/", "path.separator", ":", "line.separator", "\n",
            "file.encoding", "UTF-8", "native.encoding", "UTF-8", "sun.jnu.encoding", "UTF-8",
            "stdin.encoding", "UTF-8", "stdout.encoding", "UTF-8", "stderr.encoding", "UTF-8",
            "java.vm.name", "Cezve", "java.vm.vendor", "Cezve", "java.vm.version", "1", "java.vm.info", "hardware",
            "java.vm.specification.version", "25", "sun.arch.data.model", "32", "sun.cpu.endian", "little"
        };
        Map<String, String> properties = new HashMap<>();
        for (int index = 0; index < pairs.length; index += 2) {
            properties.put(pairs[index], pairs[index + 1]);
        }
        return properties;
    }

    /** The library has read some properties already, so what follows from those is set here too. */
    public static void setFromCommand(String key, String value) {
        Properties all = shadow.java.lang.System.props;
        all.setProperty(key, value);
        if (key.equals("user.language") || key.equals("user.country")) {
            Locale.setDefault(Locale.of(all.getProperty("user.language"), all.getProperty("user.country")));
        } else if (key.equals("line.separator")) {
            shadow.java.lang.System.lineSeparator = value;
        }
    }

    /** Their initialiser demands it, before the host can be asked. */
    @Replace("jdk/internal/util/StaticProperty.getProperty")
    static String atStartUp(Properties properties, String key) {
        return properties.getProperty(key, "");
    }

    @Replace("jdk/internal/util/StaticProperty.userDir")
    public static String workingFolder() {
        if (workingFolder == null) {
            Reply reply = new Request(Service.SURROUNDINGS).send();
            Properties all = shadow.java.lang.System.props;
            all.putIfAbsent(WORKING_FOLDER, reply.text());
            all.putIfAbsent(CLASS_PATH, reply.text());
            workingFolder = all.getProperty(WORKING_FOLDER);
        }
        return workingFolder;
    }

    @Replace("jdk/internal/util/StaticProperty.javaIoTmpDir")
    static String temporaryFolder() {
        return System.getProperty("java.io.tmpdir");
    }

    @Replace
    static void checkKey(String key) {
        if (Objects.requireNonNull(key, "key can't be null").isEmpty()) {
            throw new IllegalArgumentException("key can't be empty");
        }
        if (key.equals(CLASS_PATH) || key.equals(WORKING_FOLDER)) {
            workingFolder();
        }
    }

    @Replace
    static Properties getProperties() {
        Class<?> caller = Reflection.getCallerClass();
        if (caller == null || caller.getClassLoader() != null) {
            workingFolder();
        }
        return shadow.java.lang.System.props;
    }

    @Native("java/lang/ProcessEnvironment.environ")
    static byte[][] environment() {
        return new byte[0][];
    }
}
