//! Arithmetic, conversions and comparisons, with the host's own operations.

use crate::{Frame, Result, Value, Vm};
use cezve_classfile::Opcode::{self, *};
use std::cmp::Ordering;

/// Any NaN would do (2.8), and hosts differ. So a result is always the one that `Float.NaN` is.
pub fn canonical(value: impl Into<Value>) -> Value {
    match value.into() {
        Value::Float(value) if value.is_nan() => f32::from_bits(0x7fc0_0000).into(),
        Value::Double(value) if value.is_nan() => f64::from_bits(0x7ff8 << 48).into(),
        value => value,
    }
}

fn unary<A: TryFrom<Value>, R: Into<Value>>(frame: &mut Frame, operation: fn(A) -> R) -> Result {
    let value = frame.pop()?;
    frame.push(operation(value));
    Ok(())
}

fn binary<A: TryFrom<Value>, B: TryFrom<Value>, R: Into<Value>>(frame: &mut Frame, operation: fn(A, B) -> R) -> Result {
    let (second, first) = (frame.pop()?, frame.pop()?);
    frame.push(canonical(operation(first, second)));
    Ok(())
}

fn sign(order: Option<Ordering>, if_unordered: i32) -> i32 {
    order.map_or(if_unordered, |order| order as i32)
}

/// Rust's shifts mask their distance, and its casts round and saturate, just as Java's do.
pub fn execute(frame: &mut Frame, opcode: Opcode) -> Result {
    match opcode {
        iadd => binary(frame, i32::wrapping_add),
        ladd => binary(frame, i64::wrapping_add),
        fadd => binary(frame, |a: f32, b: f32| a + b),
        dadd => binary(frame, |a: f64, b: f64| a + b),
        isub => binary(frame, i32::wrapping_sub),
        lsub => binary(frame, i64::wrapping_sub),
        fsub => binary(frame, |a: f32, b: f32| a - b),
        dsub => binary(frame, |a: f64, b: f64| a - b),
        imul => binary(frame, i32::wrapping_mul),
        lmul => binary(frame, i64::wrapping_mul),
        fmul => binary(frame, |a: f32, b: f32| a * b),
        dmul => binary(frame, |a: f64, b: f64| a * b),
        idiv => binary(frame, i32::wrapping_div),
        ldiv => binary(frame, i64::wrapping_div),
        fdiv => binary(frame, |a: f32, b: f32| a / b),
        ddiv => binary(frame, |a: f64, b: f64| a / b),
        irem => binary(frame, i32::wrapping_rem),
        lrem => binary(frame, i64::wrapping_rem),
        frem => binary(frame, |a: f32, b: f32| a % b),
        drem => binary(frame, |a: f64, b: f64| a % b),
        ineg => unary(frame, i32::wrapping_neg),
        lneg => unary(frame, i64::wrapping_neg),
        fneg => unary(frame, |a: f32| -a),
        dneg => unary(frame, |a: f64| -a),
        ishl => binary(frame, |a: i32, by: i32| a.wrapping_shl(by as u32)),
        lshl => binary(frame, |a: i64, by: i32| a.wrapping_shl(by as u32)),
        ishr => binary(frame, |a: i32, by: i32| a.wrapping_shr(by as u32)),
        lshr => binary(frame, |a: i64, by: i32| a.wrapping_shr(by as u32)),
        iushr => binary(frame, |a: i32, by: i32| (a as u32).wrapping_shr(by as u32) as i32),
        lushr => binary(frame, |a: i64, by: i32| (a as u64).wrapping_shr(by as u32) as i64),
        iand => binary(frame, |a: i32, b: i32| a & b),
        land => binary(frame, |a: i64, b: i64| a & b),
        ior => binary(frame, |a: i32, b: i32| a | b),
        lor => binary(frame, |a: i64, b: i64| a | b),
        ixor => binary(frame, |a: i32, b: i32| a ^ b),
        lxor => binary(frame, |a: i64, b: i64| a ^ b),
        i2l => unary(frame, |a: i32| i64::from(a)),
        i2f => unary(frame, |a: i32| a as f32),
        i2d => unary(frame, |a: i32| f64::from(a)),
        l2i => unary(frame, |a: i64| a as i32),
        l2f => unary(frame, |a: i64| a as f32),
        l2d => unary(frame, |a: i64| a as f64),
        f2i => unary(frame, |a: f32| a as i32),
        f2l => unary(frame, |a: f32| a as i64),
        f2d => unary(frame, |a: f32| canonical(f64::from(a))),
        d2i => unary(frame, |a: f64| a as i32),
        d2l => unary(frame, |a: f64| a as i64),
        d2f => unary(frame, |a: f64| canonical(a as f32)),
        i2b => unary(frame, |a: i32| i32::from(a as i8)),
        i2c => unary(frame, |a: i32| i32::from(a as u16)),
        i2s => unary(frame, |a: i32| i32::from(a as i16)),
        lcmp => binary(frame, |a: i64, b: i64| a.cmp(&b) as i32),
        fcmpl => binary(frame, |a: f32, b: f32| sign(a.partial_cmp(&b), -1)),
        fcmpg => binary(frame, |a: f32, b: f32| sign(a.partial_cmp(&b), 1)),
        dcmpl => binary(frame, |a: f64, b: f64| sign(a.partial_cmp(&b), -1)),
        dcmpg => binary(frame, |a: f64, b: f64| sign(a.partial_cmp(&b), 1)),
        _ => unreachable!("{opcode:?} is not arithmetic"),
    }
}

impl Vm<'_> {
    pub(super) fn divide(&mut self, opcode: Opcode) -> Result {
        let divisor = self.frame().pop_value()?;
        if divisor.bits() == Some(0) {
            return Err(self.throw("java/lang/ArithmeticException", "/ by zero"));
        }
        self.frame().push(divisor);
        execute(self.frame(), opcode)
    }
}
