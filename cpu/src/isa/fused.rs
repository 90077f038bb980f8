//! Fused code: the three-address instructions that the firmware's optimiser writes, and its notes on them.
//!
//! ```text
//!  byte 0         1           2       3      4
//! │ waits, form │ immediate ─ right │ left │ polls, main │
//! ```
//!
//! *Main*, *left* and *right* are slots, counted from the frame's first argument. An instruction that faults leaves
//! nothing behind, and stands for no bytecode.

use super::layout::ADDRESS_BITS;
use super::opcodes::{Code, op};

crate::constants! { FUSED:
    INSTRUCTION_BYTES = 5;
    /// Where an instruction has each part. The immediate is big-endian, and its second byte is `AT_RIGHT`.
    AT_IMMEDIATE = 1;
    AT_RIGHT = 2;
    AT_LEFT = 3;
    AT_MAIN = 4;
    FORM_COUNT = 128;
    /// Set beside the form if the instruction's first step needs a result that the one before gives late.
    WAITS = FORM_COUNT;
    /// The slots that an instruction can name. The stack pointer is at their end, unless the form is a stacked one.
    FRAME_SLOTS = 128;
    /// Set beside the main slot if the timer may stop the instruction.
    POLLS = FRAME_SLOTS;
    /// The forms from this one on are *stacked*: they run a bytecode's routine, with the main slot as the stack pointer.
    FIRST_STACKED = 112;

    /// Outside the firmware, an instruction's *note* is this far after the word in which it starts.
    NOTE_DISTANCE = 16 << 10;
    /// A note has the address of the instruction's *record*, and from this bit up its *weight*: how many bytecodes of the
    /// program and the library it stands for.
    WEIGHT_SHIFT = ADDRESS_BITS;
    /// Set in a note if the record is only borrowed from the next instruction, which has its path.
    NOTE_BORROWS = 1;
    /// Set in a note if the instruction starts in the middle of a bytecode, so that its record has no state.
    NOTE_INEXACT = 2;

    /// A record has the state of the bytecode before the instruction, and then its path. This word has the address of
    /// its scope, and from `WEIGHT_SHIFT` up the words of the path.
    RECORD_SCOPE = 0;
    /// 16 bits: the offset of the next bytecode.
    RECORD_OFFSET = 4;
    /// 8 bits: the slot after the operand stack.
    RECORD_TOP = 6;
    /// 8 bits: how many *absent* values follow. Those are in another slot than their own, or in none.
    RECORD_ABSENT_COUNT = 7;
    RECORD_ABSENT = 8;
    /// A word of a path is the address of a bytecode. With this bit, it is the slot of the next ones' frame pointer.
    PATH_FRAME = 1 << 31;

    /// A *scope* is the optimised method, or one copy of a method that is inlined. This is its caller's, or 0.
    SCOPE_CALLER = 0;
    /// The entry of its method's bytecode.
    SCOPE_CODE = 4;
    /// The firmware's record of all the code that was optimised with it.
    SCOPE_UNIT = 8;
    /// 16 bits: the offset at which its caller goes on.
    SCOPE_RETURN = 12;
    /// 8 bits: the slot of its first argument.
    SCOPE_FIRST_SLOT = 14;
    /// 8 bits: how many absent values follow, among its arguments and its caller's operands.
    SCOPE_ABSENT_COUNT = 15;
    SCOPE_ABSENT = 16;

    /// 8 signed bits: the slot that has an absent value, or a negative number for a constant.
    ABSENT_SOURCE = 0;
    /// 8 bits: the slot in which bytecode has it.
    ABSENT_SLOT = 2;
    ABSENT_CONSTANT = 4;
    ABSENT_BYTES = 8;

    /// Set in the return address of a frame that has stopped before that fused instruction, and not in a call.
    STOPPED_BEFORE = 1 << 30;
}

/// A form's number.
pub type FormNumber = u8;

#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub name: &'static str,
    /// What it does. A letter in braces stands for an operand: `m`, `l` and `r` for a slot, and their capitals for a pair;
    /// `i` and `u` for the immediate with and without a sign; `s` for a small constant; `t` for a target; `p` for a
    /// pointer, and `h` if it is to a hub; `k` for the pool index of a class, and `c` for that of a method; `n` for a
    /// narrow type; `f` for an operation of the FPU.
    pub text: &'static str,
    /// The opcode whose routine a stacked form runs.
    pub runs: Option<Code>,
}

macro_rules! forms {
    ($($name:ident $text:literal;)* [$($stacked:ident $opcode:ident $stacked_text:literal;)*]) => {
        /// Each form's number.
        pub mod form {
            #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "these only number the constants")]
            enum Order { $($name,)* BeforeStacked = super::FIRST_STACKED as isize - 1, $($stacked,)* }
            $(pub const $name: super::FormNumber = Order::$name as _;)*
            $(pub const $stacked: super::FormNumber = Order::$stacked as _;)*
            const _: () = assert!(Order::BeforeStacked as u32 + 1 == super::FIRST_STACKED);
        }

        /// By number.
        pub const FORMS: &[Option<Form>; FORM_COUNT as usize] = &{
            let mut all = [None; _];
            $(all[form::$name as usize] = Some(Form { name: stringify!($name), text: $text, runs: None });)*
            $(
                let runs = Some(op::$opcode as Code);
                all[form::$stacked as usize] = Some(Form { name: stringify!($stacked), text: $stacked_text, runs });
            )*
            all
        };
    };
}

