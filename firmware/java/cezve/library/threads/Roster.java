package cezve.library.threads;

import java.util.ArrayList;
import java.util.List;

/** The live threads, in the order of their start. Thousands of them mostly end in that order too. */
final class Roster {
    /** It has no thread. */
    private static final Roster HEAD = new Roster(null);
    private static Roster last = HEAD;

    private final Thread thread;
    private Roster next;

    private Roster(Thread thread) {
        this.thread = thread;
    }

    static void add(Thread thread) {
        last = last.next = new Roster(thread);
    }

    static void remove(Thread thread) {
        Roster before = HEAD;
        while (before.next.thread != thread) {
            before = before.next;
        }
        before.next = before.next.next;
        last = before.next == null ? before : last;
    }

    static List<Thread> all() {
        List<Thread> threads = new ArrayList<>();
        for (Roster entry = HEAD.next; entry != null; entry = entry.next) {
            threads.add(entry.thread);
        }
        return threads;
    }
}
