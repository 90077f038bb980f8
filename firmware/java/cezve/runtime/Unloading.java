package cezve.runtime;

import cezve.linking.HandleCalls;
import cezve.linking.HotCalls;
import cezve.linking.Initialiser;
import cezve.linking.Receivers;
import cezve.loading.UserClasses;
import cezve.machine.Implements;
import cezve.memory.Hubs;
import cezve.metadata.Instructions;
import cezve.optimiser.Optimiser;

/** Has each layer forget the classes that are unloaded, since their addresses and pool words will serve others. */
final class Unloading {
    private Unloading() {}

    @Implements("Arenas.forgetDead")
    static void forgetDead() {
        HotCalls.forgetDeadSubclasses();
        HandleCalls.forgetLastEntries();
        UserClasses.forgetDead();
        Hubs.forgetAnswersOnArenas();
        Receivers.forgetDeadHubs();
        Optimiser.forgetDead();
        CallSite.forgetAll();
        Instructions.forgetTargets();
    }

    @Implements("Arenas.forgetZeroed")
    static void forgetZeroed() {
        HotCalls.forgetZeroedSites();
        Initialiser.forgetZeroedSites();
        Receivers.forgetZeroedSites();
    }
}
