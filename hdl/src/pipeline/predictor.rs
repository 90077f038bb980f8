//! The branch table, which sends fetch to a branch's target in the next cycle.
//!
//! Its tags are whole and it forgets a branch before other code takes its place, so only the direction can be wrong. What fetch reads changes
//! only with a redirection, which drops all that was fetched before.

use crate::prelude::*;

bundles! {
    Prediction {
        valid: Bit,
        taken: Bit,
        tag: Bits<BRANCH_TAG_BITS>,
        /// From the group to the target; signed.
        distance: Bits<17>,
    }
}

/// Splits an address into its place in the branch table and its tag. Branches are at least three bytes apart, so the
/// place skips the lowest bit.
#[derive(LogicBlock, Default)]
struct Split {
    pub pc: Signal<In, Pc>,
    pub index: Signal<Out, Index>,
    pub tag: Signal<Out, Bits<BRANCH_TAG_BITS>>,
    index_mask: Parameter<14>,
    tag_mask: Parameter<BRANCH_TAG_BITS>,
}

impl Logic for Split {
    #[hdl_gen]
    fn update(&mut self) {
        self.index.next = self.pc.val().get_bits::<14>(1) & self.index_mask.val();
        self.tag.next = (((self.pc.val().get_bits::<BRANCH_TAG_BITS>(LEAST_INDEX_BITS) >> 1) << 1)
            & self.tag_mask.val())
            | bit_cast::<BRANCH_TAG_BITS, _>(self.pc.val().get_bits::<1>(0));
    }
}

/// Says whether the branch table's entry is the fetched group's.
#[derive(LogicBlock, Default)]
struct TagComparison {
    pub entry: Signal<In, Prediction>,
    pub tag: Signal<In, Bits<BRANCH_TAG_BITS>>,
    /// A later stage sends fetch elsewhere.
    pub jumps: Signal<In, Bit>,
    pub is_known: Signal<Out, Bit>,
    /// The entry is the group's and says that it is taken, and nothing `jumps`.
    pub is_followed: Signal<Out, Bit>,
    /// That, or `jumps`.
    pub leaves: Signal<Out, Bit>,
    /// Constants don't reach into a block whose hierarchy is kept.
    tag_mask: Parameter<BRANCH_TAG_BITS>,
}

impl Logic for TagComparison {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("(* keep_hierarchy *)");
        self.is_known.next =
            self.entry.val().valid && !((self.entry.val().tag ^ self.tag.val()) & self.tag_mask.val()).any();
        self.is_followed.next = !self.jumps.val() && self.is_known.val() && self.entry.val().taken;
        self.leaves.next = self.jumps.val() || self.is_followed.val();
    }
}

/// The branch table: the direction and target of each branch that has been taken.
///
/// It is read with `next_pc`, and answers for `pc` in the next cycle. It learns only from branches that commit.
#[derive(LogicBlock, Default)]
pub struct Predictor {
    pub clock: Signal<In, Clock>,
    pub refill: Signal<In, Maintenance>,
    pub forgetting: Signal<In, Forgetting>,
    /// Fetch goes on to `next_pc`.
    pub moves: Signal<In, Bit>,
    pub next_pc: Signal<In, Pc>,
    pub pc: Signal<In, Pc>,
    /// A later stage sends fetch elsewhere.
    pub jumps: Signal<In, Bit>,
    /// The memory stage's group.
    pub group: Signal<In, Group>,
    /// `group` is a branch, and will commit.
    pub resolves: Signal<In, Bit>,
    pub redirect: Signal<In, Redirect>,
    /// The table has the group at `pc`.
    pub is_known: Signal<Out, Bit>,
    /// The group at `pc` is predicted to be a taken branch.
    pub taken: Signal<Out, Bit>,
    /// `taken`, and not `jumps`.
    pub is_followed: Signal<Out, Bit>,
    /// `taken`, or `jumps`.
    pub leaves: Signal<Out, Bit>,
    /// From `pc` to the predicted target; signed.
    pub distance: Signal<Out, Bits<17>>,
    /// Of `next_pc`, `pc`, the redirection's target and `group`.
    split: [Split; 4],
    branch_table: BlockRam<Prediction>,
    /// A branch that was predicted rightly last time survives one surprise.
    sureness: LutRam<Bit>,
    comparison: TagComparison,
    surprises: Signal<Local, Bit>,
}

impl Predictor {
    pub fn new(config: &Config) -> Self {
        let entries = config.branch_table_entries;
        // A tag has the lowest bit of the address, and those above the index.
        let tag_bits = ((1 << BRANCH_TAG_BITS) - 2 * (entries >> LEAST_INDEX_BITS)) | 1;
        let tag_mask = || Parameter::new(tag_bits);
        let stored = Prediction { valid: true, taken: true, tag: tag_bits.to_bits(), distance: Bits::mask() };
        let split = |_| Split { index_mask: Parameter::new(entries - 1), tag_mask: tag_mask(), ..Default::default() };
        Predictor {
            split: std::array::from_fn(split),
            comparison: TagComparison { tag_mask: tag_mask(), ..Default::default() },
            branch_table: BlockRam::new(entries).storing(stored),
            sureness: LutRam::new(entries),
            ..Default::default()
        }
    }
}

impl Logic for Predictor {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, branch_table, sureness);
        self.split[0].pc.next = self.next_pc.val();
        self.split[1].pc.next = self.pc.val();
        self.split[2].pc.next = self.redirect.val().target;
        self.split[3].pc.next = self.group.val().pc;
        self.branch_table.read.next = self.moves.val();
        self.branch_table.read_index.next = self.split[0].index.val();
        self.comparison.entry.next = self.branch_table.read_data.val();
        self.comparison.tag.next = self.split[1].tag.val();
        self.comparison.jumps.next = self.jumps.val();
        self.is_known.next = self.comparison.is_known.val();
        self.is_followed.next = self.comparison.is_followed.val();
        self.leaves.next = self.comparison.leaves.val();
        self.taken.next = self.is_known.val() && self.branch_table.read_data.val().taken;
        self.distance.next = self.branch_table.read_data.val().distance;

        // Fetch reads the target's entry in the cycle that writes the branch's, so the two must differ.
        self.surprises.next = self.redirect.val().ends_group && self.split[2].index.val() != self.split[3].index.val();
        self.sureness.read_index.next = self.split[3].index.val();
        self.sureness.write.next = self.resolves.val() && (self.group.val().is_known || self.surprises.val());
        self.sureness.write_index.next = self.split[3].index.val();
        self.sureness.write_data.next = !self.redirect.val().ends_group;

        self.branch_table.write.next = self.refill.val().clears
            || self.forgetting.val().is_active
            || (self.resolves.val()
                && self.surprises.val()
                && !(self.group.val().is_known && self.sureness.read_data.val()));
        self.branch_table.write_index.next = self.split[3].index.val();
        if self.refill.val().clears {
            self.branch_table.write_index.next = self.refill.val().line.get_bits::<14>(0);
        } else if self.forgetting.val().is_active {
            self.branch_table.write_index.next = self.forgetting.val().index;
        }
        self.branch_table.write_data.next.valid = !self.refill.val().clears && !self.forgetting.val().is_active;
        self.branch_table.write_data.next.taken = !self.group.val().predicted;
        self.branch_table.write_data.next.tag = self.split[3].tag.val();
        self.branch_table.write_data.next.distance =
            self.redirect.val().target.get_bits::<17>(0) - self.group.val().pc.get_bits::<17>(0);
    }
}
