package cezve.library.loading;

import cezve.library.host.Request;
import cezve.machine.Replace;
import cezve.machine.Service;
import cezve.machine.Supplies;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.jar.JarFile;

/** Resources on the class path and in the JDK's modules. Their URLs are the usual ones, but open through the host. */
@Supplies("jdk/internal/loader/BootLoader")
final class Resources extends URLStreamHandler {
    private final String module;
    private final String name;
    private final int which;
    private final String address;

    private Resources(String module, String name, int which, String address) {
        this.module = module;
        this.name = name;
        this.which = which;
        this.address = address;
    }

    @SuppressWarnings("deprecation")
    static URL url(String address, URLStreamHandler handler) {
        int colon = address.indexOf(':');
        try {
            return new URL(address.substring(0, colon), "", -1, address.substring(colon + 1), handler);
        } catch (MalformedURLException impossible) {
            throw new InternalError(impossible);
        }
    }

    private static String[] addresses(String module, String name) {
        return new Request(Service.FIND_RESOURCES).text(name).text(module).send().texts();
    }

    /** With an empty module, the class path's, or else those of all the JDK. */
    static List<URL> all(String module, String name, boolean inJdk) {
        List<URL> found = new ArrayList<>();
        String[] addresses = addresses(module, name);
        for (int which = 0; which < addresses.length; which++) {
            if (addresses[which].startsWith("jrt:") == inJdk) {
                found.add(url(addresses[which], new Resources(module, name, which, addresses[which])));
            }
        }
        return found;
    }

    static URL first(String module, String name, boolean inJdk) {
        List<URL> found = all(module, name, inJdk);
        return found.isEmpty() ? null : found.get(0);
    }

    private static byte[] read(String module, String name, int which) {
        return new Request(Service.READ_RESOURCE).text(name).text(module).number(which).send().string();
    }

    @Replace
    static URL findResource(String module, String name) {
        return first(module == null ? "" : module, name, true);
    }

    @Replace
    static URL findResource(String name) {
        return findResource(null, name);
    }

    @Replace
    static Enumeration<URL> findResources(String name) {
        return Collections.enumeration(all("", name, true));
    }

    @Replace
    static InputStream findResourceAsStream(String module, String name) {
        return module == null || addresses(module, name).length == 0
                ? null : new ByteArrayInputStream(read(module, name, 0));
    }

    @Replace
    static boolean hasClassPath() {
        return false;
    }

    /** A URL that was made relative to a resource's has its handler too. */
    @Override
    protected URLConnection openConnection(URL url) throws IOException {
        if (url.toString().equals(address)) {
            byte[] contents = read(module, name, which);
            return address.startsWith("jar:") ? new JarConnection(url, contents) : new Connection(url, contents);
        }
        String escapedName = URI.create(url.toString()).getSchemeSpecificPart();
        int rootLength = URI.create(address).getSchemeSpecificPart().length() - name.length();
        for (URL other : all(module, escapedName.substring(Math.min(rootLength, escapedName.length())),
                address.startsWith("jrt:"))) {
            if (other.toString().equals(url.toString())) {
                return other.openConnection();
            }
        }
        throw new FileNotFoundException(url.toString());
    }

    private static final class Connection extends URLConnection {
        private final byte[] contents;

        Connection(URL url, byte[] contents) {
            super(url);
            this.contents = contents;
        }

        @Override
        public void connect() {
            connected = true;
        }

        @Override
        public long getContentLengthLong() {
            return contents.length;
        }

        @Override
        public InputStream getInputStream() {
            return new ByteArrayInputStream(contents);
        }
    }

    /** Programs cast to its superclass. The jar itself is a file like any other, and needs {@code --dir}. */
    private static final class JarConnection extends JarURLConnection {
        private final Connection entry;

        JarConnection(URL url, byte[] contents) throws MalformedURLException {
            super(url);
            entry = new Connection(url, contents);
        }

        @Override
        public void connect() {
            connected = true;
        }

        @Override
        public long getContentLengthLong() {
            return entry.getContentLengthLong();
        }

        @Override
        public InputStream getInputStream() {
            return entry.getInputStream();
        }

        @Override
        public JarFile getJarFile() throws IOException {
            return new JarFile(URI.create(getJarFileURL().toString()).getPath());
        }
    }
}
