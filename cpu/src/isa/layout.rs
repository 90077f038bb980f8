//! The memory map, and the layout of objects, frames and code. Memory is little-endian.

crate::constants! { LAYOUT:
    /// Width of a memory address. Higher bits are ignored, but for the three that follow.
    ADDRESS_BITS = 26;
    /// Set in the program counter while firmware runs. Return addresses keep it.
    FIRMWARE_BIT = 1 << ADDRESS_BITS;
    /// Set in the program counter while fused code runs. Return addresses keep it too.
    FUSED_BIT = FIRMWARE_BIT << 1;
    /// Addresses from here up are uncached device registers.
    IO_BASE = 1 << 31;
    /// Size of a line in every cache, and of every SDRAM burst.
    LINE_BYTES = 32;

    /// Global: the slot at which the boot stack starts.
    BOOT_STACK = 0x20;
    /// Global: where the next object goes.
    HEAP_TOP = 0x24;
    /// Global: the end of the zeroed memory that `new` may take without the firmware.
    HEAP_ZEROED = 0x28;
    /// Global: what the host's linker left for the firmware.
    BOOT_RECORD = 0x2c;
    /// Global: the remembered set's bits, one for each word of memory.
    REMEMBERED_BITS = 0x30;
    /// Global: where the number of the next block goes that gets its first such bit. That list grows down.
    REMEMBERED_NEXT = 0x34;
    /// Global: the word of a lock that the running thread has entered once.
    LOCK_OWN_WORD = 0x38;
    /// Globals, by the type code of `newarray`: the array's hub or 0, and what is set in its length.
    ARRAY_HUBS = 0x40;
    ARRAY_FLAGS = 0x80;
    /// A block is the memory that one word of bits covers: 2 to this power bytes.
    BLOCK_SHIFT = 7;
    /// What the collector leaves where nothing will be read again. It is no address, length or small number.
    POISON = 0x7dea_dbad;
    /// Bytes that count virtual and interface calls, each for the sites whose addresses end in its number. A
    /// site is hot when its byte is negative.
    CALL_COUNTERS = POOL - CALL_COUNTER_COUNT;
    CALL_COUNTER_COUNT = 512;
    /// The calls that make it so.
    HOT_CALLS = 64;
    /// The pool: one word for each trap handler, static field, call target and class. Quickened bytecodes
    /// hold an index into it.
    POOL = 0x400;
    POOL_WORDS = 1 << 16;
    /// Hot calls have room only for a short index, so the first words are kept for them and the traps.
    HOT_POOL_WORDS = 1 << VTABLE_INDEX_BITS;

    /// An object starts with the address of its class's hub.
    OBJECT_HUB = 0;
    /// The lock word. It is 0 for an object that is neither locked nor hashed, and these bits give its form.
    OBJECT_STATUS = 4;
    LOCK_FORM_MASK = 3;
    /// No thread holds it. The identity hash, if there is one, is above the form.
    LOCK_FREE = 0;
    HASH_SHIFT = 2;
    /// It has no hash, and one thread holds it. It has the address of that thread's record, and above that the entries
    /// after the first.
    LOCK_THIN = 1;
    LOCK_DEPTH_SHIFT = ADDRESS_BITS;
    /// It has the address of a record with the hash, the owner, and the queues of the threads that wait.
    LOCK_INFLATED = 2;
    OBJECT_FIELDS = 8;
    /// The length, and `BOOLEAN_ARRAY`.
    ARRAY_LENGTH = 8;
    ARRAY_ELEMENTS = 12;
    /// Marks the length of a `boolean[]`, so that `bastore` can narrow without a look at the hub.
    BOOLEAN_ARRAY = 1 << 31;

    /// A hub is what the hardware knows of a class. This word is an instance's size in bytes; 0 for arrays.
    HUB_SIZE = 0;
    /// The firmware's record of the class.
    HUB_CLASS = 4;
    /// The number of entries in the answer table, less one.
    HUB_ANSWER_MASK = 8;
    /// The answer table: pairs of a pool index and, for a class, 1 if this one is its subtype or, for an
    /// interface method, the entry that it selects. The firmware fills it on demand.
    HUB_ANSWERS = 12;
    /// For an array of references, the pool index of its element class.
    HUB_ELEMENT_KEY = 16;
    /// Entries of virtual methods; 0 until first called.
    HUB_VTABLE = 20;
    /// `invokevirtual_quick` holds the vtable index in this many low bits, and the argument slots above. Hot
    /// calls hold a pool index likewise.
    VTABLE_INDEX_BITS = 11;

    /// Bytes before a method's entry: its shape. Bits 0-7 are the argument slots, and the rest follow.
    CODE_SHAPE = 4;
    /// 16 bits: locals that are not arguments.
    SHAPE_LOCALS_SHIFT = 8;
    /// 8 signed bits: how far the operand stack may reach. Negative exempts a method from the stack limit.
    SHAPE_REACH_SHIFT = 24;
    /// The reach counts units of 2 to this power slots.
    REACH_UNIT_SHIFT = 9;
    /// Bytes before a method's entry: the address of its class's resolved constants. Bits that addresses
    /// ignore hold the `NARROW_` type to which `ireturn` narrows its result.
    CODE_CONSTANTS = 8;
    NARROWING_SHIFT = 28;
    NARROW_BOOLEAN = 1;
    NARROW_BYTE = 2;
    NARROW_CHAR = 3;
    NARROW_SHORT = 4;
    /// Bytes before a method's entry: where its calls go, which is that entry or the method's fused code. The header
    /// starts with this word.
    CODE_TARGET = 12;

    /// A frame is arguments, link, other locals, operands. The frame pointer is the link's first slot.
    LINK_RETURN = 0;
    /// The caller's frame pointer, with its argument slots from `FRAME_ARGUMENTS_SHIFT` up.
    LINK_FRAME = 1;
    LINK_CONSTANTS = 2;
    LINK_SLOTS = 3;
    FRAME_ARGUMENTS_SHIFT = 24;
    /// Slot N spills to address N times this: its value, then a word with its tag.
    SLOT_BYTES = 8;
    /// The bytes that `copy_words` moves.
    COPIED_BYTES = 32;
    /// The entries of the call cache and of the branch table that `forget` empties.
    FORGOTTEN_ENTRIES = 8;
    /// Slots that one spill or fill moves.
    SPILL_SLOTS = 8;
    /// Cache slots kept free above the stack pointer, for one group's pushes and temporaries.
    STACK_MARGIN = 16;
}

pub const ADDRESS_MASK: u32 = (1 << ADDRESS_BITS) - 1;
/// The bits that the program counter has.
pub const PC_MASK: u32 = FUSED_BIT | FIRMWARE_BIT | ADDRESS_MASK;
/// The firmware's own bytecode lies below this, and the metaspace above.
pub const LINKED_CODE_END: u32 = 1 << 20;
pub const LINE_WORDS: u32 = LINE_BYTES / 4;
pub const SLOT_BITS: u32 = ADDRESS_BITS - SLOT_BYTES.ilog2();

/// Whether the cycles of some code count as the program's. That includes the bytecode that the firmware writes for it,
/// such as a lambda's class, although that has `FIRMWARE_BIT`.
#[inline(always)]
pub const fn serves_program(pc: u32) -> bool {
    (pc & FIRMWARE_BIT) == 0 || (pc >= FIRMWARE_BIT + LINKED_CODE_END && pc < FUSED_BIT)
}
