//! What the harness calls while it runs.

use super::interface::{Callbacks, Mirror, RetiredGroup, Sample, Totals};
use super::observable::Observer;
use cezve_cpu::isa::engine::{Event, Host, Moment, SlotWrite, Store, Transfer};
use cezve_cpu::isa::faults::{Activity, Fault};
use cezve_cpu::isa::layout::LINE_BYTES;
use cezve_cpu::isa::retirement::Retirement;
use cezve_cpu::microcode::{bytecodes_in, form_in, recovery_in};
use cezve_hdl::WHOLE_LINE;

pub const CALLBACKS: Callbacks = Callbacks { access, observe, end_group, dump };

pub struct Listeners<'a> {
    pub host: &'a mut dyn Host,
    pub events: Option<&'a mut Vec<Event>>,
    pub observer: Option<&'a mut Observer>,
}

/// A faulty design may show any number.
fn fault_of(pins: u8) -> Fault {
    Fault::ALL[usize::from(pins) % Fault::ALL.len()]
}

extern "C" fn access(
    listeners: &mut Listeners,
    totals: &mut Totals,
    address: u32,
    writes: bool,
    data: &mut u32,
) -> bool {
    let at = Moment { cycle: totals.cycle, program_cycles: totals.program_cycles };
    if writes {
        let stops = listeners.host.write(address, *data, at).is_break();
        totals.wake_cycle = listeners.host.wake_cycle();
        return stops;
    }
    *data = listeners.host.read(address, at);
    false
}

extern "C" fn observe(listeners: &mut Listeners, cycle: u64, sample: &Sample) {
    if let Some(observer) = &mut listeners.observer {
        observer
            .log_cycle(Activity::ALL[usize::from(sample.trace_activity) % Activity::ALL.len()], sample.trace_address);
    }
    let Some(events) = &mut listeners.events else { return };
    if sample.transfer_valid {
        let (address, value, is_write) = (sample.transfer_address, sample.transfer_data, sample.transfer_is_write);
        events.push(Event::Transfer(Transfer { cycle, address, value, is_write }));
    }
    if sample.trace_stored_bytes > 0 {
        events.push(Event::Store(Store {
            address: sample.trace_address,
            value: sample.trace_data,
            bytes: match sample.trace_stored_bytes {
                bytes if u64::from(bytes) == WHOLE_LINE => LINE_BYTES as u8,
                bytes => bytes,
            },
        }));
    }
    // A step that does both stores first, as in the model.
    if sample.trace_writes {
        let (index, value, is_reference) =
            (sample.trace_position, sample.trace_result as u32, (sample.trace_result >> 32) != 0);
        events.push(Event::Write(SlotWrite { index, value, is_reference }));
    }
    if sample.trace_retires {
        let routine = usize::from(sample.trace_routine);
        events.push(Event::Retirement(Retirement {
            cycle,
            pc: sample.trace_pc,
            bytecodes: bytecodes_in(routine, sample.trace_folded.then_some(sample.trace_first_opcode)),
            form: form_in(routine),
            recovery: recovery_in(routine),
            fault: fault_of(sample.trace_fault),
            stack_pointer: sample.trace_sp,
            frame: sample.trace_frame,
            low: sample.trace_low,
        }));
    }
}

extern "C" fn end_group(listeners: &mut Listeners, group: &RetiredGroup, after: &Mirror) -> bool {
    listeners.observer.as_mut().is_some_and(|observer| observer.end_group(group, fault_of(group.fault), after))
}

extern "C" fn dump(listeners: &mut Listeners, text: *const u8, length: usize) {
    if let Some(Observer { design: Some(design), .. }) = &listeners.observer {
        // SAFETY: the harness passes a part of its buffer.
        design.append(unsafe { std::slice::from_raw_parts(text, length) });
    }
}
