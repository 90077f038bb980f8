//! The names by which the host knows the firmware's fields and methods.

use anyhow::{Context, Result};
use cezve_firmware::Symbols;

macro_rules! fields {
    ($($field:ident $symbol:literal,)*) => {
        /// The offsets of the firmware's instance fields, and the addresses of its statics.
        pub struct Fields { $(pub(super) $field: u32),* }

        impl Fields {
            pub fn of(symbols: &Symbols) -> Result<Fields> {
                let find = |symbol| symbols.get(symbol).with_context(|| format!("the firmware has no field {symbol}"));
                Ok(Fields { $($field: *find($symbol)?),* })
            }
        }
    };
}

fields! {
    classes "Loader.table",
    user_classes "UserClasses.newest",
    class_name "Klass.name",
    definition "Klass.definition",
    module "Klass.module",
    arena "Klass.arena",
    is_live "Arena.isLive",
    unloadings "Arenas.unloadings",
    file "Klass.file",
    declared_fields "Klass.fields",
    linked_methods "Klass.linkedMethods",
    serial "Definition.serial",
    next_class "Definition.next",
    file_start "FileIndex.start",
    file_length "FileIndex.length",
    owner "Method.owner",
    index "Method.index",
    method_name "Method.name",
    method_descriptor "Method.descriptor",
    code "Method.code",
    code_length "Method.codeLength",
    next_method "Method.nextLinked",
    field_name "Field.name",
    field_descriptor "Field.descriptor",
    field_place "Field.place",
    thread "Scheduler.runningNumber",
    stack_bottom "CallStack.runningBottom",
    heap_base "Spaces.base",
    old_top "Spaces.oldTop",
    nursery "Spaces.nursery",
    code_reuses "CodeSpace.reuses",
    newest_unit "Optimiser.newest",
    older_unit "Unit.older",
    unit_serial "Unit.serial",
    unit_state "Unit.state",
    unit_method "Unit.method",
    unit_level "Unit.level",
    unit_start "Unit.start",
    unit_end "Unit.end",
    unit_is_entered "Unit.isEntered",
    unit_first_loop "Unit.firstLoop",
    unit_size "Unit.size",
}

/// The entry of the method that is `@Observed` under a name, which starts with `@`.
pub fn observed_entry(symbols: &Symbols, name: &str) -> Result<u32> {
    symbols.get(name).copied().with_context(|| format!("the firmware observes no {name}"))
}
