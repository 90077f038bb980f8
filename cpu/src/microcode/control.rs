//! The values that control the datapath. The RTL expands the same list into its own enums.

use crate::isa::layout::LINE_BYTES;

/// Calls `$define!` once for each control enum. The number after its name is its width in the microword.
#[macro_export]
macro_rules! for_each_control_enum {
    ($define:path) => {
        $define! {
            /// Where an operand comes from, or a result goes. Slots add the micro-op's offset.
            Place: 4 {
                /// Reads as zero; as a destination, nothing is written.
                Nowhere,
                Immediate,
                /// Relative to the stack pointer at the start of the bytecode.
                Stack,
                /// The top of the stack, or the folded producer's value.
                Top,
                /// The slot under the top, or the low word of a folded `long` or `double`.
                Under,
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
                /// What the call cache has for the last call: the shape, or at offset 1 the constants. Only as B.
                Callee,
                /// The slots that a fused instruction names. The offset is 1 for the high word of a pair.
                Main, Left, Right,
            }
        }
        $define! {
            /// The value of `Place::Immediate`.
            Immediate: 5 {
                Literal,
                /// The literal in the upper 16 bits.
                HighLiteral,
                /// The bytecode's first operand byte, signed.
                Byte,
                /// The first two operand bytes, signed.
                Short,
                /// The first two operand bytes, unsigned.
                Index,
                /// The second operand byte, signed.
                Increment,
                /// The third and fourth operand bytes, signed.
                WideIncrement,
                /// All four operand bytes.
                Wide,
                Pc,
                NextPc,
                /// The frame pointer and argument count, as a link holds them.
                Frame,
                /// The lowest slot in the stack cache.
                Low,
                /// The address that the stack cache's lowest slot spills to.
                LowAddress,
                /// The stack cache's size, less one.
                LastPosition,
                /// The address of the store that the write barrier noticed.
                Crossing,
                /// The pool index of the call that missed the call cache.
                Key,
                /// The first two operand bytes, in the upper 16 bits.
                HighIndex,
                /// The third operand byte, signed.
                Small,
                /// The address of the word that the first three operand bytes number.
                Pointer,
            }
        }
        $define! {
            /// What the bytecode adds to an address: its operand, or for `Site` the number of its call counter.
            Displacement: 3 { Nothing, IndexBytes, IndexWords, ByteWords, VtableWords, Site }
        }
        $define! {
            /// What operand B is multiplied by and added to an address.
            Scale: 3 { Unused, One, Two, Four, Eight }
        }
        $define! {
            /// The result of a micro-op that loads nothing.
            Alu: 6 {
                PassA, PassB, And, Or, Xor,
                Add, Sub,
                /// Continues the previous micro-op's `Add` in the upper word.
                AddCarry,
                /// Continues the previous micro-op's `Sub` in the upper word.
                SubBorrow,
                /// Ends the previous micro-op's `Sub` with the -1, 0 or 1 of `lcmp`.
                CompareLong,
                /// All ones if A is at least B, unsigned.
                AtLeast,
                Shl, Shr, Ushr,
                /// One word of a long shifted by 0 to 63: what stays in that word.
                ShlLong, ShrLong, UshrLong,
                /// What a long's shift moves into its other word.
                ShlCarry, ShrCarry, UshrCarry,
                /// Narrows A to the type that B has from `NARROWING_SHIFT` up.
                Narrow,
                SwapBytes,
                TagOf,
                Address,
                /// Gives the next micro-op's `Fpu` the low words of its operands.
                FpuLow,
                /// From `Mul` on, results are late: the next micro-op can't use the result.
                Mul, MulHigh, Div, Rem,
                /// The low word of the micro-op's operation, and in the next micro-op its high word.
                /// A fused instruction names the operation itself.
                Fpu, FpuHigh,
            }
        }
        $define! {
            /// A memory access. Words and halves ignore the address's low bits. Loads are late.
            Access: 4 {
                Nothing,
                LoadWord, LoadByte, LoadChar, LoadShort,
                /// An array's length, without its flag.
                LoadLength,
                /// Faults unless B is below the length of the array A, whatever the address. The result is the ALU's.
                Bounds,
                /// Faults as `Bounds` does, unless the word is B or 0. So it checks the hub of an object that may be null.
                Hub,
                StoreWord, StoreHalf, StoreByte,
                /// A byte, or its lowest bit if the last `Bounds` saw a `boolean[]`.
                StoreByteOrBit,
                /// The word that starts at one byte of the B before, and goes on into this B. The address's low bits
                /// number that byte.
                StoreJoined,
                /// B's tag as a word.
                StoreTag,
                /// Zeroes the line in the cache, without reading it from memory.
                ClearLine,
                /// Writes back the line just stored to, and drops it from the instruction cache.
                Publish,
            }
        }
        $define! {
            /// Whether a result is marked as a reference.
            Tag: 2 { Clear, Set, OfA, BitOfB }
        }
        $define! {
            /// A comparison of A with B.
            Condition: 3 { Always, Equal, NotEqual, Less, GreaterEqual, Greater, LessEqual, Above }
        }
        $define! {
            /// What a micro-op does to the flow of control, or to a register.
            Control: 5 {
                Next,
                /// On the condition, goes to the bytecode's target. Fetch predicts it. It is a routine's only step.
                Branch,
                /// On the condition, ends the bytecode early.
                Finish,
                /// Ends the bytecode at no cost. The steps after it are those of a `Step`.
                Last,
                /// On the condition, continues at another step of the routine.
                Step,
                /// On the condition, faults so that the firmware can prepare another try.
                Assist,
                /// On the condition, faults so that the firmware carries out the bytecode instead.
                Defer,
                /// Redirects fetch to A. Three more micro-ops follow.
                Jump,
                /// An early jump to the group itself. An early jump is a stage sooner, so two more micro-ops follow.
                Retry,
                /// Opens a frame of shape B, linked at the offset.
                Enter,
                /// An early jump and an `Enter` in one, to the method that the call cache has for the displacement.
                /// It faults if there is none.
                Call,
                /// A `Call` by the displacement and the hub A, which was loaded three micro-ops before.
                CallByHub,
                /// Takes an entry from A and its shape from B, for `Teach`.
                Prepare,
                /// Puts what `Prepare` took and the constants B in the call cache, for the last call's displacement and the hub A.
                Teach,
                /// An early jump to A and a return to frame B, leaving the offset's number of results. Neither of the two
                /// micro-ops before may write A.
                Return,
                /// Continues in frame B with stack pointer A.
                Restore,
                SetIndex, SetLimit,
                /// Takes the micro-op's address.
                SetLow,
                /// The write barrier. If B is a reference from the nursery's start on, and A lies below that, the next
                /// group waits until the address is remembered. It is on a routine's last step.
                Barrier,
                /// Takes the nursery's start, a whole line, from A. With 0 the barrier is off.
                SetNursery,
                /// Empties the entry that A numbers, in the call cache and in the branch table. A jump must follow.
                Forget,
            }
        }
    };
}

for_each_control_enum!(crate::field_enum);

impl Control {
    /// Whether it sends fetch to an address that it is given.
    pub const fn jumps(self) -> bool {
        matches!(self, Control::Jump) || self.jumps_early()
    }

    pub const fn jumps_early(self) -> bool {
        matches!(self, Control::Retry | Control::Call | Control::CallByHub | Control::Return)
    }

    pub const fn opens_frame(self) -> bool {
        matches!(self, Control::Enter | Control::Call | Control::CallByHub)
    }
}

impl Access {
    pub const fn loads(self) -> bool {
        use Access::*;
        matches!(self, LoadWord | LoadByte | LoadChar | LoadShort | LoadLength)
    }

    pub const fn stored_bytes(self) -> u8 {
        match self {
            Access::ClearLine => LINE_BYTES as u8,
            Access::StoreWord | Access::StoreJoined | Access::StoreTag => 4,
            Access::StoreHalf => 2,
            Access::StoreByte | Access::StoreByteOrBit => 1,
            _ => 0,
        }
    }

    /// Whether it stores B.
    pub const fn stores(self) -> bool {
        self.stored_bytes() > 0 && !matches!(self, Access::ClearLine)
    }
}
