package cezve.memory;

import cezve.machine.Frequent;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.NoAllocation;
import cezve.metadata.Klass;

/** What the hardware reads of a class. Only a class that has instances gets a hub. */
public final class Hubs {
    /** Past this size a type's answer evicts another instead of growing the table. A method's never does. */
    private static final int MAX_ANSWERS_FOR_TYPES = 1024;

    /** A table of one empty entry. */
    private static int noAnswers;
    /** The list of those that have been asked about a class that can be unloaded. */
    private static Instances firstAsked;

    private Hubs() {}

    public static void setUp() {
        noAnswers = Metaspace.allocate(8);
    }

    /** The pool index by which code names a class. The hub is there, and the class in the next word. */
    public static int keyOf(Klass type) {
        Instances instances = (Instances) type.instances;
        if (instances.key == 0) {
            instances.key = Pool.reserve(type, 2);
            Magic.storeInt(Pool.address(instances.key), instances.hub);
            Magic.storeReference(Pool.address(instances.key + 1), type);
        }
        return instances.key;
    }

    @NoAllocation
    @Frequent
    public static Klass withKey(int key) {
        return Magic.loadReference(Layout.POOL + 4 + 4 * key);
    }

    public static int of(Klass type) {
        Instances instances = (Instances) type.instances;
        if (instances.hub == 0) {
            int elementKey = type.component == null || type.component.primitive != 0 ? 0 : keyOf(type.component);
            int hub = Metaspace.allocate(type, Layout.HUB_VTABLE + 4 * instances.vtableLength);
            Magic.storeInt(hub + Layout.HUB_SIZE, instances.size);
            Magic.storeReference(hub + Layout.HUB_CLASS, type);
            Magic.storeInt(hub + Layout.HUB_ANSWERS, noAnswers);
            Magic.storeInt(hub + Layout.HUB_ELEMENT_KEY, elementKey);
            instances.hub = hub;
            if (instances.key != 0) {
                Magic.storeInt(Pool.address(instances.key), hub);
            }
        }
        return instances.hub;
    }

    /** Records whether a class is a subtype of the one with a key, and returns that. */
    public static boolean answerSubtype(Klass type, int key) {
        boolean answer = type.isSubtypeOf(withKey(key));
        record(of(type), key, answer ? 1 : 0, MAX_ANSWERS_FOR_TYPES);
        Instances instances = Instances.of(type);
        if (withKey(key).arena != null && !instances.wasAsked) {
            instances.wasAsked = true;
            instances.nextAsked = firstAsked;
            firstAsked = instances;
        }
        return answer;
    }

    /** A dead class's key may go to another. The answers on live ones are given again when they are needed. */
    public static void forgetAnswersOnArenas() {
        for (; firstAsked != null; firstAsked = firstAsked.nextAsked) {
            firstAsked.wasAsked = false;
            int table = Magic.loadInt(firstAsked.hub + Layout.HUB_ANSWERS);
            int last = table + 8 * Magic.loadInt(firstAsked.hub + Layout.HUB_ANSWER_MASK);
            for (int entry = table; entry <= last; entry += 8) {
                boolean isOnType = Magic.loadInt(entry) != 0 && (Magic.loadInt(entry + 4) >>> 1) == 0;
                if (isOnType && withKey(Magic.loadInt(entry)).arena != null) {
                    Magic.storeLong(entry, 0);
                }
            }
        }
    }

    /** Whether a hub's class is dead. It takes 0 too. */
    @NoAllocation
    public static boolean isDead(int hub) {
        return hub != 0 && Arena.isDead(Magic.loadReference(hub + Layout.HUB_CLASS));
    }

    public static void answerCall(Klass type, int selector, int entry) {
        record(of(type), selector, entry, Layout.POOL_WORDS);
    }

    /** What an object's class has recorded for a key, or 0. */
    @NoAllocation
    public static int answerOf(Object object, int key) {
        return answerIn(Magic.hubOf(object), key);
    }

    @NoAllocation
    public static int answerIn(int hub, int key) {
        int entry = Magic.loadInt(hub + Layout.HUB_ANSWERS) + 8 * (key & Magic.loadInt(hub + Layout.HUB_ANSWER_MASK));
        return Magic.loadInt(entry) == key ? Magic.loadInt(entry + 4) : 0;
    }

    /** The table is direct-mapped, and doubles until the key has an entry to itself. */
    private static void record(int hub, int key, int answer, int maxEntries) {
        while (true) {
            int mask = Magic.loadInt(hub + Layout.HUB_ANSWER_MASK);
            int table = Magic.loadInt(hub + Layout.HUB_ANSWERS);
            int entry = table + 8 * (key & mask);
            int occupant = Magic.loadInt(entry);
            if (table != noAnswers && (occupant == 0 || occupant == key || mask + 1 >= maxEntries)) {
                Magic.storeInt(entry, key);
                Magic.storeInt(entry + 4, answer);
                return;
            }
            int largerMask = (mask << 1) | 7;
            int larger = Metaspace.allocate(Magic.loadReference(hub + Layout.HUB_CLASS), 8 * (largerMask + 1));
            for (int old = table; old <= table + 8 * mask; old += 8) {
                if (Magic.loadInt(old) != 0) {
                    Magic.storeLong(larger + 8 * (Magic.loadInt(old) & largerMask), Magic.loadLong(old));
                }
            }
            Magic.storeInt(hub + Layout.HUB_ANSWERS, larger);
            Magic.storeInt(hub + Layout.HUB_ANSWER_MASK, largerMask);
        }
    }
}
