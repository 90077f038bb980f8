//! The arithmetic unit for floating point, `long` products and division: what it computes, and in how many cycles.

use std::ops::RangeInclusive;

/// Calls `$define!` with the unit's operations. The RTL expands the same list into its own enum.
#[macro_export]
macro_rules! with_fpu_operations {
    ($define:path) => {
        $define! {
            /// Named as the bytecodes are; `Dsqrt` is `Math.sqrt`.
            Operation {
                Fadd, Fsub, Fmul, Fdiv, Fcmpl, Fcmpg,
                Dadd, Dsub, Dmul, Ddiv, Dsqrt, Dcmpl, Dcmpg,
                I2f, I2d, L2f, L2d, F2i, F2l, F2d, D2i, D2l, D2f,
                Lmul, Ldiv, Lrem, Idiv, Irem,
            }
        }
    };
}

with_fpu_operations!(crate::listed_enum);

/// The result, and the cycle in which it comes if the operation starts in cycle 0.
///
/// A 32-bit operand is in the upper word, and a 32-bit result in the lower. After an integer division by zero
/// the result means nothing.
#[inline(always)]
pub fn evaluate(operation: Operation, a: u64, b: u64) -> (u64, u64) {
    (result(operation, a, b), *usual_cycles(operation).end())
}

/// The least and the most cycles, unless an operand or the result is subnormal.
pub const fn usual_cycles(_operation: Operation) -> RangeInclusive<u64> {
    4..=4
}

#[inline(always)]
fn result(operation: Operation, a: u64, b: u64) -> u64 {
    use Operation::*;
    let [int_a, int_b] = [a, b].map(|operand| (operand >> 32) as i32);
    let [float_a, float_b] = [int_a, int_b].map(|bits| f32::from_bits(bits as u32));
    let [double_a, double_b] = [a, b].map(f64::from_bits);
    let [long_a, long_b] = [a as i64, b as i64];
    let int = |value: i32| u64::from(value as u32);
    let float = |value: f32| if value.is_nan() { 0x7fc0_0000 } else { u64::from(value.to_bits()) };
    let double = |value: f64| if value.is_nan() { 0x7ff8_0000_0000_0000 } else { value.to_bits() };
    let order = |order: Option<std::cmp::Ordering>, unordered| int(order.map_or(unordered, |order| order as i32));
    match operation {
        Fadd => float(float_a + float_b),
        Fsub => float(float_a - float_b),
        Fmul => float(float_a * float_b),
        Fdiv => float(float_a / float_b),
        Fcmpl => order(float_a.partial_cmp(&float_b), -1),
        Fcmpg => order(float_a.partial_cmp(&float_b), 1),
        Dadd => double(double_a + double_b),
        Dsub => double(double_a - double_b),
        Dmul => double(double_a * double_b),
        Ddiv => double(double_a / double_b),
        Dsqrt => double(double_a.sqrt()),
        Dcmpl => order(double_a.partial_cmp(&double_b), -1),
        Dcmpg => order(double_a.partial_cmp(&double_b), 1),
        I2f => float(int_a as f32),
        I2d => double(int_a.into()),
        L2f => float(long_a as f32),
        L2d => double(long_a as f64),
        F2i => int(float_a as i32),
        F2l => float_a as i64 as u64,
        F2d => double(float_a.into()),
        D2i => int(double_a as i32),
        D2l => double_a as i64 as u64,
        D2f => float(double_a as f32),
        Lmul => a.wrapping_mul(b),
        Ldiv | Lrem if long_b == 0 => 0,
        Idiv | Irem if int_b == 0 => 0,
        Ldiv => long_a.wrapping_div(long_b) as u64,
        Lrem => long_a.wrapping_rem(long_b) as u64,
        Idiv => int(int_a.wrapping_div(int_b)),
        Irem => int(int_a.wrapping_rem(int_b)),
    }
}
