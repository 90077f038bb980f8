package cezve.library;

/** All that the support library needs of a VM, beyond the JDK's own natives. */
public final class Vm {
    /** Where {@link #find} looks. */
    public static final int LOADED = 0;
    public static final int IN_JDK = 1;
    public static final int ANYWHERE = 2;
    /** What {@link #positionsIn} lists. A constant's position is its tag's, or 0 if it is unusable. */
    public static final int CONSTANTS = 0;
    public static final int FIELDS = 1;
    public static final int METHODS = 2;
    public static final int FLAGS_AND_ATTRIBUTES = 3;
    /** No register, but what {@link #readDevice} gives the clock's speed for. */
    public static final int MEGAHERTZ = 0;
    /** What {@link #figure} gives. Sizes are in bytes. */
    public static final int CLASSES = 0;
    public static final int MEMORY = 1;
    public static final int METASPACE = 2;
    public static final int HEAP = 3;
    /** The most since this was last asked. */
    public static final int HEAP_PEAK = 4;
    public static final int HEAP_AFTER_COLLECTION = 5;
    public static final int MINOR_COLLECTIONS = 6;
    public static final int MAJOR_COLLECTIONS = 7;
    public static final int MINOR_MILLISECONDS = 8;
    public static final int MAJOR_MILLISECONDS = 9;
    public static final int UNLOADED_CLASSES = 10;

    private Vm() {}

    public static native long figure(int which);

    /** From now on, it loads classes that use the preview features of its newest version. */
    public static native void enablePreview();

    /**
     * Waits for standard input while other threads run, and reads what is there. It returns 0 at the end, and the
     * complement of the host's error number if that can't read.
     */
    public static native int read(byte[] bytes, int offset, int length);

    /** The bytes that can be read without waiting. */
    public static native int available();

    /** It returns 0, or the host's error number. */
    public static native int write(int stream, byte[] bytes, int offset, int length);

    /** From now on the host doesn't end the run when it gets a signal, but leaves that to {@link #awaitSignal}. */
    public static native void claimSignals();

    /** Waits until the host is told to stop, and returns the signal's number. The wait doesn't hide a deadlock. */
    public static native int awaitSignal();

    /** The address of some memory outside the heap, or 0. */
    public static native long allocate(long bytes);

    /** The address of a few zeroed bytes that are never freed. */
    public static native long allocateForGood(int bytes);

    /** The limit of all direct buffers together. */
    public static native long mostDirectBytes();

    /** Lets the running thread, which is about to end, use the memory that is kept back for that. */
    public static native void openReserves();

    /** The host's reply to a request. */
    public static native byte[] call(byte[] request, int length);

    /** Null for arrays and primitives. */
    public static native byte[] classFile(Class<?> type);

    /** Where the VM has found some parts of a class's file, as offsets in the bytes of {@link #classFile}. */
    public static native int[] positionsIn(Class<?> type, int parts);

    /** The descriptors of the parameters in a method's, and last that of its result. */
    public static native String[] typesIn(String descriptor);

    /** Null outside the JDK. */
    public static native String moduleOf(Class<?> type);

    /** The VM itself loads the classes of this loader, and those of the null one. */
    public static native void setAppLoader(ClassLoader loader);

    /** A class of the null loader or of the application's, or null. */
    public static native Class<?> find(String name, int where);

    /** Makes it an error for the VM itself to load a class that it has not loaded yet. */
    public static native void forbid(String name);

    /** The name is only checked, and may be null. */
    public static native Class<?> define(ClassLoader loader, String name, byte[] classFile, boolean isHidden);

    /** Verifies a class, if that has yet to be done. */
    public static native void link(Class<?> type);

    public static native Class<?> nestHost(Class<?> type);

    /** For a hidden class that has just been defined. */
    public static native void joinNest(Class<?> hidden, Class<?> member);

    /**
     * Calls the method with an index in its class file, or what overrides it. Each argument, the receiver first, is
     * in one of the two arrays. A primitive result goes to the first of the numbers.
     */
    public static native Object invoke(Class<?> owner, int index, Object[] references, long[] numbers);

    /** Resolves a method by its name, two slashes and its descriptor, and gives a Callee its owner, index and flags. */
    public static native boolean findMethod(Class<?> named, String wanted, Object into);

    /** Unsafe's offset of the field with an index in its class file. A static one takes at least an int. */
    public static native long fieldOffset(Class<?> owner, int index);

    /** The object that Unsafe needs beside the offset of a static field. */
    public static native Object staticBase(Class<?> owner);

    /** Has {@code Threads.run} called on a new thread. A stack size of 0 is the default. */
    public static native boolean start(Thread thread, long stackBytes);

    /** It returns at once if the thread is interrupted. A negative time is for ever. */
    public static native void sleep(long nanoseconds);

    /** Like {@link #sleep}, but it also ends when the thread has a permit or is given one. */
    public static native void park(long nanoseconds);

    /** Like {@link #sleep}, but on a monitor. It returns whether the thread was notified. */
    public static native boolean await(Object monitor, long nanoseconds);

    /** A reference with a queue that the collector has cleared, or null. Each is returned once. */
    public static native Object takeCleared();

    /** Waits on a queue's lock, but only until {@link #takeCleared} has a reference to give. */
    public static native void awaitCleared(Object lock, long nanoseconds);

    /** A live thread's state, in the bits of JVMTI. */
    public static native int statusOf(Thread thread);

    /** The monitor that a thread waits on or for, or null. */
    public static native Object monitorOf(Thread thread);

    public static native Thread ownerOf(Object monitor);

    /** Gives a Throwable a thread's newest frames. Those of hidden classes, such as lambdas', count only on request. */
    public static native void trace(Thread thread, Throwable into, int mostFrames, boolean showsHidden);

    /** Gives a StackTraceElement the module, class, method, file and line of a frame in a Throwable's backtrace. */
    public static native void describeFrame(Object backtrace, int index, Object element);

    public static native Class<?> frameClass(Object backtrace, int index);

    public static native String frameDescriptor(Object backtrace, int index);

    /** Where the frame's bytecode starts in its method. */
    public static native int frameOffset(Object backtrace, int index);

    /** A device's register, for {@code cezve.io}. The cycle counter is read whole. */
    public static native long readDevice(int register);

    public static native void writeDevice(int register, int value);

    /** Like {@link #sleep}, but it also ends when {@code Device.EDGES} has one of some bits. It may end early. */
    public static native void awaitEdges(int edges, long nanoseconds);

    /** For embedding: from now on, the application's native methods go to {@code Natives}. */
    public static native void bindNatives();

    /** For embedding: the cycle counter. */
    public static native long cycles();
}
