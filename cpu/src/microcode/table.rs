//! The microcode table: how this pipeline carries out each opcode of `isa`.

use super::Routine;
use super::control::Access::*;
use super::control::Condition::*;
use super::control::Displacement::{ByteWords, IndexWords};
use super::control::{Alu, Immediate, Scale, Tag};
use super::folding::Role::{self, *};
use super::fpu::Operation;
use super::uop::{TOP, ZERO, high_literal, immediate, literal};
use super::{allocation::*, arithmetic::*, calls::*, copies::*, floating::*, flow::*, locks::*, objects::*, slots::*};
use crate::isa::layout::{NARROW_BYTE, NARROW_CHAR, NARROW_SHORT};
use crate::isa::opcodes::{OPCODES, op};
use crate::isa::traps::Trap;

macro_rules! table {
    ($($($name:ident)+ => $role:ident, $routine:expr;)*) => {
        /// By opcode. One that has no row traps as illegal.
        pub const TABLE: &[(Role, Routine); OPCODES.len()] = &{
            let mut all = [(Plain, trap_with(Trap::IllegalOpcode, Immediate::Pc)); _];
            $($(all[op::$name as usize] = ($role, $routine);)+)*
            all
        };
    };
}

// Opcodes, their role in folding, and their routine.
table! {
    NOP POP POP2 L2I => Plain, DROP;
    ACONST_NULL FCONST_0 => Producer, push(ZERO);
    ICONST_M1 => Producer, push(literal(-1));
    ICONST_0 => Producer, push(literal(0));
    ICONST_1 => Producer, push(literal(1));
    ICONST_2 => Producer, push(literal(2));
    ICONST_3 => Producer, push(literal(3));
    ICONST_4 => Producer, push(literal(4));
    ICONST_5 => Producer, push(literal(5));
    LCONST_0 DCONST_0 => PairProducer, push_pair(ZERO, ZERO);
    LCONST_1 => PairProducer, push_pair(literal(1), ZERO);
    FCONST_1 => Plain, push(high_literal(0x3f80));
    FCONST_2 => Plain, push(high_literal(0x4000));
    DCONST_1 => Plain, push_pair(ZERO, high_literal(0x3ff0));
    BIPUSH => Producer, push(immediate(Immediate::Byte));
    SIPUSH => Producer, push(immediate(Immediate::Short));
    LDC LDC_W LDC2_W GETSTATIC PUTSTATIC GETFIELD PUTFIELD INVOKEVIRTUAL INVOKESPECIAL INVOKESTATIC INVOKEINTERFACE
        INVOKEDYNAMIC NEW ANEWARRAY CHECKCAST INSTANCEOF WIDE => Plain, RESOLVE;
    ILOAD FLOAD ALOAD ILOAD_0 ILOAD_1 ILOAD_2 ILOAD_3 FLOAD_0 FLOAD_1 FLOAD_2 FLOAD_3 ALOAD_0 ALOAD_1 ALOAD_2 ALOAD_3
        => Producer, LOAD;
    LLOAD DLOAD LLOAD_0 LLOAD_1 LLOAD_2 LLOAD_3 DLOAD_0 DLOAD_1 DLOAD_2 DLOAD_3 => PairProducer, LOAD_PAIR;
    IALOAD FALOAD => Consumer, load_element(LoadWord, Scale::Four, Tag::Clear);
    LALOAD DALOAD => Consumer, LOAD_ELEMENT_PAIR;
    AALOAD => Consumer, load_element(LoadWord, Scale::Four, Tag::Set);
    BALOAD => Consumer, load_element(LoadByte, Scale::One, Tag::Clear);
    CALOAD => Consumer, load_element(LoadChar, Scale::Two, Tag::Clear);
    SALOAD => Consumer, load_element(LoadShort, Scale::Two, Tag::Clear);
    ISTORE FSTORE ASTORE ISTORE_0 ISTORE_1 ISTORE_2 ISTORE_3 FSTORE_0 FSTORE_1 FSTORE_2 FSTORE_3 ASTORE_0 ASTORE_1
        ASTORE_2 ASTORE_3 => Consumer, STORE;
    LSTORE DSTORE LSTORE_0 LSTORE_1 LSTORE_2 LSTORE_3 DSTORE_0 DSTORE_1 DSTORE_2 DSTORE_3 WIDE_STORE_PAIR
        => Plain, STORE_PAIR;
    IASTORE FASTORE => Consumer, store_element(StoreWord, Scale::Four);
    LASTORE DASTORE => Plain, STORE_ELEMENT_PAIR;
    AASTORE => Plain, STORE_REFERENCE_ELEMENT;
    BASTORE => Consumer, store_element(StoreByteOrBit, Scale::One);
    CASTORE SASTORE => Consumer, store_element(StoreHalf, Scale::Two);
    DUP => Plain, duplicate(1, 0);
    DUP_X1 => Plain, duplicate(1, 1);
    DUP_X2 => Plain, duplicate(1, 2);
    DUP2 => Plain, duplicate(2, 0);
    DUP2_X1 => Plain, duplicate(2, 1);
    DUP2_X2 => Plain, duplicate(2, 2);
    SWAP => Plain, SWAP;
    IADD => Consumer, binary(Alu::Add);
    LADD => PairConsumer, long_binary(Alu::Add, Alu::AddCarry);
    FADD => Consumer, on_fpu(Operation::Fadd);
    DADD => PairConsumer, on_fpu(Operation::Dadd);
    ISUB => Consumer, binary(Alu::Sub);
    LSUB => PairConsumer, long_binary(Alu::Sub, Alu::SubBorrow);
    FSUB => Consumer, on_fpu(Operation::Fsub);
    DSUB => PairConsumer, on_fpu(Operation::Dsub);
    IMUL => Consumer, binary(Alu::Mul);
    LMUL => PairConsumer, on_fpu(Operation::Lmul);
    FMUL => Consumer, on_fpu(Operation::Fmul);
    DMUL => PairConsumer, on_fpu(Operation::Dmul);
    IDIV => Consumer, divide(Alu::Div, Operation::Idiv);
    LDIV => PairConsumer, on_fpu(Operation::Ldiv);
    FDIV => Consumer, on_fpu(Operation::Fdiv);
    DDIV => PairConsumer, on_fpu(Operation::Ddiv);
    IREM => Consumer, divide(Alu::Rem, Operation::Irem);
    LREM => PairConsumer, on_fpu(Operation::Lrem);
    FREM => Plain, trap(Trap::Frem);
    DREM => Plain, trap(Trap::Drem);
    INEG => Consumer, NEGATE;
    LNEG => Plain, LONG_NEGATE;
    FNEG => Consumer, FLIP_SIGN;
    DNEG => Plain, FLIP_SIGN;
    ISHL => Consumer, binary(Alu::Shl);
    LSHL => Consumer, LONG_SHL;
    ISHR => Consumer, binary(Alu::Shr);
    LSHR => Consumer, LONG_SHR;
    IUSHR => Consumer, binary(Alu::Ushr);
    LUSHR => Consumer, LONG_USHR;
    IAND => Consumer, binary(Alu::And);
    LAND => PairConsumer, long_binary(Alu::And, Alu::And);
    IOR => Consumer, binary(Alu::Or);
    LOR => PairConsumer, long_binary(Alu::Or, Alu::Or);
    IXOR => Consumer, binary(Alu::Xor);
    LXOR => PairConsumer, long_binary(Alu::Xor, Alu::Xor);
    IINC => Plain, increment(Immediate::Increment);
    I2L => Plain, WIDEN;
    I2F => Consumer, on_fpu(Operation::I2f);
    I2D => Consumer, on_fpu(Operation::I2d);
    L2F => PairConsumer, on_fpu(Operation::L2f);
    L2D => PairConsumer, on_fpu(Operation::L2d);
    F2I => Consumer, on_fpu(Operation::F2i);
    F2L => Consumer, on_fpu(Operation::F2l);
    F2D => Consumer, on_fpu(Operation::F2d);
    D2I => PairConsumer, on_fpu(Operation::D2i);
    D2L => PairConsumer, on_fpu(Operation::D2l);
    D2F => PairConsumer, on_fpu(Operation::D2f);
    I2B => Consumer, narrow(NARROW_BYTE);
    I2C => Consumer, narrow(NARROW_CHAR);
    I2S => Consumer, narrow(NARROW_SHORT);
    LCMP => PairConsumer, LONG_COMPARE;
    FCMPL => Consumer, on_fpu(Operation::Fcmpl);
    FCMPG => Consumer, on_fpu(Operation::Fcmpg);
    DCMPL => PairConsumer, on_fpu(Operation::Dcmpl);
    DCMPG => PairConsumer, on_fpu(Operation::Dcmpg);
    IFEQ IFNULL => Consumer, if_zero(Equal);
    IFNE IFNONNULL => Consumer, if_zero(NotEqual);
    IFLT => Consumer, if_zero(Less);
    IFGE => Consumer, if_zero(GreaterEqual);
    IFGT => Consumer, if_zero(Greater);
    IFLE => Consumer, if_zero(LessEqual);
    IF_ICMPEQ IF_ACMPEQ => Consumer, if_compare(Equal);
    IF_ICMPNE IF_ACMPNE => Consumer, if_compare(NotEqual);
    IF_ICMPLT => Consumer, if_compare(Less);
    IF_ICMPGE => Consumer, if_compare(GreaterEqual);
    IF_ICMPGT => Consumer, if_compare(Greater);
    IF_ICMPLE => Consumer, if_compare(LessEqual);
    GOTO => Plain, GOTO;
    JSR => Plain, subroutine(Immediate::Short);
    RET WIDE_RET => Plain, SUBROUTINE_RETURN;
    TABLESWITCH => Plain, TABLE_SWITCH;
    LOOKUPSWITCH => Plain, LOOKUP_SWITCH;
    IRETURN => Consumer, leave_narrowing(TOP);
    LRETURN DRETURN => Plain, leave(2);
    FRETURN ARETURN => Consumer, leave(1);
    RETURN => Plain, leave(0);
    NEWARRAY => Plain, NEW_ARRAY;
    ARRAYLENGTH => Consumer, LENGTH;
    ATHROW => Plain, trap(Trap::Throw);
    MONITORENTER => Plain, ENTER_MONITOR;
    MONITOREXIT => Plain, EXIT_MONITOR;
    MULTIANEWARRAY => Plain, trap_with(Trap::MultiNewArray, Immediate::Pc);
    GOTO_W => Plain, GOTO_WIDE;
    JSR_W => Plain, subroutine(Immediate::Wide);

    // Quick forms.
    GETFIELD_BYTE => Consumer, get_field(LoadByte, Tag::Clear);
    GETFIELD_CHAR => Consumer, get_field(LoadChar, Tag::Clear);
    GETFIELD_SHORT => Consumer, get_field(LoadShort, Tag::Clear);
    GETFIELD_WORD => Consumer, get_field(LoadWord, Tag::Clear);
    GETFIELD_REFERENCE => Consumer, get_field(LoadWord, Tag::Set);
    GETFIELD_PAIR => Consumer, GET_FIELD_PAIR;
    PUTFIELD_BOOLEAN => Consumer, PUT_FIELD_BOOLEAN;
    PUTFIELD_BYTE => Consumer, put_field(StoreByte);
    PUTFIELD_HALF => Consumer, put_field(StoreHalf);
    PUTFIELD_WORD => Consumer, put_field(StoreWord);
    PUTFIELD_PAIR => Plain, PUT_FIELD_PAIR;
    GETSTATIC_WORD => Plain, get_static(Tag::Clear);
    GETSTATIC_REFERENCE => Plain, get_static(Tag::Set);
    GETSTATIC_PAIR => Plain, GET_STATIC_PAIR;
    PUTSTATIC_NARROW => Consumer, PUT_STATIC_NARROW;
    PUTSTATIC_WORD => Consumer, PUT_STATIC;
    PUTSTATIC_PAIR => Plain, PUT_STATIC_PAIR;
    LDC_WORD => Plain, load_constant(ByteWords, Tag::Clear);
    LDC_REFERENCE => Plain, load_constant(ByteWords, Tag::Set);
    LDC_W_WORD => Plain, load_constant(IndexWords, Tag::Clear);
    LDC_W_REFERENCE => Plain, load_constant(IndexWords, Tag::Set);
    LDC_PAIR => Plain, LOAD_CONSTANT_PAIR;
    INVOKESTATIC_QUICK INVOKEDYNAMIC_QUICK => Plain, STATIC;
    INVOKEVIRTUAL_QUICK INVOKEVIRTUAL_VOID INVOKEVIRTUAL_PAIR => Plain, VIRTUAL;
    INVOKEINTERFACE_QUICK => Plain, INTERFACE;
    INVOKEVIRTUAL_DIRECT => Plain, DIRECT;
    INVOKEVIRTUAL_CACHED INVOKEINTERFACE_CACHED => Plain, CACHED;
    NEW_QUICK => Plain, NEW;
    ANEWARRAY_QUICK => Plain, NEW_REFERENCE_ARRAY;
    CHECKCAST_QUICK => Plain, cast(TOP);
    INSTANCEOF_QUICK => Plain, instance_of(TOP, TOP);
    WIDE_LOAD => Plain, LOAD;
    WIDE_LOAD_PAIR => Plain, LOAD_PAIR;
    WIDE_STORE => Plain, STORE;
    WIDE_IINC => Plain, increment(Immediate::WideIncrement);
    GOTO_HOT => Plain, trap_with(Trap::HotLoop, Immediate::Pc);

    // The firmware's own.
    RETYPE => Consumer, RETYPE;
    CLEAR_LINE => Consumer, CLEAR_LINE;
    LOAD_INDEX => Consumer, load_index(TOP, TOP);
    DSQRT => PairConsumer, on_fpu(Operation::Dsqrt);

    // Extended opcodes. Each gets a first step that does nothing, while decode looks at its operand byte.
    LOAD_SLOT => Plain, LOAD_SLOT;
    STORE_SLOT => Plain, STORE_SLOT;
    FRAME => Plain, push(immediate(Immediate::Frame));
    RESUME => Plain, RESUME;
    SET_STACK_LIMIT => Plain, SET_STACK_LIMIT;
    PATCH => Plain, PATCH;
    INVOKE_ENTRY => Plain, INDIRECT;
    LOWEST_CACHED => Plain, push(immediate(Immediate::Low));
    SWITCH_STACK => Plain, SWITCH_STACK;
    SET_NURSERY => Plain, SET_NURSERY;
    COPY_FOUR => Plain, copy_bytes(4);
    COPY_EIGHT => Plain, copy_bytes(8);
    COPY_WORDS => Plain, COPY_WORDS;
    FORGET => Plain, FORGET;
}
