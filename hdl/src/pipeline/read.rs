//! Stage 3: the stack cache, immediates, the plan for forwarding, and early jumps.

use super::early_jumps::EarlyJumps;
use crate::prelude::*;

/// Gives one operand's value, and says whether an older micro-op will replace it.
#[derive(LogicBlock, Default)]
struct Select {
    pub source: Signal<In, Source>,
    pub position: Signal<In, Position>,
    /// What the block RAMs have for a slot or for the callee.
    pub cached: Signal<In, Tagged>,
    pub immediate: Signal<In, Word>,
    /// The folded constant; signed.
    pub produced: Signal<In, Bits<16>>,
    /// The destinations of execute, memory and commit, and of what has just left commit.
    pub older: [Signal<In, Destination>; 4],
    /// The result of the micro-op in commit.
    pub committed: Signal<In, Tagged>,
    /// The result of the micro-op that has just left commit.
    pub retired: Signal<In, Tagged>,
    pub value: Signal<Out, Tagged>,
    /// In the next cycle, take the memory stage's result instead.
    pub from_memory: Signal<Out, Bit>,
    /// In the next cycle, take the commit stage's result instead.
    pub from_commit: Signal<Out, Bit>,
    wanted: Signal<Local, Destination>,
    matches: [Signal<Local, Bit>; 4],
}

impl Logic for Select {
    #[hdl_gen]
    fn update(&mut self) {
        self.wanted.next.writes = true;
        self.wanted.next.position = self.position.val();
        for i in 0..4 {
            self.matches[i].next = self.source.val() == Source::Slot && self.older[i].val() == self.wanted.val();
        }
        self.from_memory.next = self.matches[0].val();
        self.from_commit.next = self.matches[1].val();
        match self.source.val() {
            Source::Zero => self.value.next = 0.into(),
            Source::Immediate => self.value.next = bit_cast::<33, _>(self.immediate.val()),
            Source::Produced => {
                self.value.next = bit_cast::<33, _>(bits_from_signed::<32, _>(signed_cast(self.produced.val())))
            }
            _ => self.value.next = self.cached.val(),
        }
        if self.matches[2].val() {
            self.value.next = self.committed.val();
        } else if self.matches[3].val() {
            self.value.next = self.retired.val();
        }
    }
}

/// Stage 3: reads the stack cache, makes immediates, displacements and branch targets, and jumps early.
///
/// An operand that the micro-op in execute or memory will write is only marked, and execute takes it a cycle later.
/// Commit writes the stack cache through this block.
#[derive(LogicBlock, Default)]
pub struct Read {
    pub clock: Signal<In, Clock>,
    pub frozen: Signal<In, Bit>,
    pub next_decoded: Signal<In, Decoded>,
    pub group: Signal<In, Group>,
    pub uop: Signal<In, MicroOp>,
    pub frame: Signal<In, Frame>,
    /// The address of the store that the write barrier noticed.
    pub crossing: Signal<In, Bits<ADDRESS_BITS>>,
    /// The destinations of execute, memory and commit.
    pub older: [Signal<In, Destination>; 3],
    pub callee: Signal<In, Callee>,
    /// The pool index of the call that last looked in the call cache.
    pub key: Signal<In, Bits<16>>,
    /// The micro-op in commit completes in this cycle.
    pub commits: Signal<In, Bit>,
    /// The result of the micro-op in commit.
    pub committed: Signal<In, Tagged>,
    pub operands: Signal<Out, Operands>,
    pub early_jump: Signal<Out, EarlyJump>,
    last_position: Parameter<32>,
    /// One copy for each operand.
    stack_cache: [BlockRam<Tagged>; 2],
    select: [Select; 2],
    early_jumps: EarlyJumps,
    decoded: DFF<Decoded>,
    /// The stack cache took this while it was being read.
    retired: DFF<Tagged>,
    retired_to: DFF<Destination>,
    operand: Signal<Local, Word>,
    pc: Signal<Local, Pc>,
    next_pc: Signal<Local, Pc>,
    immediate: Signal<Local, Word>,
    from_operand: Signal<Local, Bits<20>>,
}

impl Read {
    pub fn new(config: &Config) -> Self {
        Read {
            last_position: Parameter::new(config.stack_cache_slots - 1),
            early_jumps: EarlyJumps::new(config),
            stack_cache: std::array::from_fn(|_| BlockRam::new(config.stack_cache_slots)),
            ..Default::default()
        }
    }
}

