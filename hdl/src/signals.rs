//! The types and bundles of signals that blocks share.

pub use crate::control::*;
use crate::prelude::*;
use rust_hdl::prelude::{Signed, unsigned_cast};

pub type Word = Bits<32>;
/// A stack slot's contents: the value, and the tag in bit 32.
pub type Tagged = Bits<33>;
pub type Pc = Bits<PC_BITS>;
/// A slot's number in the whole stack.
pub type Slot = Bits<SLOT_BITS>;
/// A slot's place in the stack cache.
pub type Position = Bits<POSITION_BITS>;
pub type Line = Bits<LINE_BITS>;
pub type WordInLine = Bits<WORD_IN_LINE_BITS>;
pub type Hint = Bits<HINT_BITS>;
pub type RoutineNumber = Bits<ROUTINE_BITS>;
pub type MicroAddress = Bits<MICRO_ADDRESS_BITS>;

/// Sign extension. The macro takes any call named `bits…` for a cast, and the printer sees the signed operand.
pub fn bits_from_signed<const M: usize, const N: usize>(value: Signed<N>) -> Bits<M> {
    // rust-hdl's own `signed_bit_cast` recurses without end on the most negative value.
    let narrow = unsigned_cast(value);
    if narrow.get_bit(N - 1) { !bit_cast::<M, N>(!narrow) } else { bit_cast(narrow) }
}