// A pair is a slot and the one after it. Its result may replace an operand, but may not overlap half of one.
forms! {
    NOTHING "";
    EXIT "exit";
    MOVE "{m} = {l}";
    AS_REFERENCE "{m} = (reference) {l}";
    SET "{m} = {i}";
    SET_UNSIGNED "{m} = {u}";
    SET_HIGH "{m} = {u} << 16";
    SET_POINTER "{m} = {p}";

    ADD "{m} = {l} + {r}";
    SUBTRACT "{m} = {l} - {r}";
    MULTIPLY "{m} = {l} * {r}";
    DIVIDE "{m} = {l} / {r}";
    REMAINDER "{m} = {l} % {r}";
    AND "{m} = {l} & {r}";
    OR "{m} = {l} | {r}";
    XOR "{m} = {l} ^ {r}";
    SHL "{m} = {l} << {r}";
    SHR "{m} = {l} >> {r}";
    USHR "{m} = {l} >>> {r}";
    ADD_CONSTANT "{m} = {l} + {i}";
    SUBTRACT_FROM "{m} = {i} - {l}";
    MULTIPLY_CONSTANT "{m} = {l} * {i}";
    AND_CONSTANT "{m} = {l} & {i}";
    AND_UNSIGNED "{m} = {l} & {u}";
    OR_UNSIGNED "{m} = {l} | {u}";
    XOR_CONSTANT "{m} = {l} ^ {i}";
    SHL_CONSTANT "{m} = {l} << {i}";
    SHR_CONSTANT "{m} = {l} >> {i}";
    USHR_CONSTANT "{m} = {l} >>> {i}";
    NARROW "{m} = ({n}) {l}";

    ADD_LONG "{M} = {L} + {R}";
    SUBTRACT_LONG "{M} = {L} - {R}";
    MULTIPLY_LONG "{M} = {L} * {R}";
    COMPARE_LONG "{m} = compare {L}, {R}";
    SHL_LONG "{M} = {L} << {r}";
    SHR_LONG "{M} = {L} >> {r}";
    USHR_LONG "{M} = {L} >>> {r}";
    ADD_LONG_UNSIGNED "{M} = {L} + {u}";
    SUBTRACT_LONG_UNSIGNED "{M} = {L} - {u}";
    COMPARE_LONG_UNSIGNED "{m} = compare {L}, {u}";

    FPU_WORD_OF_WORD "{m} = {f} {l}";
    FPU_PAIR_OF_WORD "{M} = {f} {l}";
    FPU_WORD_OF_PAIR "{m} = {f} {L}";
    FPU_PAIR_OF_PAIR "{M} = {f} {L}";
    FPU_WORD_OF_WORDS "{m} = {f} {l}, {r}";
    FPU_WORD_OF_PAIRS "{m} = {f} {L}, {R}";
    FPU_PAIR_OF_PAIRS "{M} = {f} {L}, {R}";

    GET_BYTE "{m} = byte {l}.{u}";
    GET_CHAR "{m} = char {l}.{u}";
    GET_SHORT "{m} = short {l}.{u}";
    GET_WORD "{m} = {l}.{u}";
    GET_REFERENCE "{m} = reference {l}.{u}";
    GET_PAIR "{M} = {l}.{u}";
    PUT_BYTE "byte {l}.{u} = {m}";
    PUT_HALF "short {l}.{u} = {m}";
    PUT_WORD "{l}.{u} = {m}";
    PUT_ZERO "{l}.{u} = 0";
    PUT_PAIR "{l}.{u} = {M}";
    PEEK_BYTE "{m} = byte at {l} + {u}";
    PEEK_WORD "{m} = word at {l} + {u}";
    PEEK_REFERENCE "{m} = reference at {l} + {u}";
    PEEK_INDEX "{m} = index at {l}";
    CLEAR_LINE "clear the line at {l}";
    LOAD_WORD "{m} = word at {p}";
    LOAD_REFERENCE "{m} = reference at {p}";
    LOAD_PAIR "{M} = pair at {p}";
    STORE_WORD "word at {p} = {m}";
    STORE_PAIR "pair at {p} = {M}";

    LENGTH "{m} = {l}.length";
    READ_BYTE "{m} = byte {l}[{r}]";
    READ_CHAR "{m} = char {l}[{r}]";
    READ_SHORT "{m} = short {l}[{r}]";
    READ_WORD "{m} = {l}[{r}]";
    READ_REFERENCE "{m} = reference {l}[{r}]";
    READ_PAIR "{M} = {l}[{r}]";
    WRITE_BYTE "byte {l}[{r}] = {m}";
    WRITE_HALF "short {l}[{r}] = {m}";
    WRITE_WORD "{l}[{r}] = {m}";
    WRITE_REFERENCE "reference {l}[{r}] = {m}";
    WRITE_PAIR "{l}[{r}] = {M}";

    NEW "{m} = new {h}";
    CHECK_NULL "exit if {m} == null";
    CHECK_RECEIVER "exit unless {m} is exactly {h}";
    CHECK_ARRAY "exit unless array {m} is exactly {h}";
    CAST_EXACTLY "exit unless {m} is null or exactly {h}";
    CAST "exit unless {m} is null or {k}";
    INSTANCE_OF "{m} = {l} instanceof {k}";

    // Each four are in the order of the bytecodes, so that the lowest bit of the difference negates the condition.
    IF_EQUAL "if {m} == {l} goto {t}";
    IF_UNEQUAL "if {m} != {l} goto {t}";
    IF_LESS "if {m} < {l} goto {t}";
    IF_AT_LEAST "if {m} >= {l} goto {t}";
    IF_EQUAL_SMALL "if {m} == {s} goto {t}";
    IF_UNEQUAL_SMALL "if {m} != {s} goto {t}";
    IF_LESS_SMALL "if {m} < {s} goto {t}";
    IF_AT_LEAST_SMALL "if {m} >= {s} goto {t}";
    EXIT_EQUAL "exit if {m} == {l}";
    EXIT_UNEQUAL "exit if {m} != {l}";
    EXIT_LESS "exit if {m} < {l}";
    EXIT_AT_LEAST "exit if {m} >= {l}";
    EXIT_EQUAL_SMALL "exit if {m} == {s}";
    EXIT_UNEQUAL_SMALL "exit if {m} != {s}";
    EXIT_LESS_SMALL "exit if {m} < {s}";
    EXIT_AT_LEAST_SMALL "exit if {m} >= {s}";
    JUMP "goto {t}";
    SKIP "skip {m} instructions";
    RETURN "return";
    RETURN_WORD "return {m}";
    RETURN_NARROWED "return narrowed {m}";
    RETURN_PAIR "return {M}";

    // The stacked forms, with their opcodes.
    [
    CALL_STATIC INVOKESTATIC_QUICK "call {c}, below {m}";
    CALL_DIRECT INVOKEVIRTUAL_DIRECT "call directly, below {m}";
    CALL_CACHED INVOKEVIRTUAL_CACHED "call by the class, below {m}";
    CALL_VIRTUAL INVOKEVIRTUAL_QUICK "call by the vtable, below {m}";
    CALL_INTERFACE INVOKEINTERFACE_QUICK "call by the answers, below {m}";
    NEW_ARRAY NEWARRAY "newarray, below {m}";
    NEW_REFERENCE_ARRAY ANEWARRAY_QUICK "new {k}, below {m}";
    ENTER_MONITOR MONITORENTER "monitorenter, below {m}";
    EXIT_MONITOR MONITOREXIT "monitorexit, below {m}";
    COPY_FOUR COPY_FOUR "copy_four, below {m}";
    COPY_EIGHT COPY_EIGHT "copy_eight, below {m}";
    COPY_WORDS COPY_WORDS "copy_words, below {m}";
    LOAD_SLOT LOAD_SLOT "load_slot, below {m}";
    STORE_SLOT STORE_SLOT "store_slot, below {m}";
    LOWEST_CACHED LOWEST_CACHED "lowest_cached, below {m}";
    ]
}

