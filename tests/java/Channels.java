import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.concurrent.Callable;

/** Locks, mappings, links, owners, stores and pipes. It leaves the file "kept" with what a mapping never forced. */
public class Channels {
    static void attempt(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e.getClass());
        }
    }

    static void maps(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(Files.writeString(path, "abcdef"), READ, WRITE)) {
            MappedByteBuffer seen = channel.map(FileChannel.MapMode.READ_ONLY, 1, 4);
            ByteBuffer own = channel.map(FileChannel.MapMode.PRIVATE, 0, 6).put(0, (byte) '-');
            MappedByteBuffer shared = channel.map(FileChannel.MapMode.READ_WRITE, 2, 40_000);
            shared.put(0, (byte) 'X').put(39_999, (byte) 'Y');
            channel.write(ByteBuffer.wrap("Z".getBytes()), 3);
            System.out.println(Files.readString(path).replace("\0", "") + " " + channel.position() + " " + channel.size());
            System.out.println((char) seen.get(1) + "" + (char) seen.get(2) + (char) shared.load().get(1) + (char) own.get(0));
            shared.put(2, (byte) '!');
            shared.force();
            System.out.println((char) seen.get(3));
        }
    }

    static void links(Path folder, Path file) throws IOException {
        Path deep = Files.createDirectory(folder.resolve("deep"));
        Path relative = Files.createSymbolicLink(deep.resolve("up"), Path.of("../file"));
        Path absolute = Files.createSymbolicLink(folder.resolve("absolute"), file.toAbsolutePath());
        System.out.println(Files.readSymbolicLink(relative) + " " + Files.isSameFile(relative, file) + " "
                + Files.readSymbolicLink(absolute).equals(file.toAbsolutePath()) + " " + Files.size(absolute));
        System.out.println(Files.getAttribute(Files.createLink(folder.resolve("hard"), file), "unix:nlink"));
        attempt(() -> Files.readSymbolicLink(file));
        attempt(() -> Files.createSymbolicLink(file, Path.of("x")));
        attempt(() -> Files.exists(Files.createSymbolicLink(folder.resolve("dangling"), Path.of("no/such"))));
    }

    static void pipes() throws Exception {
        Pipe pipe = Pipe.open();
        Thread writer = new Thread(() -> attempt(() -> { try (var sink = pipe.sink()) { return sink.write(ByteBuffer.allocate(200_000)); } }));
        System.out.println(((Pipe.SourceChannel) pipe.source().configureBlocking(false)).read(ByteBuffer.allocate(1)));
        pipe.source().configureBlocking(true);
        writer.start();
        int total = 0;
        for (int count; (count = pipe.source().read(ByteBuffer.allocate(7000))) >= 0; ) total += count;
        writer.join();
        System.out.println(total);
        Pipe other = Pipe.open();
        Thread reader = new Thread(() -> attempt(() -> other.source().read(ByteBuffer.allocate(1))));
        reader.start();
        Thread.sleep(50);
        reader.interrupt();
        reader.join();
        attempt(() -> other.sink().write(ByteBuffer.allocate(1)));
    }

    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createTempDirectory("channels"), file = folder.resolve("file");
        maps(file);
        try (FileChannel channel = FileChannel.open(file, READ, WRITE); FileLock lock = channel.lock(0, 10, false)) {
            attempt(() -> channel.tryLock(5, 10, true));
            attempt(() -> channel.tryLock(10, 10, true).isShared());
        }
        links(folder, file);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        PosixFileAttributes attributes = Files.readAttributes(file, PosixFileAttributes.class);
        System.out.println(PosixFilePermissions.toString(attributes.permissions()) + " " + attributes.owner() + " " + attributes.group());
        Files.setOwner(file, file.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(attributes.owner().getName()));
        FileStore store = Files.getFileStore(file);
        System.out.println(store.getTotalSpace() == file.toFile().getTotalSpace() && store.getUsableSpace() > 0 && !store.isReadOnly());
        pipes();
        try (var all = Files.walk(folder)) { for (Path path : all.sorted(java.util.Comparator.reverseOrder()).toList()) Files.delete(path); }
        try (FileChannel channel = FileChannel.open(Path.of("kept"), READ, WRITE, CREATE, TRUNCATE_EXISTING)) {
            channel.map(FileChannel.MapMode.READ_WRITE, 0, 4).put("kept".getBytes());
        }
        if (arguments.length > 0 && arguments[0].equals("deadlock")) Thread.currentThread().join();
        if (arguments.length > 0) System.exit(0);
    }
}