/// Declares structs that travel as one signal. The printer gives each field a wire of its own.
macro_rules! bundles {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
        pub struct $name { $($(#[$field_doc])* pub $field: $type),* }
    )*};
}
pub(crate) use bundles;

bundles! {
    /// The part of a microcode word that decode uses up.
    Sequencing {
        a: Place,
        b: Place,
        destination: Place,
        a_offset: Bits<4>,
        b_offset: Bits<4>,
        destination_offset: Bits<4>,
        next: MicroAddress,
        /// As a group's first step, it needs the result of the group before: alone, and when folded.
        waits: Bit,
        waits_folded: Bit,
    }

    /// The part of a microcode word that travels down the pipeline.
    MicroOp {
        immediate: Immediate,
        /// The immediate's literal, or the target of `Control::Step`, or the FPU's operation.
        literal: Bits<16>,
        displacement: Displacement,
        offset: Bits<12>,
        scale: Scale,
        alu: Alu,
        tag: Tag,
        access: Access,
        control: Control,
        condition: Condition,
        pushes: Bits<4>,
        checks_null: Bit,
        loads: Bit,
        stores: Bit,
        last: Bit,
        ends_late: Bit,
        uses_frame: Bit,
    }

    /// What an opcode byte says without the microcode.
    Traits {
        length: Bits<3>,
        is_producer: Bit,
        is_consumer: Bit,
        is_pair: Bit,
        pushes_local: Bit,
        has_byte: Bit,
        has_short: Bit,
        /// The local or constant in the opcode itself; signed.
        implied: Bits<4>,
    }

    /// A group as fetch delivers it.
    Fetched {
        pc: Pc,
        /// From `pc` on, the first lowest.
        bytes: Bits<40>,
        routine: RoutineNumber,
        producer_length: Bits<2>,
        length: Bits<3>,
        /// The local that its first bytecode reads, if any.
        local: Bits<16>,
        /// The line at `pc`, or the one at `pc` + 4, is not cached: the rest is noise.
        first_absent: Bit,
        second_absent: Bit,
        /// The branch table has it, and has sent fetch to its target.
        is_known: Bit,
        predicted: Bit,
    }

    /// A fetched group's consumer, as two bytes of which one is zero. That leaves a level of logic to decode.
    SplitOpcode {
        near: Bits<8>,
        far: Bits<8>,
        /// It is a fused instruction's first byte.
        is_fused: Bit,
    }

    /// Which group a stage's micro-op belongs to.
    Group {
        /// `Execute`, or the reason for the bubble.
        activity: Activity,
        valid: Bit,
        first: Bit,
        pc: Pc,
        routine: RoutineNumber,
        producer_length: Bits<2>,
        length: Bits<3>,
        first_absent: Bit,
        second_absent: Bit,
        is_known: Bit,
        predicted: Bit,
        first_opcode: Bits<8>,
        /// Before the group.
        sp: Slot,
        /// As the consumer sees it.
        consumer_sp: Slot,
        pushes_local: Bit,
        /// The timer may stop it, unless it is the firmware's.
        polls: Bit,
    }

    /// Where a micro-op's operands are.
    Decoded {
        a: Source,
        b: Source,
        a_position: Position,
        b_position: Position,
        /// The four bytes after the consumer's opcode, the first highest.
        operand: Word,
        produced: Bits<16>,
    }

    Destination {
        writes: Bit,
        position: Position,
    }

    /// A micro-op's operands, but for results that were still in flight.
    Operands {
        a: Tagged,
        b: Tagged,
        a_from_memory: Bit,
        a_from_commit: Bit,
        b_from_memory: Bit,
        b_from_commit: Bit,
        displacement: Bits<20>,
        /// Where a branch goes if it surprises fetch.
        target: Pc,
    }

    /// What execute and memory have made of a micro-op.
    Outcome {
        result: Tagged,
        address: Word,
        /// Operand B; from the memory stage on, a store's data in its lanes.
        data: Word,
        fault: Fault,
        /// From the memory stage on. If there is no other fault, the index is out of bounds or the hub is another.
        faults: Bit,
        /// It is the first of a group, and only a lesser obstacle than these keeps that from starting.
        yields_to_barrier: Bit,
        yields_to_timer: Bit,
        ends_group: Bit,
        /// After `Bounds`: the array is a `boolean[]`.
        of_booleans: Bit,
        /// From the memory stage on: the data cache had the line of `address`.
        has_line: Bit,
        /// As the micro-op found it.
        frame: Word,
        /// Only for the trace.
        low: Slot,
    }

    /// The registers that describe the stack, but for the stack pointer.
    Frame {
        pointer: Slot,
        arguments: Bits<8>,
        first_argument: Slot,
        /// Where local 0 would be if it were no argument.
        beyond_link: Position,
        low: Slot,
        index: Position,
    }

    /// How execute changes the course of the stages before it. What they hold still runs.
    Steering {
        jumps: Bit,
        target: Pc,
        sets_sp: Bit,
        sp: Slot,
    }

    /// How the read stage changes the course of fetch.
    EarlyJump {
        jumps: Bit,
        /// The target comes from a block RAM, and is `late_target`.
        is_late: Bit,
        target: Pc,
        late_target: Pc,
    }

    /// What a comparison has decided, a stage later. The stages before then hold the wrong path.
    Redirect {
        /// Fetch must go to the target.
        ends_group: Bit,
        target: Pc,
        sp: Slot,
        /// A taken branch inside a routine.
        steps: Bit,
        step_target: MicroAddress,
    }

    /// What the call cache has for a method.
    Callee {
        entry: Pc,
        shape: Word,
        constants: Word,
    }

    /// A fault being taken: everything younger is dropped.
    Flush {
        active: Bit,
        fault: Fault,
        pc: Pc,
        length: Bits<3>,
        sp: Slot,
        /// As a link holds one.
        frame: Word,
    }

    /// How the stall unit works on the instruction cache while the pipeline is frozen.
    Maintenance {
        line: Line,
        word: WordInLine,
        data: Word,
        writes_word: Bit,
        writes_tag: Bit,
        /// After reset: that cache, the branch table and the call cache forget the entry that `line` numbers.
        clears: Bit,
        valid: Bit,
        /// The line has fused code.
        is_fused: Bit,
    }

    /// An entry that the branch table and the call cache are to empty.
    Forgetting {
        is_active: Bit,
        index: Index,
    }

    /// How the stall unit works on the data cache.
    Upkeep {
        way: Bit,
        /// What is read while the pipeline is frozen, unless it `rereads` the memory stage's address.
        read_index: Index,
        rereads: Bit,
        /// These bytes of `data` are written at `write_index`.
        lanes: Bits<4>,
        write_index: Index,
        data: Word,
        /// `way` takes `line`, and becomes the newest of its set.
        writes_tag: Bit,
        line: Line,
        is_dirty: Bit,
        /// After reset: both ways of the set of `line` are emptied instead.
        clears: Bit,
    }

    /// The refill that is under way.
    Refill {
        is_running: Bit,
        line: Line,
        /// A bit for each word that is in the cache.
        arrived: Bits<LINE_WORDS>,
    }

    /// What a way of a cache holds.
    LineState {
        valid: Bit,
        dirty: Bit,
        line: Line,
    }

    /// The master's side of a Wishbone B4 bus, with byte addresses. Memory is accessed in bursts of one line.
    Request {
        cyc: Bit,
        stb: Bit,
        we: Bit,
        adr: Word,
        dat: Word,
        sel: Bits<4>,
        cti: Bits<3>,
    }

    Response {
        ack: Bit,
        dat: Word,
    }

    /// What the last stage does in this cycle.
    Trace {
        activity: Activity,
        retires: Bit,
        pc: Pc,
        routine: RoutineNumber,
        folded: Bit,
        first_opcode: Bits<8>,
        fault: Fault,
        sp: Slot,
        frame: Word,
        low: Slot,
        writes: Bit,
        position: Position,
        result: Tagged,
        /// It is 7 for a whole line of zeros.
        stored_bytes: Bits<3>,
        /// It has looked for a line in the data cache, and has not found it.
        accesses: Bit,
        misses: Bit,
        address: Word,
        data: Word,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Source {
    Zero,
    Immediate,
    /// The folded constant.
    Produced,
    /// The callee's shape, from the call cache.
    Shape,
    /// The callee's constants, from the call cache.
    Constants,
    Slot,
}

impl LineState {
    /// The bits that a cache must store, if its tags are these bits of a line.
    pub fn bits_for(tag_mask: u32) -> LineState {
        LineState { valid: true, dirty: true, line: tag_mask.to_bits() }
    }
}
