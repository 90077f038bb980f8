//! Finds the stack-cache positions of a micro-op's slots.

use crate::prelude::*;
use crate::roms;

bundles! {
    /// The position that each `Place` starts from. They are ready before the microcode word is.
    Bases {
        stack: Position,
        top: Position,
        local: Position,
        next_local: Position,
        link: Position,
        arguments: Position,
        virtual_receiver: Position,
        interface_receiver: Position,
        window: Position,
        indexed: Position,
    }
}

/// Reads the local or constant that one bytecode names.
#[derive(LogicBlock, Default)]
pub struct Naming {
    pub opcode: Signal<In, Bits<8>>,
    /// The two bytes after it, the first highest.
    pub operand: Signal<In, Bits<16>>,
    pub frame: Signal<In, Frame>,
    pub is_local: Signal<Out, Bit>,
    pub constant: Signal<Out, Bits<16>>,
    pub named_local: Signal<Out, Position>,
    pub next_local: Signal<Out, Position>,
    traits: Lookup<Traits>,
    index: Signal<Local, Bits<16>>,
    arguments: Signal<Local, Bits<16>>,
    direct: Signal<Local, Position>,
}

impl Naming {
    pub fn new(config: &Config) -> Self {
        Naming { traits: roms::traits(config), ..Default::default() }
    }
}

impl Logic for Naming {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("The local or constant that a bytecode names. Locals past the arguments lie beyond the link.");
        self.traits.index.next = self.opcode.val();
        self.is_local.next = self.traits.data.val().pushes_local;
        if self.traits.data.val().has_short {
            self.index.next = self.operand.val();
            self.constant.next = self.operand.val();
        } else if self.traits.data.val().has_byte {
            self.index.next = self.operand.val() >> 8;
            self.constant.next = bits_from_signed::<16, _>(signed_cast(self.operand.val().get_bits::<8>(8)));
        } else {
            self.index.next = bit_cast::<16, _>(self.traits.data.val().implied.get_bits::<2>(0));
            self.constant.next = bits_from_signed::<16, _>(signed_cast(self.traits.data.val().implied));
        }
        self.arguments.next = bit_cast::<16, _>(self.frame.val().arguments);
        self.direct.next = bit_cast::<POSITION_BITS, _>(self.frame.val().first_argument)
            + bit_cast::<POSITION_BITS, _>(self.index.val());
        self.named_local.next = self.direct.val();
        if self.index.val() >= self.arguments.val() {
            self.named_local.next = self.direct.val() + LINK_SLOTS;
        }
        self.next_local.next = self.direct.val() + 1;
        if self.index.val() >= self.arguments.val() || self.index.val() == self.arguments.val() - 1 {
            self.next_local.next = self.direct.val() + (LINK_SLOTS + 1);
        }
    }
}

#[derive(LogicBlock, Default)]
pub struct Locate {
    pub bases: Signal<In, Bases>,
    pub top_is_constant: Signal<In, Bit>,
    pub place: Signal<In, Place>,
    pub offset: Signal<In, Bits<4>>,
    pub position: Signal<Out, Position>,
    pub source: Signal<Out, Source>,
    mask: Parameter<POSITION_BITS>,
    base: Signal<Local, Position>,
    unmasked: Signal<Local, Position>,
}

impl Locate {
    pub fn new(config: &Config) -> Self {
        Locate { mask: Parameter::new(config.stack_cache_slots - 1), ..Default::default() }
    }
}

impl Logic for Locate {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("Where one operand or destination is in the stack cache.");
        match self.place.val() {
            Place::Link => self.base.next = self.bases.val().link,
            Place::Arguments => self.base.next = self.bases.val().arguments,
            Place::Window => self.base.next = self.bases.val().window,
            Place::VirtualReceiver => self.base.next = self.bases.val().virtual_receiver,
            Place::InterfaceReceiver => self.base.next = self.bases.val().interface_receiver,
            Place::Indexed => self.base.next = self.bases.val().indexed,
            _ => self.base.next = self.bases.val().stack,
        }
        if self.place.val() == Place::Top {
            self.unmasked.next = self.bases.val().top;
        } else if self.place.val() != Place::Local {
            self.unmasked.next = self.base.val() + bits_from_signed::<POSITION_BITS, _>(signed_cast(self.offset.val()));
        } else if self.offset.val().get_bit(0) {
            self.unmasked.next = self.bases.val().next_local;
        } else {
            self.unmasked.next = self.bases.val().local;
        }
        self.position.next = self.unmasked.val() & self.mask.val();
        if self.place.val() == Place::Nowhere {
            self.source.next = Source::Zero;
        } else if self.place.val() == Place::Immediate {
            self.source.next = Source::Immediate;
        } else if self.place.val() == Place::Top && self.top_is_constant.val() {
            self.source.next = Source::Produced;
        } else {
            self.source.next = Source::Slot;
        }
    }
}
