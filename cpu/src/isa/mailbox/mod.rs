//! The device registers, and the protocol by which the chip reaches its host.
//!
//! The chip writes a request to `DATA` a word at a time, then reads the reply from it. A *text* is a length in
//! bytes followed by the bytes, four to a word, lowest first.

mod service;

use crate::isa::layout::IO_BASE;
pub use service::*;

crate::constants! { MAILBOX:
    /// Register: the request and reply stream.
    DATA = IO_BASE;
    /// Register: the firmware writes the number of each `Phase` that it enters.
    PHASE = IO_BASE + 4;
    /// Its bits for that number.
    PHASE_MASK = 0x7f;
    /// Set in it for a collection of the nursery alone.
    MINOR = 0x80;
    /// From this bit up, when a collection starts or ends: the kilobytes that objects take.
    KILOBYTES_SHIFT = 8;
    /// Register: the cycle counter. It is on the chip.
    CYCLES_LOW = IO_BASE + 8;
    CYCLES_HIGH = IO_BASE + 12;
    /// Register, on the chip: write the cycles until the alarm rings, or 0 for never. It rings until the next
    /// write, and interrupts all but the firmware. A read waits until it rings.
    ALARM = IO_BASE + 16;
    /// The alarm counts in this many bits.
    ALARM_BITS = 24;

    /// Request: a status. The run ends.
    EXIT = 1;
    /// Request: a stream (1 or 2) and a text. Reply: 0, or the number of Linux's error.
    WRITE = 2;
    /// Request: the most bytes wanted, up to `MOST_INPUT_BYTES`, and a `WAIT_` value. Reply: a text of the standard
    /// input that is there, which is empty at its end. In place of its length may be the complement of an error's
    /// number, where that of 0 is `wire::NO_INPUT_YET`.
    READ = 3;
    /// Request: a text, the class's name. Reply: a `FROM_` word and, unless that is `FROM_NOWHERE`, two texts:
    /// the name of its module, and the class file.
    FIND_CLASS = 4;
    /// Request: nothing. Reply: the sizes of the stack, the heap and the nursery (0 for the default), 1 to enable
    /// assertions, the allocations between forced collections (0 for none), an `OPTIMISE_` value, the main class as a
    /// text, a count and that many texts for the arguments, then the same for properties, keys and values in turn.
    LAUNCH = 5;
    /// Request: the start and end of the memory that is free. The rest becomes the zygote, and the run ends.
    SNAPSHOT = 6;
    /// Request: nothing. The launcher has found no `main` to run, has said why, and is about to exit.
    REFUSE = 7;
    /// Request: a text that starts with a `Service`. Reply: a text.
    CALL = 8;
    /// Request: nothing. Reply: the bytes of standard input that can be read without waiting.
    AVAILABLE = 9;
    /// Request: nothing. Reply: the number of the signal that has told the host to stop, or 0. After the first such
    /// request, the host leaves it to the chip to end the run.
    SIGNAL = 10;

    MOST_INPUT_BYTES = 64 << 10;
    /// A thread that has got no input asks again after this much simulated time.
    INPUT_POLL_MILLISECONDS = 10;
    /// How long the host may wait for input. Not at all, since other threads are ready.
    WAIT_NOT = 0;
    /// For `INPUT_POLL_MILLISECONDS`, since others sleep. Their sleeps then keep to real time.
    WAIT_BRIEFLY = 1;
    /// Until there is some, since nothing else can happen. That takes no simulated time.
    WAIT_FOR_EVER = 2;

    OPTIMISE_NOTHING = 0;
    OPTIMISE_HOT_CODE = 1;
    /// All that runs is optimised at once, and leaves its fused code at random points.
    OPTIMISE_UNDER_STRESS = 2;

    FROM_NOWHERE = 0;
    FROM_JDK = 1;
    FROM_CLASS_PATH = 2;
}

crate::listed_enum! {
    /// What the chip's cycles are spent on. The firmware never announces `Trap`: that is its time in `Program`.
    Phase { Program, Trap, Load, Verify, Gc, Idle, Optimise }
}
