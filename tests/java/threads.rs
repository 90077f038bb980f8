//! What only a machine with a cycle counter can show of threads.

use crate::support::{Case, Folder, MACHINE, compile, console, run};
use cezve::diff::{Comparison, Pair, compare};
use cezve::{Config, Ending, EngineKind, Machine};
use rayon::prelude::*;

#[test]
fn a_deadlock_ends_the_run_with_a_dump() {
    let folder = Folder::new();
    folder.write_classes(&compile(
        "import java.util.concurrent.locks.*;
        public class Main {
            public static void main(String[] args) throws Exception {
                java.lang.ref.Cleaner.create();
                ReentrantLock lock = new ReentrantLock();
                Thread other = new Thread(() -> { lock.lock(); synchronized (System.err) {} }, \"other\");
                synchronized (System.err) {
                    other.start();
                    Thread.sleep(3_600_000);
                    lock.lock();
                }
            }
        }",
    ));
    for (command, status) in [("run", 1), ("run --engine reference", 1), ("diff", 0)] {
        let outcome = folder.cezve(&format!("{command} Main"));
        let expected = [
            "Deadlock",
            "\"main\" WAITING on java.util.concurrent.locks.ReentrantLock$NonfairSync, held by \"other\"",
            "\tat Main.main(Main.java:10)",
            "\"other\" BLOCKED on java.io.PrintStream, held by \"main\"\n\tat Main.lambda$main$0(Main.java:6)",
        ];
        assert!(outcome.status == status && expected.iter().all(|text| outcome.err.contains(text)), "{outcome:?}");
    }
}

#[test]
fn a_sleep_takes_its_time_in_cycles_and_wakes_promptly_beside_a_busy_thread() {
    let program = compile(
        "public class Main {
            public static void main(String[] args) throws Exception {
                Thread.sleep(60_000);
                for (int i = 0; i < 3; i++) Thread.ofPlatform().daemon().start(() -> { while (true) {} });
                long latest = 0;
                for (int i = 0; i < 20; i++) {
                    long start = System.nanoTime();
                    Thread.sleep(3);
                    if (i > 9) latest = Math.max(latest, System.nanoTime() - start - 3_000_000);
                }
                System.out.print(latest / 1000);
            }
        }",
    );
    let (late_microseconds, _, stats) = run(EngineKind::Model, &program, &[]);
    assert!((0..500).contains(&late_microseconds.parse::<i32>().unwrap()), "{late_microseconds}");
    let minute = 60_000_000 * u64::from(MACHINE.config.clock_mhz);
    assert!((minute / 100 * 99..=minute).contains(&stats.phases["idle"]), "{stats:?}");
}

#[test]
fn running_out_of_threads_is_an_error_that_passes() {
    let program = compile(
        "import java.util.*;
        public class Main {
            public static void main(String[] args) throws Exception {
                for (int round = 0; round < 2; round++) {
                    List<Thread> all = new ArrayList<>();
                    try {
                        while (true) all.add(Thread.ofPlatform().start(() -> java.util.concurrent.locks.LockSupport.park()));
                    } catch (OutOfMemoryError e) {
                        for (Thread thread : all) { thread.interrupt(); thread.join(); }
                        System.out.println(all.size() > 10_000);
                    }
                }
            }
        }",
    );
    let (output, ending, _) = run(EngineKind::Model, &program, &[]);
    assert_eq!((output.as_str(), ending), ("true\ntrue\n", Ending::Exit(0)));
}

/// They are folded while they sleep, and each wakes to find its frames as it left them.
#[test]
fn ten_thousand_virtual_threads_sleep_at_once() {
    let source = "
        static final CountDownLatch ASLEEP = new CountDownLatch(10_000), MORNING = new CountDownLatch(1);
        static long descend(int depth, String kept) throws Exception {
            if (depth > 0) return kept.length() + descend(depth - 1, kept + depth);
            ASLEEP.countDown();
            MORNING.await();
            Thread.sleep(100);
            return kept.hashCode();
        }
        void main() throws Exception {
            var sum = new AtomicLong();
            try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
                IntStream.range(0, 10_000).forEach(index -> executor.submit(() -> sum.addAndGet(descend(index % 5, \"\" + index))));
                ASLEEP.await();
                System.gc();
                MORNING.countDown();
            }
            IO.println(sum);
        }";
    let folder = crate::support::Folder::new();
    let expected = folder.write_classes(&compile(source)).java("Main").out;
    folder.cezve("run Main").prints(&expected);
}

/// A slower clock makes a time slice fewer cycles, so the alarm rings in many other places.
#[test]
fn switches_are_replayed_wherever_they_fall() {
    let machine = Machine::new(Config { clock_mhz: 10, ..Config::default() }, None).unwrap();
    ["threads/ExecutorsAndFutures", "threads/Monitors", "own/Concurrency"].par_iter().for_each(|name| {
        let (case, (console, output)) = (Case::named(name), console(&[]));
        let pair = Pair::Reference(EngineKind::Model);
        let comparison = compare(&machine, pair, &case.program, console, None, &mut Default::default()).unwrap();
        assert!(matches!(comparison, Comparison::Agreed(..)), "{comparison:?}");
        assert_eq!(output.text(), case.output);
    });
}
