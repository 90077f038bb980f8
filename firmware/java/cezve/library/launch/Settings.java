package cezve.library.launch;

import cezve.library.Vm;
import cezve.library.loading.Modules;
import cezve.library.loading.Providers;
import cezve.machine.Native;
import java.util.ArrayList;
import java.util.List;

/** What the command line says besides properties. The host sends it as properties whose names start with {@code =}. */
public final class Settings {
    /** Names and values in turn. */
    private static final List<byte[]> VARIABLES = new ArrayList<>();
    private static boolean hasPreview;

    private Settings() {}

    public static void take(String name, String value) {
        switch (name) {
            case "=variable" -> {
                VARIABLES.add(value.substring(0, value.indexOf('=')).getBytes());
                VARIABLES.add(value.substring(value.indexOf('=') + 1).getBytes());
            }
            case "=enable", "=disable" -> Assertions.add(value, name.equals("=enable"));
            case "=preview" -> {
                hasPreview = true;
                Vm.enablePreview();
            }
            case "=open" -> Modules.open(value);
            case "=modules" -> Providers.hasModulePath = true;
            default -> throw new IllegalArgumentException(name);
        }
    }

    @Native("java/lang/ProcessEnvironment.environ")
    static byte[][] environment() {
        return VARIABLES.toArray(new byte[0][]);
    }

    @Native("jdk/internal/misc/PreviewFeatures.isPreviewEnabled")
    static boolean hasPreview() {
        return hasPreview;
    }
}
