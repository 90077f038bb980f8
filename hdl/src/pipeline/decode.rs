//! Stage 2: steps through a group's routine, one micro-op a cycle, and keeps the stack pointer.

use super::fused::FusedOperands;
use super::locate::{Bases, Locals, Locate};
use crate::prelude::*;
use crate::roms;

/// Chooses the next address of the microcode, in one level of logic.
#[derive(LogicBlock, Default)]
struct RoutineChoice {
    /// The value is the fetched opcode's routine, and else `other`.
    pub chooses: Signal<In, Bit>,
    pub opcode: Signal<In, SplitOpcode>,
    pub other: Signal<In, MicroAddress>,
    pub value: Signal<Out, MicroAddress>,
}

impl Logic for RoutineChoice {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("(* keep_hierarchy *)");
        self.value.next = self.other.val();
        if self.chooses.val() {
            self.value.next = bit_cast::<MICRO_ADDRESS_BITS, _>(self.opcode.val().near | self.opcode.val().far);
            if self.opcode.val().is_fused {
                self.value.next = bit_cast::<MICRO_ADDRESS_BITS, _>(self.opcode.val().near | self.opcode.val().far)
                    | FIRST_FUSED_ROUTINE;
            }
        }
    }
}

/// Stage 2: issues a group's micro-ops, one in each cycle, finds their slots, and keeps the stack pointer.
///
/// It takes the next group with its last micro-op. It issues a bubble first if the group needs a result that is late.
/// After a flush it issues the fault's routine, with the faulting group's address and stack pointer.
#[derive(LogicBlock, Default)]
pub struct Decode {
    pub clock: Signal<In, Clock>,
    pub frozen: Signal<In, Bit>,
    pub flush: Signal<In, Flush>,
    pub steering: Signal<In, Steering>,
    pub redirect: Signal<In, Redirect>,
    pub frame: Signal<In, Frame>,
    pub fetched: Signal<In, Fetched>,
    /// The opcode that chooses the fetched group's routine.
    pub fetched_opcode: Signal<In, SplitOpcode>,
    /// The next stage holds a group's last micro-op, and its result is late.
    pub follows_late: Signal<In, Bit>,
    /// It takes `fetched` in this cycle, unless the pipeline is frozen.
    pub advances: Signal<Out, Bit>,
    /// The two bytes after the group's first opcode, the first highest.
    pub first_operand: Signal<Out, Bits<16>>,
    pub group: Signal<Out, Group>,
    pub uop: Signal<Out, MicroOp>,
    pub decoded: Signal<Out, Decoded>,
    pub destination: Signal<Out, Destination>,
    sequence_rom: BlockRom<Sequencing>,
    microcode_rom: BlockRom<MicroOp>,
    /// The producer's, then the consumer's.
    opcode_traits: [Lookup<Traits>; 2],
    /// For the operands, then for the destination.
    locals: [Locals; 2],
    fused: FusedOperands,
    routine_choice: RoutineChoice,
    /// A, B and the destination.
    locate: [Locate; 3],
    held: DFF<Fetched>,
    valid: DFF<Bit>,
    first: DFF<Bit>,
    sp: DFF<Slot>,
    folded: Signal<Local, Bit>,
    is_pair: Signal<Local, Bit>,
    needs_result: Signal<Local, Bit>,
    waits: Signal<Local, Bit>,
    after_opcode: Signal<Local, Word>,
    operand: Signal<Local, Word>,
    bases: Signal<Local, Bases>,
    /// The first step is common to all extended opcodes, and the operand byte chooses the second.
    is_extended: Signal<Local, Bit>,
    routine: Signal<Local, RoutineNumber>,
    fault_routine: Signal<Local, RoutineNumber>,
    micro_address: Signal<Local, MicroAddress>,
}

impl Decode {
    pub fn new(config: &Config) -> Self {
        let (sequence_rom, microcode_rom) = roms::microcode(config);
        let opcode_traits = std::array::from_fn(|_| roms::traits(config));
        let locate = std::array::from_fn(|_| Locate::new(config));
        Decode {
            sequence_rom,
            microcode_rom,
            opcode_traits,
            locate,
            fused: FusedOperands::new(config),
            ..Default::default()
        }
    }
}

