package cezve.library.files;

import cezve.machine.Replace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.Pipe;
import java.nio.channels.SelectableChannel;
import java.nio.channels.spi.SelectorProvider;
import java.util.Objects;

/** A pipe between a program's threads. No other process can have an end of it, so the host has no part in it. */
final class MemoryPipe extends Pipe {
    private static final int CAPACITY = 64 << 10;

    /** What has been written and not yet read, up to its position. Its monitor guards it. */
    private final ByteBuffer held = ByteBuffer.allocate(CAPACITY);
    private final Source source;
    private final Sink sink;

    private MemoryPipe(SelectorProvider provider) {
        source = new Source(provider);
        sink = new Sink(provider);
    }

    @Replace("sun/nio/ch/SelectorProviderImpl.openPipe")
    static Pipe open(SelectorProvider provider) {
        return new MemoryPipe(provider);
    }

    @Override
    public SourceChannel source() {
        return source;
    }

    @Override
    public SinkChannel sink() {
        return sink;
    }

    private static int move(ByteBuffer from, ByteBuffer to) {
        int count = Math.min(from.remaining(), to.remaining());
        to.put(from.slice(from.position(), count));
        from.position(from.position() + count);
        return count;
    }

    /** Whether it has waited for a change. An interruption closes the channel, which then throws. */
    private boolean awaitChange(SelectableChannel channel) {
        if (!channel.isBlocking() || !source.isOpen() || !sink.isOpen()) {
            return false;
        }
        // The interrupting thread may not have closed the channel yet, so the next wait must last until it has.
        boolean isInterrupted = Thread.interrupted();
        try {
            held.wait();
        } catch (InterruptedException interruption) {
            isInterrupted = true;
        }
        if (isInterrupted) {
            Thread.currentThread().interrupt();
        }
        return true;
    }

    private void announceChange() {
        synchronized (held) {
            held.notifyAll();
        }
    }

    private static long wanted(SelectableChannel channel, ByteBuffer[] buffers, int first, int count)
            throws ClosedChannelException {
        Objects.checkFromIndexSize(first, count, buffers.length);
        if (!channel.isOpen()) {
            throw new ClosedChannelException();
        }
        long bytes = 0;
        for (int index = first; index < first + count; index++) {
            bytes += buffers[index].remaining();
        }
        return bytes;
    }

    private final class Source extends SourceChannel {
        Source(SelectorProvider provider) {
            super(provider);
        }

        @Override
        public int read(ByteBuffer buffer) throws IOException {
            return (int) read(new ByteBuffer[] {buffer});
        }

        @Override
        public long read(ByteBuffer[] buffers) throws IOException {
            return read(buffers, 0, buffers.length);
        }

        @Override
        public long read(ByteBuffer[] buffers, int first, int count) throws IOException {
            if (wanted(this, buffers, first, count) == 0) {
                return 0;
            }
            long read = 0;
            begin();
            try {
                synchronized (held) {
                    while (held.position() == 0) {
                        if (!awaitChange(this)) {
                            return sink.isOpen() ? 0 : -1;
                        }
                    }
                    held.flip();
                    for (int index = first; index < first + count; index++) {
                        read += move(held, buffers[index]);
                    }
                    held.compact().notifyAll();
                    return read;
                }
            } finally {
                end(read > 0);
            }
        }

        @Override
        protected void implCloseSelectableChannel() {
            announceChange();
        }

        @Override
        protected void implConfigureBlocking(boolean blocks) {}
    }

    private final class Sink extends SinkChannel {
        Sink(SelectorProvider provider) {
            super(provider);
        }

        @Override
        public int write(ByteBuffer buffer) throws IOException {
            return (int) write(new ByteBuffer[] {buffer});
        }

        @Override
        public long write(ByteBuffer[] buffers) throws IOException {
            return write(buffers, 0, buffers.length);
        }

        @Override
        public long write(ByteBuffer[] buffers, int first, int count) throws IOException {
            long wanted = wanted(this, buffers, first, count);
            long written = 0;
            begin();
            try {
                synchronized (held) {
                    do {
                        if (!source.isOpen()) {
                            throw new IOException("Broken pipe");
                        }
                        for (int index = first; index < first + count; index++) {
                            written += move(buffers[index], held);
                        }
                        held.notifyAll();
                    } while (written < wanted && awaitChange(this));
                    return written;
                }
            } finally {
                end(written == wanted);
            }
        }

        @Override
        protected void implCloseSelectableChannel() {
            announceChange();
        }

        @Override
        protected void implConfigureBlocking(boolean blocks) {}
    }
}