/// The four bytes after an instruction's first, the first of them highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operands(pub u32);

impl Operands {
    #[inline(always)]
    const fn byte(self, at: u32) -> u32 {
        (self.0 >> (8 * (AT_MAIN - at))) & 0xff
    }

    #[inline(always)]
    pub const fn main(self) -> u32 {
        self.byte(AT_MAIN) % FRAME_SLOTS
    }

    #[inline(always)]
    pub const fn left(self) -> u32 {
        self.byte(AT_LEFT) % FRAME_SLOTS
    }

    #[inline(always)]
    pub const fn right(self) -> u32 {
        self.byte(AT_RIGHT) % FRAME_SLOTS
    }

    pub const fn polls(self) -> bool {
        (self.byte(AT_MAIN) & POLLS) != 0
    }

    pub const fn immediate(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// A constant in place of the left slot.
    #[inline(always)]
    pub const fn small(self) -> i8 {
        self.byte(AT_LEFT) as i8
    }

    /// A word's address, in all the bytes before the main slot.
    #[inline(always)]
    pub const fn pointer(self) -> u32 {
        (self.0 >> 8) * 4
    }

    /// The number of the FPU's operation, in the byte before the right slot.
    #[inline(always)]
    pub const fn operation(self) -> usize {
        self.byte(AT_IMMEDIATE) as usize
    }
}

/// Where the note of the instruction at an address is.
#[inline(always)]
pub const fn note_address(pc: u32) -> u32 {
    (pc & !3) + NOTE_DISTANCE
}
