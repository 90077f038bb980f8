//! The opcode table: the JVM's own opcodes, the quick forms that the firmware rewrites them into, and the
//! firmware's own.

use Kind::*;
use Operand::*;

/// An opcode's index in `OPCODES`: its byte, or from `FIRST_EXTENDED` up an extended opcode.
pub type Code = u16;

pub const FIRST_QUICK: u8 = op::GETFIELD_BYTE;
pub const FIRST_FIRMWARE_ONLY: u8 = op::RETYPE;
pub const FIRST_EXTENDED: usize = 256;
/// So many low bits of the byte after `EXTENDED` choose the opcode.
pub const EXTENSION_BITS: u32 = 5;

crate::listed_enum! {
    /// What a bytecode does, as far as firmware and tools need to tell bytecodes apart.
    Kind {
        Other,
        /// Pushes its operand. A pair has that in its low word, and 0 in its high one.
        Constant,
        LoadLocal,
        StoreLocal,
        /// Adds to a local the signed number that follows its operand, and is as wide.
        Increment,
        /// Continues at the address in a local.
        LeaveSubroutine,
        /// Pushes a number from its class's resolved constants.
        LoadNumber,
        /// Pushes a reference from its class's resolved constants.
        LoadReference,
        /// Goes to its target on a condition.
        Branch,
        /// Always goes to its target.
        Jump,
        Switch,
        Call,
        Return,
        Throw,
        /// Has the firmware rewrite it into a quick form, which then runs.
        Unresolved,
    }
}

/// Where a bytecode has its constant, or the index of its local or resolved constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Implied(i8),
    Byte,
    Short,
}

/// The slots that a bytecode takes from the operand stack, and those that it leaves there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StackEffect {
    pub pops: u8,
    pub pushes: u8,
}

const fn slots(pops: u8, pushes: u8) -> Option<StackEffect> {
    Some(StackEffect { pops, pushes })
}

/// The effect depends on what the bytecode names.
const VARIES: Option<StackEffect> = None;

#[derive(Clone, Copy, Debug)]
pub struct Opcode {
    pub name: &'static str,
    /// In bytes. It is 1 for the switches and `wide`, which never fall through.
    pub length: u8,
    pub effect: Option<StackEffect>,
    pub kind: Kind,
    pub operand: Operand,
}

pub const UNUSED: Opcode = Opcode { name: "UNUSED", length: 1, effect: VARIES, kind: Other, operand: Implied(0) };

impl Opcode {
    pub fn is_used(&self) -> bool {
        self.name != UNUSED.name
    }

    /// Whether it only pushes a constant or a local. Such a bytecode can't fail, and may be done twice.
    pub const fn is_plain_push(&self) -> bool {
        matches!(self.kind, Constant | LoadLocal)
    }

    pub const fn names_local(&self) -> bool {
        matches!(self.kind, LoadLocal | StoreLocal | Increment | LeaveSubroutine)
    }

    /// The value of its `Operand`, given the two bytes after the opcode. Only a constant has a sign.
    pub const fn operand_in(&self, bytes: [u8; 2]) -> i32 {
        match (self.operand, self.kind) {
            (Implied(value), _) => value as i32,
            (Byte, Constant) => bytes[0] as i8 as i32,
            (Byte, _) => bytes[0] as i32,
            (Short, Constant) => i16::from_be_bytes(bytes) as i32,
            (Short, _) => u16::from_be_bytes(bytes) as i32,
        }
    }
}

/// The opcode of the bytecode that starts with these bytes.
pub const fn decode([first, second]: [u8; 2]) -> Code {
    if first == op::EXTENDED { FIRST_EXTENDED as Code + second as Code % (1 << EXTENSION_BITS) } else { first as Code }
}

/// The bytes that a bytecode with this opcode starts with.
pub fn encode(code: Code) -> Vec<u8> {
    match usize::from(code).checked_sub(FIRST_EXTENDED) {
        Some(extension) => vec![op::EXTENDED, extension as u8],
        None => vec![code as u8],
    }
}

