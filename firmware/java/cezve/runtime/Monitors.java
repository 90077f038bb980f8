package cezve.runtime;

import cezve.classes.Types;
import cezve.machine.Handles;
import cezve.machine.Layout;
import cezve.machine.Trap;
import cezve.memory.Heap;
import cezve.memory.Raw;

/**
 * Monitors. The running thread lists each entry that it has yet to exit, so a monitor's count is how often it
 * is listed, and its owner is the thread that lists it.
 */
public final class Monitors {
    private static Object[] entered;
    private static int count;

    private Monitors() {}

    public static void setUp() {
        entered = (Object[]) Heap.newArray(Types.arrayOf(Types.object), 16);
    }

    @Handles(Trap.MONITOR_ENTER)
    static void enter(Object object) {
        if (object == null) {
            throw new NullPointerException();
        }
        if (count == entered.length) {
            Object[] larger = new Object[2 * count];
            Raw.copy(entered, Layout.ARRAY_ELEMENTS, larger, Layout.ARRAY_ELEMENTS, 4 * count);
            entered = larger;
        }
        entered[count++] = object;
    }

    @Handles(Trap.MONITOR_EXIT)
    static void exit(Object object) {
        Object[] list = entered;
        int last = count - 1;
        if (last < 0 || list[last] != object) {
            list[requireOwner(object)] = list[last];
        }
        list[last] = null;
        count = last;
    }

    /** The position of the newest entry into a monitor, or -1. */
    public static int find(Object object) {
        if (object == null) {
            throw new NullPointerException();
        }
        int index = count - 1;
        while (index >= 0 && entered[index] != object) {
            index--;
        }
        return index;
    }

    public static int requireOwner(Object object) {
        int index = find(object);
        if (index < 0) {
            throw new IllegalMonitorStateException("current thread is not owner");
        }
        return index;
    }
}
