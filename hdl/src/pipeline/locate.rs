//! Finds the stack-cache positions of a micro-op's slots.

use super::fused::Named;
use super::late::Late;
use crate::prelude::*;

bundles! {
    /// The position that each `Place` starts from. They are ready before the microcode word is.
    Bases {
        stack: Position,
        local: Position,
        next_local: Position,
        /// For an operand the link, and for a destination the arguments.
        frame: Position,
        virtual_receiver: Position,
        interface_receiver: Position,
        window: Position,
        indexed: Position,
    }
}

/// Finds the stack-cache positions of a local and of the one after it, as `isa::frames` lays them out.
#[derive(LogicBlock, Default)]
pub struct Locals {
    /// The local's number, as the bytecode has it.
    pub index: Signal<In, Bits<16>>,
    pub frame: Signal<In, Frame>,
    pub named: Signal<Out, Position>,
    /// Where the high word of a pair is. The link may lie between the two.
    pub following: Signal<Out, Position>,
    first: Signal<Local, Position>,
    offset: Signal<Local, Position>,
    is_argument: Signal<Local, Bit>,
}

impl Logic for Locals {
    #[hdl_gen]
    fn update(&mut self) {
        self.first.next = bit_cast::<POSITION_BITS, _>(self.frame.val().first_argument);
        self.offset.next = bit_cast::<POSITION_BITS, _>(self.index.val());
        self.is_argument.next =
            !self.index.val().get_bits::<8>(8).any() && self.index.val().get_bits::<8>(0) < self.frame.val().arguments;
        self.named.next = self.frame.val().beyond_link + self.offset.val();
        if self.is_argument.val() {
            self.named.next = self.first.val() + self.offset.val();
        }
        self.following.next = self.frame.val().beyond_link + self.offset.val() + 1;
        if self.is_argument.val() && self.index.val().get_bits::<8>(0) != self.frame.val().arguments - 1 {
            self.following.next = self.first.val() + self.offset.val() + 1;
        }
    }
}

/// Finds where one operand or destination of a micro-op is. It has no registers.
#[derive(LogicBlock, Default)]
pub struct Locate {
    pub bases: Signal<In, Bases>,
    /// A fused instruction's slots, and those after them.
    pub low_words: Signal<In, Named>,
    pub high_words: Signal<In, Named>,
    /// A producer is folded into the group, and stands for the top of the stack.
    pub is_folded: Signal<In, Bit>,
    /// That producer pushes a constant.
    pub folds_constant: Signal<In, Bit>,
    /// That producer pushes two slots.
    pub is_pair: Signal<In, Bit>,
    pub place: Signal<In, Place>,
    /// From the place; signed.
    pub offset: Signal<In, Bits<4>>,
    /// It counts only if the source is a slot.
    pub position: Signal<Out, Position>,
    pub source: Signal<Out, Source>,
    mask: Parameter<POSITION_BITS>,
    runs_fused_code: Parameter<1>,
    /// An operand's position goes straight to the stack cache, so the adders come before the choice.
    position_choice: [Late<POSITION_BITS>; 5],
    fused_choice: Late<POSITION_BITS>,
    words: Signal<Local, Named>,
    is_fused: Signal<Local, Bit>,
    rest: Signal<Local, Position>,
    is_named: Signal<Local, Bit>,
    is_following: Signal<Local, Bit>,
    signed_offset: Signal<Local, Position>,
}

impl Locate {
    pub fn new(config: &Config) -> Self {
        Locate {
            mask: Parameter::new(config.stack_cache_slots - 1),
            runs_fused_code: Parameter::new(config.optimiser.into()),
            ..Default::default()
        }
    }
}

impl Logic for Locate {
    #[hdl_gen]
    fn update(&mut self) {
        self.signed_offset.next = bits_from_signed::<POSITION_BITS, _>(signed_cast(self.offset.val()));
        self.is_named.next = self.place.val() == Place::Local
            || (self.is_folded.val() && (self.place.val() == Place::Top || self.place.val() == Place::Under));
        self.is_following.next = (self.is_pair.val() && self.place.val() == Place::Top)
            || (self.place.val() == Place::Local && self.offset.val().get_bit(0));
        match self.place.val() {
            Place::VirtualReceiver => self.rest.next = self.bases.val().virtual_receiver,
            Place::InterfaceReceiver => self.rest.next = self.bases.val().interface_receiver,
            _ => self.rest.next = self.bases.val().indexed,
        }
        self.position_choice[0].chooses.next = self.is_following.val();
        self.position_choice[0].chosen.next = self.bases.val().next_local;
        self.position_choice[0].other.next = self.bases.val().local;
        self.position_choice[1].chooses.next = self.place.val() == Place::Window;
        self.position_choice[1].chosen.next = self.bases.val().window + self.signed_offset.val();
        self.position_choice[1].other.next = self.bases.val().frame + self.signed_offset.val();
        self.position_choice[2].chooses.next =
            self.place.val() == Place::Stack || self.place.val() == Place::Top || self.place.val() == Place::Under;
        self.position_choice[2].chosen.next = self.bases.val().stack + self.signed_offset.val();
        self.position_choice[2].other.next = self.rest.val();
        self.position_choice[3].chooses.next = self.place.val() == Place::Window
            || self.place.val() == Place::Link
            || self.place.val() == Place::Arguments;
        self.position_choice[3].chosen.next = self.position_choice[1].value.val();
        self.position_choice[3].other.next = self.position_choice[2].value.val();
        self.words.next = self.low_words.val();
        if self.offset.val().get_bit(0) {
            self.words.next = self.high_words.val();
        }
        self.is_fused.next = self.runs_fused_code.val().any()
            && (self.place.val() == Place::Main || self.place.val() == Place::Left || self.place.val() == Place::Right);
        match self.place.val() {
            Place::Left => self.fused_choice.chosen.next = self.words.val().left,
            Place::Right => self.fused_choice.chosen.next = self.words.val().right,
            _ => self.fused_choice.chosen.next = self.words.val().main,
        }
        self.fused_choice.chooses.next = self.is_fused.val();
        self.fused_choice.other.next = self.position_choice[0].value.val();
        self.position_choice[4].chooses.next = self.is_named.val() || self.is_fused.val();
        self.position_choice[4].chosen.next = self.position_choice[0].value.val();
        if self.runs_fused_code.val().any() {
            self.position_choice[4].chosen.next = self.fused_choice.value.val();
        }
        self.position_choice[4].other.next = self.position_choice[3].value.val();
        self.position.next = self.position_choice[4].value.val() & self.mask.val();
        if self.place.val() == Place::Nowhere {
            self.source.next = Source::Zero;
        } else if self.place.val() == Place::Immediate {
            self.source.next = Source::Immediate;
        } else if self.place.val() == Place::Callee {
            self.source.next = Source::Shape;
            if self.offset.val().get_bit(0) {
                self.source.next = Source::Constants;
            }
        } else if self.folds_constant.val() && self.place.val() == Place::Top && self.is_pair.val() {
            self.source.next = Source::Zero;
        } else if self.folds_constant.val() && (self.place.val() == Place::Top || self.place.val() == Place::Under) {
            self.source.next = Source::Produced;
        } else {
            self.source.next = Source::Slot;
        }
    }
}
