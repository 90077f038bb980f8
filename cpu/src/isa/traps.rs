//! The firmware methods that microcode calls. A trap's number is the pool index of its handler's entry.

crate::listed_enum! {
    /// A handler takes its bytecode's operands as arguments and returns its result, unless noted.
    Trap {
        /// Jumped to at reset, with no frame.
        Reset,
        /// The first method on a new stack. It has no frame.
        Start,
        /// From here to `StackOverflow`, a handler takes the group's address, whose operands stay on the caller's stack.
        Resolve, Assist, Defer, Timer, FarSlot, IllegalOpcode, MultiNewArray, HotLoop,
        NullPointer, Bounds, DivideByZero, StackOverflow,
        Throw, MonitorEnter, MonitorExit,
        Ldiv, Lrem,
        Fadd, Fsub, Fmul, Fdiv, Frem, Fcmpl, Fcmpg,
        Dadd, Dsub, Dmul, Ddiv, Drem, Dsqrt, Dcmpl, Dcmpg,
        I2f, I2d, L2f, L2d, F2i, F2l, F2d, D2i, D2l, D2f,
    }
}
