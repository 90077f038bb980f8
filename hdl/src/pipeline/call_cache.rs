//! The call cache: what a call needs to know of a method, by its pool index and the receiver's hub.
//!
//! A call looks it up in decode, jumps to the entry in read, and checks the tag in execute. Microcode fills it.

use crate::prelude::*;
use cezve_cpu::isa::layout::HOT_POOL_WORDS;

bundles! {
    CallTag {
        valid: Bit,
        /// The hub. Without one, the bits of the key that a hot call has no room for: no hub is that low.
        owner: Bits<WORD_ADDRESS_BITS>,
        /// The key's other bits above the index.
        key: Bits<KEY_REST_BITS>,
    }

    CallEntry {
        valid: Bit,
        owner: Bits<WORD_ADDRESS_BITS>,
        key: Bits<KEY_REST_BITS>,
        entry: Pc,
        shape: Word,
        constants: Word,
    }
}

/// The call cache: a method's entry, shape and constants, by pool index and receiver's hub.
///
/// `callee` is for the micro-op in read, whether or not the entry is its own. `misses` tells that a stage later.
#[derive(LogicBlock, Default)]
pub struct CallCache {
    pub clock: Signal<In, Clock>,
    pub frozen: Signal<In, Bit>,
    /// After reset, this clears the entries.
    pub refill: Signal<In, Maintenance>,
    pub forgetting: Signal<In, Forgetting>,
    /// The control of the micro-op in decode.
    pub decoding: Signal<In, Control>,
    /// The control of the micro-op in read.
    pub reading: Signal<In, Control>,
    /// The control of the micro-op in execute.
    pub executing: Signal<In, Control>,
    /// The operand of the bytecode in decode.
    pub operand: Signal<In, Bits<16>>,
    /// A receiver's hub, as the data cache has it.
    pub cached_word: Signal<In, Word>,
    /// A receiver's hub a stage later, after a miss of the data cache.
    pub committed: Signal<In, Tagged>,
    /// The micro-op in execute is real, moves on, and nothing before it faults.
    pub proceeds: Signal<In, Bit>,
    /// Execute's operand A.
    pub a: Signal<In, Word>,
    /// Execute's operand B.
    pub b: Signal<In, Word>,
    /// Execute's displacement, which holds the call's pool index.
    pub displacement: Signal<In, Bits<20>>,
    pub callee: Signal<Out, Callee>,
    /// The entry was not that of the call now in execute.
    pub misses: Signal<Out, Bit>,
    /// The pool index of the last call.
    pub key: Signal<Out, Bits<16>>,
    /// The bits of a tag's key that the index doesn't give.
    key_mask: Parameter<KEY_REST_BITS>,
    call_table: BlockRam<CallEntry>,
    found: DFF<CallTag>,
    last_key: DFF<Bits<16>>,
    prepared: DFF<Callee>,
    hash: Signal<Local, Index>,
    hub: Signal<Local, Bits<WORD_ADDRESS_BITS>>,
    wanted: Signal<Local, CallTag>,
}

impl CallCache {
    pub fn new(config: &Config) -> Self {
        let entries = config.call_cache_entries;
        let key_mask = Parameter::new((HOT_POOL_WORDS - entries) >> LEAST_INDEX_BITS);
        CallCache { key_mask, call_table: BlockRam::new(entries), ..Default::default() }
    }
}

impl Logic for CallCache {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, found, last_key, prepared);
        clock!(self, clock, call_table);
        // If the hub missed the data cache, the table is read again once it has come.
        self.hash.next = 0.into();
        if self.frozen.val() {
            self.hash.next = self.committed.val().get_bits::<14>(2);
        } else if self.decoding.val() == Control::CallByHub {
            self.hash.next = self.cached_word.val().get_bits::<14>(2);
        }
        self.call_table.read_index.next = self.operand.val().get_bits::<14>(0) ^ self.hash.val();
        self.call_table.read.next = self.decoding.val() == Control::Call || self.decoding.val() == Control::CallByHub;
        if self.frozen.val() {
            self.call_table.read.next = self.reading.val() == Control::CallByHub;
        } else {
            self.found.d.next.valid = self.call_table.read_data.val().valid;
            self.found.d.next.owner = self.call_table.read_data.val().owner;
            self.found.d.next.key = self.call_table.read_data.val().key;
        }
        self.callee.next.entry = self.call_table.read_data.val().entry;
        self.callee.next.shape = self.call_table.read_data.val().shape;
        self.callee.next.constants = self.call_table.read_data.val().constants;

        self.hub.next = self.a.val().get_bits::<WORD_ADDRESS_BITS>(2);
        self.wanted.next.valid = true;
        self.wanted.next.key =
            self.displacement.val().get_bits::<KEY_REST_BITS>(LEAST_INDEX_BITS + 2) & self.key_mask.val();
        self.wanted.next.owner =
            bit_cast::<WORD_ADDRESS_BITS, _>(self.displacement.val().get_bits::<RECEIVER_BITS>(VTABLE_INDEX_BITS + 2));
        if self.executing.val() == Control::CallByHub {
            self.wanted.next.owner = self.hub.val();
        }
        self.misses.next = self.found.q.val() != self.wanted.val();
        self.key.next = self.last_key.q.val();
        if self.proceeds.val() && (self.executing.val() == Control::Call || self.executing.val() == Control::CallByHub)
        {
            self.last_key.d.next = self.displacement.val().get_bits::<16>(2);
        }

        if self.proceeds.val() && self.executing.val() == Control::Prepare {
            self.prepared.d.next.entry = self.a.val().get_bits::<PC_BITS>(0);
            self.prepared.d.next.shape = self.b.val();
        }
        self.call_table.write.next = self.refill.val().clears
            || self.forgetting.val().is_active
            || (self.proceeds.val() && self.executing.val() == Control::Teach);
        self.call_table.write_index.next = self.last_key.q.val().get_bits::<14>(0) ^ self.hub.val().get_bits::<14>(0);
        if self.refill.val().clears {
            self.call_table.write_index.next = self.refill.val().line.get_bits::<14>(0);
        } else if self.forgetting.val().is_active {
            self.call_table.write_index.next = self.forgetting.val().index;
        }
        self.call_table.write_data.next.valid = !self.refill.val().clears && !self.forgetting.val().is_active;
        self.call_table.write_data.next.owner = self.hub.val()
            | bit_cast::<WORD_ADDRESS_BITS, _>(self.last_key.q.val().get_bits::<RECEIVER_BITS>(VTABLE_INDEX_BITS));
        self.call_table.write_data.next.key =
            self.last_key.q.val().get_bits::<KEY_REST_BITS>(LEAST_INDEX_BITS) & self.key_mask.val();
        self.call_table.write_data.next.entry = self.prepared.q.val().entry;
        self.call_table.write_data.next.shape = self.prepared.q.val().shape;
        self.call_table.write_data.next.constants = self.b.val();
    }
}
