//! Radiona's ULX3S, v2.0 to v3.1.7. The pins are those of its makers' `ulx3s_v20.lpf` and `ulx3s_v316.lpf`.

use super::*;

pub const ULX3S: Board = Board {
    name: "ulx3s",
    loader_name: "ulx3s",
    // A DFU bootloader protects its part of the flash, and only its owner should decide to replace it.
    loader_options: "",
    usual_port: "/dev/ttyUSB0",
    bridge_has_shell: false,
    fpga: Fpga::Ecp5 {
        size: "85k",
        package: "CABGA381",
        speed: "6",
        landing: [110, 50],
        floor: Floor {
            cpu: &[Area { columns: &[40, 49, 58, 69, 78], rows: &[70, 82] }],
            second_level: &[
                Area { columns: &[87, 96, 105, 114], rows: &[70, 82] },
                Area { columns: &[114, 105, 96, 87, 78, 69, 58, 49, 40, 31], rows: &[46] },
            ],
        },
    },
    oscillator: "G2",
    oscillator_mhz: 25,
    clock_mhz: 60,
    fpu: true,
    caches: Caches { instruction_cache_bytes: 16 << 10, second_level_bytes: 128 << 10, call_cache_entries: 1024 },
    memory: MemoryConfig::ULX3S,
    sdram: Some(SdramSites {
        clock: "F19",
        clock_enable: "F20",
        select: "P20",
        command: ["T20", "T19", "R20"],
        masks: "U19 E20",
        bank: "P19 N20",
        address: "M20 M19 L20 L19 K20 K19 K18 J20 J19 H20 N19 G20 G19",
        data: "J16 L18 M18 N18 P18 T18 T17 U20 E19 D20 D19 C20 E18 F18 J18 J17",
    }),
    // Some v3.0.3 have 4 MB.
    flash: FlashChip {
        bytes: 16 << 20,
        least_bytes: 4 << 20,
        image_start: 2 << 20,
        select: "R2",
        clock: "",
        data_in: "W2",
        data_out: "V2",
    },
    uart_tx: "L4",
    uart_rx: "M1",
    // The power button.
    reset: "D6",
    leds: Switches { sites: "B2 C2 C1 D2 D1 E2 E1 H3", active_low: false },
    // Fire 1 and 2, up, down, left and right.
    buttons: Switches { sites: "R1 T1 R18 V1 U1 H16", active_low: false },
    // GP0 to GP7.
    header: "B11 A10 A9 B9 A7 C8 C6 A6",
    // The flash's HOLD# and WP#.
    held_high: "W1 Y2",
    // The ESP32's boot strap is L2 up to v3.0, and F1 from v3.1. The other is its enable, or a pin that it may drive.
    pulled_up: "L2 F1",
};

pub const ULX3S_45F: Board = Board {
    name: "ulx3s-45f",
    fpga: Fpga::Ecp5 {
        size: "45k",
        package: "CABGA381",
        speed: "6",
        landing: [78, 38],
        floor: Floor {
            cpu: &[Area { columns: &[13, 22, 31, 42, 51], rows: &[34, 58] }],
            second_level: &[
                Area { columns: &[60, 69, 78], rows: &[34, 58] },
                Area { columns: &[78, 69, 60, 51], rows: &[10] },
            ],
        },
    },
    // Its rows of block RAM are twice as far apart as the two that the 85F's CPU has.
    clock_mhz: 50,
    caches: Caches { instruction_cache_bytes: 16 << 10, second_level_bytes: 64 << 10, call_cache_entries: 1024 },
    ..ULX3S
};