impl Logic for Decode {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, held, valid, first, sp);
        clock!(self, clock, sequence_rom, microcode_rom);
        self.fused.group.next = self.held.q.val();
        self.fused.frame.next = self.frame.val();
        self.uop.next = self.microcode_rom.data.val();
        if self.fused.is_fused.val() && self.microcode_rom.data.val().alu == Alu::Fpu {
            self.uop.next.literal =
                self.microcode_rom.data.val().literal | bit_cast::<16, _>(self.fused.operation.val());
        }
        self.folded.next = self.held.q.val().producer_length.any();
        self.after_opcode.next =
            self.held.q.val().bytes.get_bits::<32>(8) >> (bit_cast::<5, _>(self.held.q.val().producer_length) << 3);
        self.operand.next = (self.after_opcode.val() << 24)
            | ((self.after_opcode.val() & 0xff00) << 8)
            | ((self.after_opcode.val() >> 8) & 0xff00)
            | (self.after_opcode.val() >> 24);

        self.first_operand.next =
            (self.held.q.val().bytes.get_bits::<16>(8) << 8) | (self.held.q.val().bytes.get_bits::<16>(8) >> 8);
        self.opcode_traits[0].index.next = self.held.q.val().bytes.get_bits::<8>(0);
        self.opcode_traits[1].index.next = self.held.q.val().routine.get_bits::<8>(0);
        self.is_pair.next = self.folded.val() && self.opcode_traits[0].data.val().is_pair;

        // Only a group's first bytecode reads a local.
        self.locals[0].index.next = self.held.q.val().local;
        if self.opcode_traits[1].data.val().has_short {
            self.locals[1].index.next = self.operand.val().get_bits::<16>(16);
        } else if self.opcode_traits[1].data.val().has_byte {
            self.locals[1].index.next = self.operand.val().get_bits::<16>(16) >> 8;
        } else {
            self.locals[1].index.next = bit_cast::<16, _>(self.opcode_traits[1].data.val().implied.get_bits::<2>(0));
        }
        self.locals[0].frame.next = self.frame.val();
        self.locals[1].frame.next = self.frame.val();
        if self.opcode_traits[0].data.val().has_short {
            self.decoded.next.produced = self.first_operand.val();
        } else if self.opcode_traits[0].data.val().has_byte {
            self.decoded.next.produced =
                bits_from_signed::<16, _>(signed_cast(self.first_operand.val().get_bits::<8>(8)));
        } else {
            self.decoded.next.produced =
                bits_from_signed::<16, _>(signed_cast(self.opcode_traits[0].data.val().implied));
        }

        self.group.next.consumer_sp = self.sp.q.val() + self.folded.val();
        if self.is_pair.val() {
            self.group.next.consumer_sp = self.sp.q.val() + 2;
        }
        self.group.next.sp = self.sp.q.val();
        if self.fused.is_fused.val() {
            self.group.next.sp = self.fused.sp.val();
            self.group.next.consumer_sp = self.fused.sp.val();
        }
        self.bases.next.stack = bit_cast::<POSITION_BITS, _>(self.group.val().consumer_sp);
        self.bases.next.local = self.locals[0].named.val();
        self.bases.next.next_local = self.locals[0].following.val();
        self.bases.next.frame = bit_cast::<POSITION_BITS, _>(self.frame.val().pointer);
        self.bases.next.virtual_receiver = bit_cast::<POSITION_BITS, _>(self.group.val().sp)
            - bit_cast::<POSITION_BITS, _>(self.operand.val().get_bits::<RECEIVER_BITS>(RECEIVER_SHIFT));
        self.bases.next.interface_receiver = bit_cast::<POSITION_BITS, _>(self.group.val().sp)
            - bit_cast::<POSITION_BITS, _>(self.operand.val().get_bits::<8>(8));
        self.bases.next.window = bit_cast::<POSITION_BITS, _>(self.frame.val().low);
        self.bases.next.indexed = self.frame.val().index;
        for i in 0..3 {
            self.locate[i].bases.next = self.bases.val();
            self.locate[i].low_words.next = self.fused.low_words.val();
            self.locate[i].high_words.next = self.fused.high_words.val();
            self.locate[i].is_folded.next = self.folded.val();
            self.locate[i].folds_constant.next = self.folded.val() && !self.opcode_traits[0].data.val().pushes_local;
            self.locate[i].is_pair.next = self.is_pair.val();
        }
        self.locate[2].bases.next.local = self.locals[1].named.val();
        self.locate[2].bases.next.next_local = self.locals[1].following.val();
        self.locate[2].bases.next.frame = bit_cast::<POSITION_BITS, _>(self.frame.val().first_argument);
        self.locate[0].place.next = self.sequence_rom.data.val().a;
        self.locate[0].offset.next = self.sequence_rom.data.val().a_offset;
        self.locate[1].place.next = self.sequence_rom.data.val().b;
        self.locate[1].offset.next = self.sequence_rom.data.val().b_offset;
        self.locate[2].place.next = self.sequence_rom.data.val().destination;
        self.locate[2].offset.next = self.sequence_rom.data.val().destination_offset;
        self.decoded.next.a = self.locate[0].source.val();
        self.decoded.next.a_position = self.locate[0].position.val();
        self.decoded.next.b = self.locate[1].source.val();
        self.decoded.next.b_position = self.locate[1].position.val();
        self.decoded.next.operand = self.operand.val();
        self.destination.next.writes = self.sequence_rom.data.val().destination != Place::Nowhere;
        self.destination.next.position = self.locate[2].position.val();

        if self.fused.is_fused.val() {
            self.needs_result.next = self.first.q.val() && self.fused.waits.val();
        } else if self.folded.val() {
            self.needs_result.next = self.sequence_rom.data.val().waits_folded;
        } else {
            self.needs_result.next = self.sequence_rom.data.val().waits;
        }
        self.waits.next = self.valid.q.val()
            && self.follows_late.val()
            && !(self.held.q.val().first_absent || self.held.q.val().second_absent)
            && self.needs_result.val();
        self.advances.next =
            !self.valid.q.val() || (self.uop.val().last && !self.waits.val() && !self.redirect.val().steps);
        self.group.next.valid = self.valid.q.val() && !self.waits.val();
        if !self.valid.q.val() {
            self.group.next.activity = Activity::Branch;
        } else if self.waits.val() {
            self.group.next.activity = Activity::LoadUse;
        } else {
            self.group.next.activity = Activity::Execute;
        }
        self.group.next.first = self.first.q.val();
        self.group.next.pc = self.held.q.val().pc;
        self.is_extended.next = self.held.q.val().routine == EXTENDED;
        self.routine.next = self.held.q.val().routine;
        if self.is_extended.val() {
            self.routine.next =
                bit_cast::<ROUTINE_BITS, _>(self.held.q.val().bytes.get_bits::<EXTENSION_BITS>(8)) | FIRST_EXTENDED;
        }
        self.group.next.routine = self.routine.val();
        self.group.next.producer_length = self.held.q.val().producer_length;
        self.group.next.length = self.held.q.val().length;
        self.group.next.first_absent = self.held.q.val().first_absent;
        self.group.next.second_absent = self.held.q.val().second_absent;
        self.group.next.is_known = self.held.q.val().is_known;
        self.group.next.predicted = self.held.q.val().predicted;
        self.group.next.first_opcode = self.held.q.val().bytes.get_bits::<8>(0);
        self.group.next.polls = !self.fused.is_fused.val() || self.fused.polls.val();
        self.group.next.pushes_local = self.folded.val() && self.opcode_traits[0].data.val().pushes_local;

        self.fault_routine.next =
            bit_cast::<ROUTINE_BITS, { Fault::BITS }>(self.flush.val().fault.into()) | FIRST_FAULT_ROUTINE;
        if self.flush.val().active {
            self.micro_address.next = bit_cast::<MICRO_ADDRESS_BITS, _>(self.fault_routine.val());
        } else if self.redirect.val().steps {
            self.micro_address.next = self.redirect.val().step_target;
        } else if self.is_extended.val() && self.first.q.val() {
            self.micro_address.next = bit_cast::<MICRO_ADDRESS_BITS, _>(self.routine.val());
        } else {
            self.micro_address.next = self.sequence_rom.data.val().next;
        }
        self.routine_choice.chooses.next =
            !self.flush.val().active && !self.redirect.val().steps && (!self.valid.q.val() || self.uop.val().last);
        self.routine_choice.opcode.next = self.fetched_opcode.val();
        self.routine_choice.other.next = self.micro_address.val();
        self.sequence_rom.index.next = bit_cast::<14, _>(self.routine_choice.value.val());
        self.microcode_rom.index.next = bit_cast::<14, _>(self.routine_choice.value.val());
        self.sequence_rom.read.next = self.flush.val().active || (!self.frozen.val() && !self.waits.val());
        self.microcode_rom.read.next = self.flush.val().active || (!self.frozen.val() && !self.waits.val());

        if self.flush.val().active {
            self.held.d.next.pc = self.flush.val().pc;
            self.held.d.next.bytes = 0.into();
            self.held.d.next.routine = self.fault_routine.val();
            self.held.d.next.producer_length = 0.into();
            self.held.d.next.length = self.flush.val().length;
            self.held.d.next.first_absent = false;
            self.held.d.next.second_absent = false;
            self.held.d.next.predicted = false;
            self.valid.d.next = true;
            self.first.d.next = false;
            self.sp.d.next = self.flush.val().sp;
        } else if !self.frozen.val() {
            self.valid.d.next = !self.redirect.val().ends_group;
            self.first.d.next = self.advances.val() || self.waits.val();
            if self.advances.val() {
                self.held.d.next = self.fetched.val();
            }
            if self.redirect.val().ends_group {
                self.sp.d.next = self.redirect.val().sp;
            } else if self.steering.val().sets_sp {
                self.sp.d.next = self.steering.val().sp;
            } else if self.valid.q.val() && self.advances.val() {
                self.sp.d.next =
                    self.group.val().consumer_sp + bits_from_signed::<SLOT_BITS, _>(signed_cast(self.uop.val().pushes));
            }
        }
    }
}
