//! Throwing is quick, and what it remembers of a frame never sends an exception to the wrong handler.

use crate::support::{MACHINE, compile};
use cezve::EngineKind;
use cezve::bench::measure_operations;

/// More call sites than the firmware's table of them has records.
const METHODS: usize = 200;

/// In a chain of calls, each method catches one of three classes, and only if the exception is meant for it.
#[test]
fn each_exception_reaches_its_handler_through_many_sites() {
    let classes = ["IllegalStateException", "ArithmeticException", "AssertionError"];
    let methods: String = (0..METHODS)
        .map(|index| {
            let (next, class, locals) = (index + 1, classes[index % 3], "long spare = 1;".repeat(index % 2));
            format!(
                "static int m{index}(int meant) {{
                    {locals}
                    try {{ return m{next}(meant); }} catch ({class} thrown) {{
                        if (meant != {index}) throw thrown;
                        return 1000 * meant + thrown.getStackTrace().length;
                    }}
                }}\n"
            )
        })
        .collect();
    let [first, second, third] = classes;
    let source = format!(
        "class Main {{
            {methods}
            static int m{METHODS}(int meant) {{
                if (meant % 3 == 2) throw new {third}();
                throw meant % 3 == 0 ? new {first}() : new {second}();
            }}
            public static void main(String[] args) {{
                for (int meant = 0; meant < {METHODS}; meant += 17) System.out.println(m0(meant));
            }}
        }}"
    );
    let expected: String = (0..METHODS).step_by(17).map(|meant| format!("{}\n", 1000 * meant + METHODS + 2)).collect();
    assert_eq!(crate::reference::agree(EngineKind::Model, &compile(&source), b"").1, expected);
}

/// The budgets leave room for the misses of another layout.
#[test]
fn slow_paths_keep_to_their_budgets() {
    let costs = measure_operations(&MACHINE).unwrap();
    let budgets = [
        ("synchronized-method", 25),
        ("synchronized-block", 25),
        ("compare-and-set", 25),
        ("int-view-of-bytes", 170),
        ("copy-16-bytes", 120),
        ("copy-1024-bytes", 1000),
        ("new-256-bytes", 280),
        ("throw-through-5", 600),
        ("new-exception-and-throw", 4500),
        ("reflective-call", 800),
    ];
    for (operation, budget) in budgets {
        let (_, cycles) = costs.cycles.iter().find(|(name, _)| name == operation).unwrap();
        assert!(*cycles < budget, "{operation} takes {cycles} cycles");
    }
}
