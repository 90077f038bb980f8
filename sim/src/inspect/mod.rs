//! The one view of a chip, through which every tool reads its stack, methods and objects.

mod chip;
pub mod disassemble;
mod fused;
mod methods;
mod objects;
mod records;
mod shadow;
mod sources;
mod symbols;
mod units;

pub use chip::{Chip, Slot};
pub use fused::{FrameState, Record, Step, has_notes};
pub use methods::{Method, Methods, Place, Signature};
pub use objects::Objects;
pub use records::{MethodRecord, Origin};
pub use shadow::Shadow;
pub use symbols::{Fields, observed_entry};
pub use units::{Unit, UnitState};
