package cezve.boot;

import cezve.board.Clock;
import cezve.board.Mailbox;
import cezve.dynamic.ClassWriter;
import cezve.dynamic.Concatenation;
import cezve.library.Startup;
import cezve.linking.CodeWriter;
import cezve.linking.Initialiser;
import cezve.linking.Linker;
import cezve.loading.ClassFiles;
import cezve.loading.Loader;
import cezve.loading.Resolver;
import cezve.loading.Strings;
import cezve.loading.Types;
import cezve.machine.Handles;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Protocol;
import cezve.machine.Trap;
import cezve.machine.Utf8;
import cezve.memory.CallStack;
import cezve.memory.Collector;
import cezve.memory.FileCache;
import cezve.memory.Heap;
import cezve.memory.Hubs;
import cezve.memory.Metaspace;
import cezve.memory.Pool;
import cezve.memory.Roots;
import cezve.memory.Spaces;
import cezve.metadata.Klass;
import cezve.metadata.Method;
import cezve.metadata.SharedNames;
import cezve.optimiser.FirmwareFuser;
import cezve.optimiser.Optimiser;
import cezve.runtime.Backtraces;
import cezve.runtime.CallSite;
import cezve.threads.Scheduler;
import cezve.threads.Stack;
import cezve.threads.ThreadNatives;
import cezve.verifier.Verifier;

/** Where the chip starts: first once to build the zygote, and then from the zygote for every run. */
final class Boot {
    /** The default stack is this part of memory. */
    private static final int STACK_SHARE = 32;

    private static boolean isZygote;

    private Boot() {}

    /** It has no link and no locals, and never returns. */
    @Handles(Trap.RESET)
    static void reset() {
        boot(Magic.loadReference(Layout.BOOT_RECORD));
    }

    /** The first method on every stack but the boot stack. It has no link and no locals, and never returns. */
    @Handles(Trap.START)
    static void beginThread() {
        if (Scheduler.runningNumber == 0) {
            Mailbox.exit(Launcher.launch());
        }
        ThreadNatives.runAndEnd();
    }

    private static void boot(BootRecord record) {
        CallStack.limitBootStack(record.bootStack, record.memoryEnd);
        if (!isZygote) {
            buildZygote(record);
        }
        Mailbox.connect();
        Mailbox.send(Protocol.LAUNCH);
        int stackBytes = Mailbox.receive();
        Stack.startOnNew(stackBytes != 0 ? stackBytes : record.memoryEnd / STACK_SHARE);
    }

    private static void buildZygote(BootRecord record) {
        Metaspace.setUp(record.bootStack);
        Spaces.setUp();
        FileCache.drop();
        SharedNames.setUp(Metaspace.array(SharedNames.BUCKETS));
        Pool.setUp(record.poolUsed);
        Roots.setUp(record.roots);
        Collector.setUp(record.stackCacheSlots);
        Clock.setUp(record.clockMegahertz);
        Hubs.setUp();
        CallSite.setUp();
        Backtraces.setUp();
        CodeWriter.setUp();
        ClassWriter.setUp();
        Scheduler.setUp(record.memoryEnd);
        Loader.setUp(record.replaced);
        for (LinkedClass linked : record.classes) {
            linked.adopt();
        }
        Types.setUp();
        Verifier.setUp();
        Strings.setUp();
        startLibrary();
        Concatenation.setUp();
        Heap.prepareError();
        Stack.prepareError();
        for (LinkedClass linked : record.classes) {
            linked.resolveRest();
        }
        Startup.warmUp();
        prepareExit();
        CallStack.running.isEnding = false;
        ClassFiles.keepCommonest();
        CallSite.forgetAll();
        if (record.hasOptimiser) {
            fuseFirmware(record);
        }
        Collector.collectAll();
        isZygote = true;
        Mailbox.send(Protocol.SNAPSHOT);
        Mailbox.send(Spaces.zeroedEnd());
        Mailbox.send(Metaspace.bottom());
    }

    private static void fuseFirmware(BootRecord record) {
        Optimiser.setUp(record.hasFpu, record.memoryEnd);
        for (LinkedClass linked : record.classes) {
            for (int index : linked.observed) {
                Optimiser.observe(linked.type.method(index));
            }
            for (int index : linked.inlined) {
                FirmwareFuser.alwaysInline(linked.type.method(index));
            }
        }
        FirmwareFuser.begin();
        for (LinkedClass linked : record.classes) {
            FirmwareFuser.fuse(linked.type);
        }
        FirmwareFuser.end();
    }

    private static void startLibrary() {
        Initialiser.initialise(Types.string);
        Initialiser.initialise(Types.classType);
        shadow.jdk.internal.misc.UnsafeConstants.ADDRESS_SIZE0 = Long.BYTES;
        shadow.jdk.internal.misc.UnsafeConstants.PAGE_SIZE = 4096;
        shadow.java.lang.System.setJavaLangAccess();
        startMainThread();
        Startup.start();
    }

    /** The constructor asks for the current thread, so that has to be the object under construction. */
    private static void startMainThread() {
        shadow.java.lang.ThreadGroup system = new shadow.java.lang.ThreadGroup();
        Object group = new shadow.java.lang.ThreadGroup(system, "main", Thread.MAX_PRIORITY, false);
        Initialiser.initialise(Types.thread);
        shadow.java.lang.Thread main = (shadow.java.lang.Thread) Heap.newInstance(Types.thread);
        ThreadNatives.adoptMain(main);
        Utf8 descriptor = Magic.utf8("(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
        Method constructor = Resolver.requireMethod(Types.thread, Magic.utf8("<init>"), descriptor);
        Magic.call(main, group, "main", Linker.entryOf(constructor));
        main.eetop = Magic.pointerTo(Scheduler.running);
    }

    /** {@code System.exit} opens the reserves only some calls in, and must get that far when the pool is full. */
    private static void prepareExit() {
        Klass shutdown = Loader.load(Magic.utf8("java/lang/Shutdown"));
        Utf8 takesStatus = Magic.utf8("(I)V");
        prepareCall(Loader.load(Magic.utf8("java/lang/System")), Magic.utf8("exit"), takesStatus);
        prepareCall(Loader.load(Magic.utf8("java/lang/Runtime")), Magic.utf8("getRuntime"),
                Magic.utf8("()Ljava/lang/Runtime;"));
        prepareCall(shutdown, Magic.utf8("exit"), takesStatus);
        prepareCall(shutdown, Magic.utf8("logRuntimeExit"), takesStatus);
    }

    private static void prepareCall(Klass owner, Utf8 name, Utf8 descriptor) {
        Initialiser.initialise(owner);
        Linker.cellOf(Resolver.requireMethod(owner, name, descriptor));
    }
}