impl Logic for Read {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, decoded, retired, retired_to);
        clock!(self, clock, early_jumps);
        if !self.frozen.val() {
            self.decoded.d.next = self.next_decoded.val();
            self.retired.d.next = self.committed.val();
            self.retired_to.d.next.writes = self.commits.val() && self.older[2].val().writes;
            self.retired_to.d.next.position = self.older[2].val().position;
        }
        self.operand.next = self.decoded.q.val().operand;
        self.pc.next = self.group.val().pc + bit_cast::<PC_BITS, _>(self.group.val().producer_length);
        self.next_pc.next = self.group.val().pc + bit_cast::<PC_BITS, _>(self.group.val().length);
        match self.uop.val().immediate {
            Immediate::Literal => self.immediate.next = bits_from_signed::<32, _>(signed_cast(self.uop.val().literal)),
            Immediate::HighLiteral => self.immediate.next = bit_cast::<32, _>(self.uop.val().literal) << 16,
            Immediate::Byte => {
                self.immediate.next = bits_from_signed::<32, _>(signed_cast(self.operand.val().get_bits::<8>(24)))
            }
            Immediate::Short => {
                self.immediate.next = bits_from_signed::<32, _>(signed_cast(self.operand.val().get_bits::<16>(16)))
            }
            Immediate::Index => self.immediate.next = self.operand.val() >> 16,
            Immediate::Increment => {
                self.immediate.next = bits_from_signed::<32, _>(signed_cast(self.operand.val().get_bits::<8>(16)))
            }
            Immediate::WideIncrement => {
                self.immediate.next = bits_from_signed::<32, _>(signed_cast(self.operand.val().get_bits::<16>(0)))
            }
            Immediate::Wide => self.immediate.next = self.operand.val(),
            Immediate::Pc => self.immediate.next = bit_cast::<32, _>(self.pc.val()),
            Immediate::NextPc => self.immediate.next = bit_cast::<32, _>(self.next_pc.val()),
            Immediate::Frame => {
                self.immediate.next = bit_cast::<32, _>(self.frame.val().pointer)
                    | (bit_cast::<32, _>(self.frame.val().arguments) << ARGUMENTS_SHIFT)
            }
            Immediate::Low => self.immediate.next = bit_cast::<32, _>(self.frame.val().low),
            Immediate::LowAddress => {
                self.immediate.next = bit_cast::<32, _>(self.frame.val().low) << SLOT_ADDRESS_SHIFT
            }
            Immediate::Crossing => self.immediate.next = bit_cast::<32, _>(self.crossing.val()),
            Immediate::Key => self.immediate.next = bit_cast::<32, _>(self.key.val()),
            Immediate::HighIndex => self.immediate.next = self.operand.val() & 0xffff_0000_u64,
            Immediate::Small => {
                self.immediate.next = bits_from_signed::<32, _>(signed_cast(self.operand.val().get_bits::<8>(8)))
            }
            Immediate::Pointer => self.immediate.next = (self.operand.val() >> 8) << 2,
            _ => self.immediate.next = self.last_position.val(),
        }

        self.stack_cache[0].read_index.next = bit_cast::<14, _>(self.next_decoded.val().a_position);
        self.stack_cache[1].read_index.next = bit_cast::<14, _>(self.next_decoded.val().b_position);
        self.select[0].source.next = self.decoded.q.val().a;
        self.select[0].position.next = self.decoded.q.val().a_position;
        self.select[1].source.next = self.decoded.q.val().b;
        self.select[1].position.next = self.decoded.q.val().b_position;
        for i in 0..2 {
            self.stack_cache[i].clock.next = self.clock.val();
            self.stack_cache[i].read.next = !self.frozen.val();
            self.stack_cache[i].write.next = self.commits.val() && self.older[2].val().writes;
            self.stack_cache[i].write_index.next = bit_cast::<14, _>(self.older[2].val().position);
            self.stack_cache[i].write_data.next = self.committed.val();
            self.select[i].cached.next = self.stack_cache[i].read_data.val();
            self.select[i].immediate.next = self.immediate.val();
            self.select[i].produced.next = self.decoded.q.val().produced;
            self.select[i].committed.next = self.committed.val();
            self.select[i].retired.next = self.retired.q.val();
            self.select[i].older[3].next = self.retired_to.q.val();
            for j in 0..3 {
                self.select[i].older[j].next = self.older[j].val();
            }
        }
        if self.decoded.q.val().b == Source::Shape {
            self.select[1].cached.next = bit_cast::<33, _>(self.callee.val().shape);
        } else if self.decoded.q.val().b == Source::Constants {
            self.select[1].cached.next = bit_cast::<33, _>(self.callee.val().constants);
        }
        self.operands.next.a = self.select[0].value.val();
        self.operands.next.a_from_memory = self.select[0].from_memory.val();
        self.operands.next.a_from_commit = self.select[0].from_commit.val();
        self.operands.next.b = self.select[1].value.val();
        self.operands.next.b_from_memory = self.select[1].from_memory.val();
        self.operands.next.b_from_commit = self.select[1].from_commit.val();

        match self.uop.val().displacement {
            Displacement::IndexBytes => {
                self.from_operand.next = bit_cast::<20, _>(self.operand.val().get_bits::<16>(16))
            }
            Displacement::IndexWords => {
                self.from_operand.next = bit_cast::<20, _>(self.operand.val().get_bits::<16>(16)) << 2
            }
            Displacement::ByteWords => {
                self.from_operand.next = bit_cast::<20, _>(self.operand.val().get_bits::<8>(24)) << 2
            }
            Displacement::VtableWords => {
                self.from_operand.next = bit_cast::<20, _>(self.operand.val().get_bits::<VTABLE_INDEX_BITS>(16)) << 2
            }
            Displacement::Site => {
                self.from_operand.next = bit_cast::<20, _>(self.group.val().pc.get_bits::<SITE_BITS>(0))
            }
            _ => self.from_operand.next = 0.into(),
        }
        self.operands.next.displacement =
            self.from_operand.val() + bits_from_signed::<20, _>(signed_cast(self.uop.val().offset));
        self.operands.next.target = self.next_pc.val();
        if self.uop.val().control == Control::Branch && !self.group.val().predicted {
            self.operands.next.target =
                self.pc.val() + bits_from_signed::<PC_BITS, _>(signed_cast(self.operand.val().get_bits::<16>(16)));
        }

        self.early_jumps.frozen.next = self.frozen.val();
        self.early_jumps.group.next = self.group.val();
        self.early_jumps.control.next = self.uop.val().control;
        self.early_jumps.frame.next = self.frame.val();
        self.early_jumps.older[0].next = self.older[1].val();
        self.early_jumps.older[1].next = self.older[2].val();
        self.early_jumps.committed.next = self.committed.val();
        self.early_jumps.retired.next = self.retired.q.val();
        self.early_jumps.cached.next = self.stack_cache[0].read_data.val();
        self.early_jumps.entry.next = self.callee.val().entry;
        self.early_jump.next = self.early_jumps.jump.val();
    }
}
