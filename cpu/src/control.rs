//! The values that control the datapath. The RTL expands the same list into its own enums.

/// Calls `$define!` once for each control enum.
#[macro_export]
macro_rules! for_each_control_enum {
    ($define:path) => {
        $define! {
            /// Where an operand comes from, or a result goes. Slots add the micro-op's offset.
            Place {
                /// Reads as zero; as a destination, nothing is written.
                Nowhere,
                Immediate,
                /// Relative to the stack pointer at the start of the bytecode.
                Stack,
                /// The top of the stack, or the folded producer's value.
                Top,
                /// The local that the bytecode names.
                Local,
                /// Relative to the frame pointer.
                Link,
                /// Relative to the frame's first argument, where results are returned.
                Arguments,
                VirtualReceiver,
                InterfaceReceiver,
                /// Relative to the lowest slot in the stack cache.
                Window,
                /// The slot that `Control::SetIndex` chose.
                Indexed,
            }
        }
        $define! {
            /// The value of `Place::Immediate`.
            Immediate {
                Literal,
                /// The literal in the upper 16 bits.
                HighLiteral,
                /// The bytecode's first operand byte, signed.
                Byte,
                /// Its first two, signed.
                Short,
                /// Its first two, unsigned.
                Index,
                /// Its second, signed.
                Increment,
                /// Its third and fourth, signed.
                WideIncrement,
                Pc,
                NextPc,
                /// The frame pointer and argument count, as a link holds them.
                Frame,
                /// The lowest slot in the stack cache.
                Low,
                /// The address that it spills to.
                LowAddress,
                /// The stack cache's size.
                Capacity,
                /// The address of the store that the write barrier noticed.
                Crossing,
            }
        }
        $define! {
            /// What the bytecode's operand adds to an address.
            Displacement { Nothing, IndexBytes, IndexWords, ByteWords, VtableWords }
        }
        $define! {
            /// What operand B is multiplied by and added to an address.
            Scale { Unused, One, Two, Four, Eight }
        }
        $define! {
            /// The result of a micro-op that loads nothing.
            Alu {
                PassA, PassB, And, Or, Xor,
                Add, Sub,
                /// These three continue the previous micro-op's `Add` or `Sub` in the upper word.
                AddCarry, SubBorrow, CompareLong,
                /// All ones if A is at least B, unsigned.
                AtLeast,
                Shl, Shr, Ushr,
                /// One word of a long shifted by 0 to 63: what stays in that word.
                ShlLong, ShrLong, UshrLong,
                /// What moves into the other word.
                ShlCarry, ShrCarry, UshrCarry,
                /// Narrows A to the type that B has from `NARROWING_SHIFT` up.
                Narrow,
                SwapBytes,
                TagOf,
                Address,
                /// These four are late: the next micro-op can't use the result.
                Mul, MulHigh, Div, Rem,
            }
        }
        $define! {
            /// A memory access. Words and halves ignore the address's low bits. Loads are late.
            Access {
                Nothing,
                LoadWord, LoadByte, LoadChar, LoadShort,
                /// An array's length, without its flag.
                LoadLength,
                /// Loads a length, and faults unless B is below it.
                Bounds,
                StoreWord, StoreHalf, StoreByte,
                /// A byte, or its lowest bit if the last `Bounds` saw a `boolean[]`.
                StoreByteOrBit,
                /// B's tag as a word.
                StoreTag,
                /// Puts the line in the cache without reading it. All of it must be stored next.
                Claim,
                /// Writes back the line just stored to, and drops it from the instruction cache.
                Publish,
            }
        }
        $define! {
            /// Whether a result is marked as a reference.
            Tag { Clear, Set, OfA, BitOfB }
        }
        $define! {
            /// A comparison of A with B.
            Condition { Always, Equal, NotEqual, Less, GreaterEqual, Greater, LessEqual, Above, AtLeast }
        }
        $define! {
            /// What a micro-op does to the flow of control, or to a register.
            Control {
                Next,
                /// On the condition, ends the bytecode and goes to its target.
                Branch,
                /// On the condition, ends the bytecode early.
                Finish,
                /// On the condition, continues at another step of the routine.
                Step,
                /// On the condition, faults so that the firmware can prepare another try.
                Assist,
                /// Redirects fetch from decode. One more micro-op follows.
                Goto, GotoWide,
                /// Redirects fetch to A. Three more micro-ops follow.
                Jump,
                /// Opens a frame of shape A, linked at the offset.
                Enter,
                /// Returns to frame A, leaving the offset's number of results.
                Leave,
                /// Continues in frame A with stack pointer B.
                Restore,
                SetIndex, SetLimit,
                /// Takes the micro-op's address.
                SetLow,
                /// The write barrier. If B is a reference from the nursery's start on, and A lies below that, the next
                /// group waits until the address is remembered. It is on a routine's last step.
                Barrier,
                /// Takes the nursery's start, a whole line, from A. With 0 the barrier is off.
                SetNursery,
            }
        }
        $define! {
            /// Why a group did not complete. Each has a routine. Those up to `FarSlot` are found before it starts.
            Fault {
                None, Reset, Fetch, Spill,
                /// The write barrier noticed the group before.
                Remember,
                Fill,
                /// The alarm rings, and the group is not the firmware's.
                Timer,
                /// The group needs a part of its frame that doesn't fit the stack cache.
                FarSlot,
                NullPointer, Bounds, DivideByZero, StackOverflow, Assist,
            }
        }
        $define! {
            /// What the last pipeline stage does in a cycle.
            Activity {
                Execute, Reset, LoadUse, Branch, Flush, InstructionCache, DataCache, Patch, Divide, Device,
            }
        }
    };
}

for_each_control_enum!(crate::listed_enum);

impl Fault {
    /// Whether the group is only put off, and has had no try.
    pub const fn postpones(self) -> bool {
        matches!(self, Fault::Reset | Fault::Fetch | Fault::Spill | Fault::Remember | Fault::Fill | Fault::Timer)
    }
}

impl Access {
    pub const fn loads(self) -> bool {
        use Access::*;
        matches!(self, LoadWord | LoadByte | LoadChar | LoadShort | LoadLength | Bounds)
    }

    pub const fn stored_bytes(self) -> u8 {
        match self {
            Access::StoreWord | Access::StoreTag => 4,
            Access::StoreHalf => 2,
            Access::StoreByte | Access::StoreByteOrBit => 1,
            _ => 0,
        }
    }

    pub const fn stores(self) -> bool {
        self.stored_bytes() > 0
    }
}