macro_rules! opcodes {
    (
        $($code:literal $name:ident $length:literal, $effect:expr, $kind:ident $(, $operand:expr)?;)*
        extended: $($extension:literal $extended:ident 3, $extended_effect:expr, $extended_kind:ident;)*
    ) => {
        /// Each opcode's number.
        pub mod op {
            $(pub const $name: u8 = $code;)*
            $(pub const $extended: super::Code = super::FIRST_EXTENDED as super::Code + $extension;)*
        }

        pub const OPCODES: &[Opcode; FIRST_EXTENDED + (1 << EXTENSION_BITS)] = &{
            let mut all = [UNUSED; _];
            $(
                all[$code] = Opcode { name: stringify!($name), length: $length, effect: $effect, kind: $kind, ..UNUSED };
                $(all[$code].operand = $operand;)?
            )*
            $(
                let (name, effect, kind) = (stringify!($extended), $extended_effect, $extended_kind);
                all[op::$extended as usize] = Opcode { name, effect, kind, ..all[op::EXTENDED as usize] };
            )*
            all
        };
    };
}

// Number, name, length, the slots popped and pushed, kind, and where its operand is.
opcodes! {
    0 NOP 1, slots(0, 0), Other;
    1 ACONST_NULL 1, slots(0, 1), Constant, Implied(0);
    2 ICONST_M1 1, slots(0, 1), Constant, Implied(-1);
    3 ICONST_0 1, slots(0, 1), Constant, Implied(0);
    4 ICONST_1 1, slots(0, 1), Constant, Implied(1);
    5 ICONST_2 1, slots(0, 1), Constant, Implied(2);
    6 ICONST_3 1, slots(0, 1), Constant, Implied(3);
    7 ICONST_4 1, slots(0, 1), Constant, Implied(4);
    8 ICONST_5 1, slots(0, 1), Constant, Implied(5);
    9 LCONST_0 1, slots(0, 2), Constant, Implied(0);
    10 LCONST_1 1, slots(0, 2), Constant, Implied(1);
    11 FCONST_0 1, slots(0, 1), Constant, Implied(0);
    12 FCONST_1 1, slots(0, 1), Other;
    13 FCONST_2 1, slots(0, 1), Other;
    14 DCONST_0 1, slots(0, 2), Constant, Implied(0);
    15 DCONST_1 1, slots(0, 2), Other;
    16 BIPUSH 2, slots(0, 1), Constant, Byte;
    17 SIPUSH 3, slots(0, 1), Constant, Short;
    18 LDC 2, slots(0, 1), Unresolved;
    19 LDC_W 3, slots(0, 1), Unresolved;
    20 LDC2_W 3, slots(0, 2), Unresolved;
    21 ILOAD 2, slots(0, 1), LoadLocal, Byte;
    22 LLOAD 2, slots(0, 2), LoadLocal, Byte;
    23 FLOAD 2, slots(0, 1), LoadLocal, Byte;
    24 DLOAD 2, slots(0, 2), LoadLocal, Byte;
    25 ALOAD 2, slots(0, 1), LoadLocal, Byte;
    26 ILOAD_0 1, slots(0, 1), LoadLocal, Implied(0);
    27 ILOAD_1 1, slots(0, 1), LoadLocal, Implied(1);
    28 ILOAD_2 1, slots(0, 1), LoadLocal, Implied(2);
    29 ILOAD_3 1, slots(0, 1), LoadLocal, Implied(3);
    30 LLOAD_0 1, slots(0, 2), LoadLocal, Implied(0);
    31 LLOAD_1 1, slots(0, 2), LoadLocal, Implied(1);
    32 LLOAD_2 1, slots(0, 2), LoadLocal, Implied(2);
    33 LLOAD_3 1, slots(0, 2), LoadLocal, Implied(3);
    34 FLOAD_0 1, slots(0, 1), LoadLocal, Implied(0);
    35 FLOAD_1 1, slots(0, 1), LoadLocal, Implied(1);
    36 FLOAD_2 1, slots(0, 1), LoadLocal, Implied(2);
    37 FLOAD_3 1, slots(0, 1), LoadLocal, Implied(3);
    38 DLOAD_0 1, slots(0, 2), LoadLocal, Implied(0);
    39 DLOAD_1 1, slots(0, 2), LoadLocal, Implied(1);
    40 DLOAD_2 1, slots(0, 2), LoadLocal, Implied(2);
    41 DLOAD_3 1, slots(0, 2), LoadLocal, Implied(3);
    42 ALOAD_0 1, slots(0, 1), LoadLocal, Implied(0);
    43 ALOAD_1 1, slots(0, 1), LoadLocal, Implied(1);
    44 ALOAD_2 1, slots(0, 1), LoadLocal, Implied(2);
    45 ALOAD_3 1, slots(0, 1), LoadLocal, Implied(3);
    46 IALOAD 1, slots(2, 1), Other;
    47 LALOAD 1, slots(2, 2), Other;
    48 FALOAD 1, slots(2, 1), Other;
    49 DALOAD 1, slots(2, 2), Other;
    50 AALOAD 1, slots(2, 1), Other;
    51 BALOAD 1, slots(2, 1), Other;
    52 CALOAD 1, slots(2, 1), Other;
    53 SALOAD 1, slots(2, 1), Other;
    54 ISTORE 2, slots(1, 0), StoreLocal, Byte;
    55 LSTORE 2, slots(2, 0), StoreLocal, Byte;
    56 FSTORE 2, slots(1, 0), StoreLocal, Byte;
    57 DSTORE 2, slots(2, 0), StoreLocal, Byte;
    58 ASTORE 2, slots(1, 0), StoreLocal, Byte;
    59 ISTORE_0 1, slots(1, 0), StoreLocal, Implied(0);
    60 ISTORE_1 1, slots(1, 0), StoreLocal, Implied(1);
    61 ISTORE_2 1, slots(1, 0), StoreLocal, Implied(2);
    62 ISTORE_3 1, slots(1, 0), StoreLocal, Implied(3);
    63 LSTORE_0 1, slots(2, 0), StoreLocal, Implied(0);
    64 LSTORE_1 1, slots(2, 0), StoreLocal, Implied(1);
    65 LSTORE_2 1, slots(2, 0), StoreLocal, Implied(2);
    66 LSTORE_3 1, slots(2, 0), StoreLocal, Implied(3);
    67 FSTORE_0 1, slots(1, 0), StoreLocal, Implied(0);
    68 FSTORE_1 1, slots(1, 0), StoreLocal, Implied(1);
    69 FSTORE_2 1, slots(1, 0), StoreLocal, Implied(2);
    70 FSTORE_3 1, slots(1, 0), StoreLocal, Implied(3);
    71 DSTORE_0 1, slots(2, 0), StoreLocal, Implied(0);
    72 DSTORE_1 1, slots(2, 0), StoreLocal, Implied(1);
    73 DSTORE_2 1, slots(2, 0), StoreLocal, Implied(2);
    74 DSTORE_3 1, slots(2, 0), StoreLocal, Implied(3);
    75 ASTORE_0 1, slots(1, 0), StoreLocal, Implied(0);
    76 ASTORE_1 1, slots(1, 0), StoreLocal, Implied(1);
    77 ASTORE_2 1, slots(1, 0), StoreLocal, Implied(2);
    78 ASTORE_3 1, slots(1, 0), StoreLocal, Implied(3);
    79 IASTORE 1, slots(3, 0), Other;
    80 LASTORE 1, slots(4, 0), Other;
    81 FASTORE 1, slots(3, 0), Other;
    82 DASTORE 1, slots(4, 0), Other;
    83 AASTORE 1, slots(3, 0), Other;
    84 BASTORE 1, slots(3, 0), Other;
    85 CASTORE 1, slots(3, 0), Other;
    86 SASTORE 1, slots(3, 0), Other;
    87 POP 1, slots(1, 0), Other;
    88 POP2 1, slots(2, 0), Other;
    89 DUP 1, slots(1, 2), Other;
    90 DUP_X1 1, slots(2, 3), Other;
    91 DUP_X2 1, slots(3, 4), Other;
    92 DUP2 1, slots(2, 4), Other;
    93 DUP2_X1 1, slots(3, 5), Other;
    94 DUP2_X2 1, slots(4, 6), Other;
    95 SWAP 1, slots(2, 2), Other;
    96 IADD 1, slots(2, 1), Other;
    97 LADD 1, slots(4, 2), Other;
    98 FADD 1, slots(2, 1), Other;
    99 DADD 1, slots(4, 2), Other;
    100 ISUB 1, slots(2, 1), Other;
    101 LSUB 1, slots(4, 2), Other;
    102 FSUB 1, slots(2, 1), Other;
    103 DSUB 1, slots(4, 2), Other;
    104 IMUL 1, slots(2, 1), Other;
    105 LMUL 1, slots(4, 2), Other;
    106 FMUL 1, slots(2, 1), Other;
    107 DMUL 1, slots(4, 2), Other;
    108 IDIV 1, slots(2, 1), Other;
    109 LDIV 1, slots(4, 2), Other;
    110 FDIV 1, slots(2, 1), Other;
    111 DDIV 1, slots(4, 2), Other;
    112 IREM 1, slots(2, 1), Other;
    113 LREM 1, slots(4, 2), Other;
    114 FREM 1, slots(2, 1), Other;
    115 DREM 1, slots(4, 2), Other;
    116 INEG 1, slots(1, 1), Other;
    117 LNEG 1, slots(2, 2), Other;
    118 FNEG 1, slots(1, 1), Other;
    119 DNEG 1, slots(2, 2), Other;
    120 ISHL 1, slots(2, 1), Other;
    121 LSHL 1, slots(3, 2), Other;
    122 ISHR 1, slots(2, 1), Other;
    123 LSHR 1, slots(3, 2), Other;
    124 IUSHR 1, slots(2, 1), Other;
    125 LUSHR 1, slots(3, 2), Other;
    126 IAND 1, slots(2, 1), Other;
    127 LAND 1, slots(4, 2), Other;
    128 IOR 1, slots(2, 1), Other;
    129 LOR 1, slots(4, 2), Other;
    130 IXOR 1, slots(2, 1), Other;
    131 LXOR 1, slots(4, 2), Other;
    132 IINC 3, slots(0, 0), Increment, Byte;
    133 I2L 1, slots(1, 2), Other;
    134 I2F 1, slots(1, 1), Other;
    135 I2D 1, slots(1, 2), Other;
    136 L2I 1, slots(2, 1), Other;
    137 L2F 1, slots(2, 1), Other;
    138 L2D 1, slots(2, 2), Other;
    139 F2I 1, slots(1, 1), Other;
    140 F2L 1, slots(1, 2), Other;
    141 F2D 1, slots(1, 2), Other;
    142 D2I 1, slots(2, 1), Other;
    143 D2L 1, slots(2, 2), Other;
    144 D2F 1, slots(2, 1), Other;
    145 I2B 1, slots(1, 1), Other;
    146 I2C 1, slots(1, 1), Other;
    147 I2S 1, slots(1, 1), Other;
    148 LCMP 1, slots(4, 1), Other;
    149 FCMPL 1, slots(2, 1), Other;
    150 FCMPG 1, slots(2, 1), Other;
    151 DCMPL 1, slots(4, 1), Other;
    152 DCMPG 1, slots(4, 1), Other;
    153 IFEQ 3, slots(1, 0), Branch;
    154 IFNE 3, slots(1, 0), Branch;
    155 IFLT 3, slots(1, 0), Branch;
    156 IFGE 3, slots(1, 0), Branch;
    157 IFGT 3, slots(1, 0), Branch;
    158 IFLE 3, slots(1, 0), Branch;
    159 IF_ICMPEQ 3, slots(2, 0), Branch;
    160 IF_ICMPNE 3, slots(2, 0), Branch;
    161 IF_ICMPLT 3, slots(2, 0), Branch;
    162 IF_ICMPGE 3, slots(2, 0), Branch;
    163 IF_ICMPGT 3, slots(2, 0), Branch;
    164 IF_ICMPLE 3, slots(2, 0), Branch;
    165 IF_ACMPEQ 3, slots(2, 0), Branch;
    166 IF_ACMPNE 3, slots(2, 0), Branch;
    167 GOTO 3, slots(0, 0), Jump;
    168 JSR 3, slots(0, 1), Jump;
    169 RET 2, slots(0, 0), LeaveSubroutine, Byte;
    170 TABLESWITCH 1, slots(1, 0), Switch;
    171 LOOKUPSWITCH 1, slots(1, 0), Switch;
    172 IRETURN 1, slots(1, 0), Return;
    173 LRETURN 1, slots(2, 0), Return;
    174 FRETURN 1, slots(1, 0), Return;
    175 DRETURN 1, slots(2, 0), Return;
    176 ARETURN 1, slots(1, 0), Return;
    177 RETURN 1, slots(0, 0), Return;
    178 GETSTATIC 3, VARIES, Unresolved;
    179 PUTSTATIC 3, VARIES, Unresolved;
    180 GETFIELD 3, VARIES, Unresolved;
    181 PUTFIELD 3, VARIES, Unresolved;
    182 INVOKEVIRTUAL 3, VARIES, Unresolved;
    183 INVOKESPECIAL 3, VARIES, Unresolved;
    184 INVOKESTATIC 3, VARIES, Unresolved;
    185 INVOKEINTERFACE 5, VARIES, Unresolved;
    186 INVOKEDYNAMIC 5, VARIES, Unresolved;
    187 NEW 3, slots(0, 1), Unresolved;
    188 NEWARRAY 2, slots(1, 1), Other;
    189 ANEWARRAY 3, slots(1, 1), Unresolved;
    190 ARRAYLENGTH 1, slots(1, 1), Other;
    191 ATHROW 1, slots(1, 0), Throw;
    192 CHECKCAST 3, slots(1, 1), Unresolved;
    193 INSTANCEOF 3, slots(1, 1), Unresolved;
    194 MONITORENTER 1, slots(1, 0), Other;
    195 MONITOREXIT 1, slots(1, 0), Other;
    196 WIDE 1, VARIES, Unresolved;
    197 MULTIANEWARRAY 4, VARIES, Other;
    198 IFNULL 3, slots(1, 0), Branch;
    199 IFNONNULL 3, slots(1, 0), Branch;
    200 GOTO_W 5, slots(0, 0), Jump;
    201 JSR_W 5, slots(0, 1), Jump;

    // Quick forms. Each is as long as the bytecode that it replaces.
    202 GETFIELD_BYTE 3, slots(1, 1), Other;
    203 GETFIELD_CHAR 3, slots(1, 1), Other;
    204 GETFIELD_SHORT 3, slots(1, 1), Other;
    205 GETFIELD_WORD 3, slots(1, 1), Other;
    206 GETFIELD_REFERENCE 3, slots(1, 1), Other;
    207 GETFIELD_PAIR 3, slots(1, 2), Other;
    208 PUTFIELD_BOOLEAN 3, slots(2, 0), Other;
    209 PUTFIELD_BYTE 3, slots(2, 0), Other;
    210 PUTFIELD_HALF 3, slots(2, 0), Other;
    211 PUTFIELD_WORD 3, slots(2, 0), Other;
    212 PUTFIELD_PAIR 3, slots(3, 0), Other;
    213 GETSTATIC_WORD 3, slots(0, 1), Other;
    214 GETSTATIC_REFERENCE 3, slots(0, 1), Other;
    215 GETSTATIC_PAIR 3, slots(0, 2), Other;
    216 PUTSTATIC_NARROW 3, slots(1, 0), Other;
    217 PUTSTATIC_WORD 3, slots(1, 0), Other;
    218 PUTSTATIC_PAIR 3, slots(2, 0), Other;
    219 LDC_WORD 2, slots(0, 1), LoadNumber, Byte;
    220 LDC_REFERENCE 2, slots(0, 1), LoadReference, Byte;
    221 LDC_W_WORD 3, slots(0, 1), LoadNumber, Short;
    222 LDC_W_REFERENCE 3, slots(0, 1), LoadReference, Short;
    223 LDC_PAIR 3, slots(0, 2), LoadNumber, Short;
    224 INVOKESTATIC_QUICK 3, VARIES, Call;
    225 INVOKEVIRTUAL_QUICK 3, VARIES, Call;
    226 INVOKEINTERFACE_QUICK 5, VARIES, Call;
    227 INVOKEDYNAMIC_QUICK 5, VARIES, Call;
    228 INVOKEVIRTUAL_DIRECT 3, VARIES, Call;
    229 INVOKEVIRTUAL_CACHED 3, VARIES, Call;
    230 INVOKEINTERFACE_CACHED 5, VARIES, Call;
    231 NEW_QUICK 3, slots(0, 1), Other;
    232 ANEWARRAY_QUICK 3, slots(1, 1), Other;
    233 CHECKCAST_QUICK 3, slots(1, 1), Other;
    234 INSTANCEOF_QUICK 3, slots(1, 1), Other;
    235 WIDE_LOAD 4, slots(0, 1), LoadLocal, Short;
    236 WIDE_LOAD_PAIR 4, slots(0, 2), LoadLocal, Short;
    237 WIDE_STORE 4, slots(1, 0), StoreLocal, Short;
    238 WIDE_STORE_PAIR 4, slots(2, 0), StoreLocal, Short;
    239 WIDE_IINC 6, slots(0, 0), Increment, Short;
    240 WIDE_RET 4, slots(0, 0), LeaveSubroutine, Short;
    // These are `INVOKEVIRTUAL_QUICK` for no result and for one of two slots, which the optimiser must tell apart.
    241 INVOKEVIRTUAL_VOID 3, VARIES, Call;
    242 INVOKEVIRTUAL_PAIR 3, VARIES, Call;
    // It closes a hot loop, and has the firmware take its frame into fused code.
    243 GOTO_HOT 3, slots(0, 0), Jump;

    // The firmware's own. Each replaces an `invokestatic` of a method of `Magic`.
    244 RETYPE 3, slots(1, 1), Other;
    245 CLEAR_LINE 3, slots(1, 0), Other;
    246 LOAD_INDEX 3, slots(1, 1), Other;
    247 DSQRT 3, slots(2, 2), Other;
    248 EXTENDED 3, VARIES, Other;

    // The firmware's rarer ones, each numbered by the operand byte that follows `EXTENDED`.
    extended:
    0 LOAD_SLOT 3, slots(1, 2), Other;
    1 STORE_SLOT 3, slots(3, 0), Other;
    2 FRAME 3, slots(0, 1), Other;
    3 RESUME 3, slots(3, 0), Other;
    4 SET_STACK_LIMIT 3, slots(1, 0), Other;
    5 PATCH 3, slots(2, 0), Other;
    6 INVOKE_ENTRY 3, VARIES, Call;
    7 LOWEST_CACHED 3, slots(0, 1), Other;
    8 SWITCH_STACK 3, slots(3, 0), Other;
    9 SET_NURSERY 3, slots(1, 0), Other;
    10 COPY_FOUR 3, slots(2, 0), Other;
    11 COPY_EIGHT 3, slots(2, 0), Other;
    12 COPY_WORDS 3, slots(2, 0), Other;
    13 FORGET 3, slots(1, 0), Other;
}
