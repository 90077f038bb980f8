//! Drives the controller in `Thermostat.java` against an oven that is simulated here.

use cezve::{Console, Embedded, EngineKind, JavaException, Machine, Program, Value};
use std::cell::Cell;

const TARGET: f64 = 180.0;
const ROOM: f64 = 20.0;
const JOULES_PER_DEGREE: f64 = 900.0;
const WATTS_LOST_PER_DEGREE: f64 = 5.0;

fn main() -> anyhow::Result<()> {
    let machine = Machine::new(Default::default(), None)?;
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/Thermostat.java");
    let program = Program::from_arguments(&[source], &machine.jdk)?;

    let (degrees, watts, is_plugged) = (Cell::new(ROOM), Cell::new(0), Cell::new(true));
    let mut java = Embedded::new(&machine, EngineKind::Model, &program, Console::standard())?;
    java.register("Thermostat", "temperature", "()I", |_| match is_plugged.get() {
        true => Ok(Value::Int((100.0 * degrees.get()) as i32)),
        false => Err(JavaException::new("java.lang.IllegalStateException", "the sensor is unplugged")),
    });
    java.register("Thermostat", "heat", "(I)V", |arguments| {
        watts.set(arguments[0].get::<i32>()?);
        Ok(Value::Void)
    });

    println!("second  degrees  watts  cycles  state");
    for second in 0..=600 {
        is_plugged.set(!(295..305).contains(&second));
        let state: String =
            java.call("Thermostat", "step", "(I)Ljava/lang/String;", &[(100 * TARGET as i32).into()])?.get()?;
        if second % 50 == 0 {
            println!("{second:6} {:8.1} {:6} {:7}  {state}", degrees.get(), watts.get(), java.last_call_cycles());
        }
        let gain = f64::from(watts.get()) - WATTS_LOST_PER_DEGREE * (degrees.get() - ROOM);
        degrees.set(degrees.get() + gain / JOULES_PER_DEGREE);
    }
    anyhow::ensure!((degrees.get() - TARGET).abs() < 1.0, "the oven has not settled");
    Ok(())
}
