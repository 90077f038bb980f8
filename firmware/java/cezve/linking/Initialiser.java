package cezve.linking;

import cezve.library.FailedInitialisers;
import cezve.loading.Mirrors;
import cezve.machine.Implements;
import cezve.machine.Magic;
import cezve.metadata.Frames;
import cezve.metadata.Klass;
import cezve.metadata.Method;
import cezve.threads.Scheduler;
import cezve.threads.Stack;
import cezve.threads.Task;
import cezve.verifier.Verifier;

/** Initialises classes (JVMS 5.5). */
public final class Initialiser {
    private Initialiser() {}

    public static void initialise(Klass type) {
        Verifier.link(type);
        Linkage linkage = Linkage.of(type);
        while (linkage.state == Linkage.INITIALISING && linkage.initialiser != Scheduler.running) {
            linkage.isAwaited = true;
            Scheduler.awaitClass();
        }
        if (linkage.state == Linkage.FAILED) {
            throw FailedInitialisers.errorFor(Mirrors.of(type));
        }
        if (linkage.state != Linkage.UNINITIALISED) {
            return;
        }
        Stack.ensureRoom();
        Task self = Scheduler.running;
        linkage.state = Linkage.INITIALISING;
        linkage.initialiser = self;
        linkage.outerInitialising = self.initialising;
        self.initialising = type;
        try {
            if (!type.isInterface()) {
                if (type.parent != null) {
                    initialise(type.parent);
                }
                initialiseInterfaces(type);
            }
            Method initialiser = type.declaredMethod(Magic.utf8("<clinit>"), Magic.utf8("()V"));
            if (initialiser != null) {
                Magic.call(Linker.entryOf(initialiser));
            }
            linkage.state = Linkage.INITIALISED;
            linkage.earlySites = SavedSite.dropAll(linkage.earlySites);
            Statics.noteConstants(type);
        } catch (Throwable thrown) {
            throw failure(type, thrown);
        } finally {
            self.initialising = linkage.outerInitialising;
            if (linkage.state != Linkage.INITIALISED) {
                linkage.state = Linkage.FAILED;
                linkage.earlySites = SavedSite.restoreAll(linkage.earlySites);
            }
            if (linkage.isAwaited) {
                Scheduler.wakeAllAwaitingClass();
            }
        }
    }

    public static boolean isInitialised(Klass type) {
        return Linkage.of(type).state == Linkage.INITIALISED;
    }

    /** Initialises a class for a site in another, which is about to be rewritten. */
    public static void initialiseFor(Klass owner, int pc, Klass type) {
        initialise(type);
        Linkage linkage = Linkage.of(type);
        // A class's own initialiser never runs again, so its sites need no record.
        if (linkage.state == Linkage.INITIALISING && !Frames.methodAt(owner, pc).name.is(Magic.utf8("<clinit>"))) {
            linkage.earlySites = SavedSite.add(linkage.earlySites, pc);
        }
    }

    /** Another thread must not find a way past the locks of the classes that this one is initialising. */
    @Implements("Scheduler.beforeSwitch")
    static void hideProgress(Task task) {
        for (Klass type = task.initialising; type != null; ) {
            Linkage linkage = Linkage.of(type);
            linkage.earlySites = SavedSite.restoreAll(linkage.earlySites);
            type = linkage.outerInitialising;
        }
    }

    /** Only the running thread's classes have early sites. */
    public static void forgetZeroedSites() {
        for (Klass type = Scheduler.running.initialising; type != null; type = Linkage.of(type).outerInitialising) {
            Linkage.of(type).earlySites = SavedSite.dropZeroed(Linkage.of(type).earlySites);
        }
    }

    /** Each comes after its own superinterfaces. The class's parent may not have reached them yet. */
    private static void initialiseInterfaces(Klass type) {
        for (Klass direct : type.interfaces) {
            for (Klass inherited : direct.allInterfaces) {
                initialiseIfItHasDefaults(inherited);
            }
            initialiseIfItHasDefaults(direct);
        }
    }

    private static void initialiseIfItHasDefaults(Klass implemented) {
        if (!isInitialised(implemented) && implemented.declaresDefaultMethod) {
            initialise(implemented);
        }
    }

    /** Records why a class has failed, unless there is no room for that, and returns what its first user gets. */
    private static Error failure(Klass type, Throwable thrown) {
        try {
            if (!(thrown instanceof VirtualMachineError)) {
                FailedInitialisers.record(Mirrors.of(type), thrown);
            }
        } catch (VirtualMachineError noRoom) {
            // Later users' errors then have no cause.
        }
        return thrown instanceof Error error ? error : new ExceptionInInitializerError(thrown);
    }
}
