//! Waveforms as wellen reads them, which shares no code with what wrote them.

use std::collections::BTreeMap;
use std::path::Path;
use wellen::{SignalValueRef, simple};

pub struct Waveform {
    pub names: Vec<String>,
    /// By full name: the value in each cycle. A number is in decimal.
    values: BTreeMap<String, Vec<String>>,
}

fn show(value: SignalValueRef) -> String {
    match value {
        // It takes the bytes for Latin-1, and GTKWave for UTF-8.
        SignalValueRef::String(text) => String::from_utf8(text.chars().map(|byte| byte as u8).collect()).unwrap(),
        _ => u64::from_str_radix(&value.to_bit_string().unwrap(), 2).map_or("none".into(), |number| number.to_string()),
    }
}

impl Waveform {
    /// Loads the signals that both engines have, and those of the design whose names end in some way.
    pub fn read(path: &Path, endings: &[&str]) -> Waveform {
        let mut file = simple::read(path).unwrap();
        let hierarchy = file.hierarchy();
        let all: Vec<_> = hierarchy
            .all_vars()
            .map(|var| (hierarchy[var].full_name(hierarchy), hierarchy[var].signal_ref()))
            .collect();
        let is_wanted = |name: &str| name.starts_with("cezve.") || endings.iter().any(|end| name.ends_with(end));
        let wanted: Vec<_> = all.iter().filter(|signal| is_wanted(&signal.0)).collect();
        file.load_signals(&wanted.iter().map(|signal| signal.1).collect::<Vec<_>>());
        // Each cycle has two edges, and the last time ends the last cycle.
        let rising_edges = (0..file.time_table().len() as u32 / 2).map(|cycle| 2 * cycle);
        let values = wanted.iter().map(|(name, id)| {
            let signal = file.get_signal(*id).unwrap();
            let at = |edge| show(signal.get_value_at(&signal.get_offset(edge).unwrap(), 0));
            (name.clone(), rising_edges.clone().map(at).collect())
        });
        Waveform { values: values.collect(), names: all.iter().map(|signal| signal.0.clone()).collect() }
    }

    #[track_caller]
    pub fn signal(&self, name: &str) -> &[String] {
        self.values.get(name).unwrap_or_else(|| panic!("there is no {name}"))
    }

    pub fn count(&self, name: &str, value: &str) -> u64 {
        self.signal(name).iter().filter(|own| *own == value).count() as u64
    }

    pub fn cycles(&self) -> Vec<u64> {
        self.signal("cezve.java.cycle").iter().map(|cycle| cycle.parse().unwrap()).collect()
    }

    /// Every signal of this one has the same name and values in the other.
    #[track_caller]
    pub fn assert_within(&self, other: &Waveform) {
        assert!(self.cycles() == other.cycles());
        for name in &self.names {
            for ((own, others), cycle) in self.signal(name).iter().zip(other.signal(name)).zip(self.cycles()) {
                assert_eq!(own, others, "{name} in cycle {cycle}");
            }
        }
    }
}
