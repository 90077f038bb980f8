//! Lays the firmware out in memory, with the records that it boots from.

use crate::Library;
use crate::classes::{Class, METADATA, in_library};
use crate::image::Image;
use crate::layers;
use crate::quicken::Quickener;
use crate::replacements;
use crate::strip::{cells_needed, strip};
use anyhow::{Context, Result, ensure};
use cezve_classfile::descriptor::Kind;
use cezve_classfile::jdk::Jdk;
use cezve_cpu::isa::config::Config;
use cezve_cpu::isa::engine::Segment;
use cezve_cpu::isa::layout::*;
use cezve_cpu::isa::opcodes::op;
use cezve_cpu::isa::traps::Trap;
use std::collections::BTreeMap;

/// At the top of memory. The zygote is built on it, and each run starts on it.
const BOOT_STACK_BYTES: u32 = 64 << 10;
/// The class that allocates the records that are marked `@InWorkspace`.
const WORKSPACE: &str = "cezve/optimiser/Workspace";
/// A negative reach: the firmware lives in the stack's reserve.
const UNCHECKED: u32 = 0x80 << SHAPE_REACH_SHIFT;

/// What an observer needs to read the firmware's state: by `Class.field`, an instance field's offset or a
/// static's address, and by `@name`, the entry of the method that is `@Observed` under that name.
pub type Symbols = BTreeMap<String, u32>;

struct Linker {
    image: Image,
    classes: BTreeMap<String, Class>,
    /// The addresses of static fields that hold references.
    roots: Vec<u32>,
    texts: BTreeMap<String, u32>,
}

/// Places code, and returns its entry and the pool index that holds that.
pub fn place(image: &mut Image, arguments: u32, locals: u32, code: &[u8]) -> (u32, u32) {
    let entry = image.append(&[0; CODE_TARGET as usize]) + CODE_TARGET + FIRMWARE_BIT;
    image.append(code);
    image.set_word(entry - CODE_TARGET, entry);
    image.set_word(entry - CODE_SHAPE, UNCHECKED | ((locals - arguments) << SHAPE_LOCALS_SHIFT) | arguments);
    let pool_index = image.reserve_pool(1);
    image.set_word(POOL + 4 * pool_index, entry);
    (entry, pool_index)
}

impl Linker {
    fn class(&self, name: &str) -> Result<&Class> {
        self.classes.get(name).with_context(|| format!("the firmware has no class {name}"))
    }

    fn record(&mut self, class: &str, fields: &[(&str, u32)]) -> Result<u32> {
        let class = self.classes.get(class).with_context(|| format!("the firmware has no class {class}"))?;
        self.image.object(class, fields)
    }

    fn place_members(&mut self) {
        let mut methods = Vec::from_iter(self.classes.values_mut().flat_map(|class| &mut class.methods));
        // The frequent ones come first, so a change to any other doesn't move them.
        methods.sort_by_key(|method| !method.marks.has("Frequent"));
        for method in methods {
            if let Some(code) = &method.code {
                let arguments = method.signature.argument_slots();
                (method.entry, method.pool_index) =
                    place(&mut self.image, arguments, code.max_locals.into(), &code.bytes);
            }
        }
        for field in self.classes.values_mut().flat_map(|class| &mut class.fields).filter(|field| field.is_static) {
            field.place = self.image.reserve_pool(field.kind.slots().into());
            self.roots.extend((field.kind == Kind::Reference).then_some(POOL + 4 * field.place));
        }
    }

    /// For each metadata class, a method that stands in for `new`.
    fn place_allocators(&mut self) -> Result<(BTreeMap<String, u32>, Vec<u32>)> {
        let allocator_in = |class| anyhow::Ok(self.class(class)?.method("allocate", "(I)I")?.pool_index as u16);
        let (lasting, passing) = (allocator_in(METADATA)?, allocator_in(WORKSPACE)?);
        let (mut allocators, mut entries) = (BTreeMap::new(), Vec::new());
        for class in self.classes.values().filter(|class| class.is_metadata) {
            let allocate = if class.marks.has("InWorkspace") { passing } else { lasting };
            let ([size_high, size_low], [high, low]) =
                ((class.instance_size as u16).to_be_bytes(), allocate.to_be_bytes());
            let code = [op::SIPUSH, size_high, size_low, op::INVOKESTATIC_QUICK, high, low, op::ARETURN];
            let (entry, pool_index) = place(&mut self.image, 0, 0, &code);
            allocators.insert(class.name.clone(), pool_index);
            entries.push(entry);
        }
        Ok((allocators, entries))
    }

    fn bind_traps(&mut self) -> Result<()> {
        for &trap in Trap::ALL {
            let methods = self.classes.values().flat_map(|class| &class.methods);
            let handlers: Vec<_> =
                methods.filter(|method| method.marks.numbers("Handles").any(|own| own == trap as u32)).collect();
            ensure!(handlers.len() == 1, "the firmware has {} handlers for the trap {trap:?}", handlers.len());
            self.image.set_word(POOL + 4 * trap as u32, handlers[0].entry);
        }
        Ok(())
    }

    /// Quickens a class's code, and returns the record by which the chip adopts it.
    fn link_class(&mut self, name: &str, allocators: &BTreeMap<String, u32>) -> Result<u32> {
        let class = &self.classes[name];
        let file = strip(&class.file)?;
        let constants = self.image.append(&vec![0; 4 * cells_needed(&file)]);
        let mut quickener = Quickener {
            image: &mut self.image,
            classes: &self.classes,
            allocators,
            class,
            constants,
            unresolved: Vec::new(),
        };
        for method in class.methods.iter().filter(|method| method.code.is_some()) {
            quickener.image.set_word(method.entry - CODE_CONSTANTS, constants);
            quickener.quicken(method).with_context(|| format!("the firmware's {name}.{}", method.name))?;
        }
        let unresolved = quickener.unresolved;
        let bytes = file.to_bytes();
        let entries: Vec<_> = class.methods.iter().map(|method| method.entry).collect();
        let [observed, inlined] = ["Observed", "Inlined"].map(|mark| {
            let marked = class.methods.iter().zip(0..).filter(|(method, _)| method.marks.has(mark));
            Vec::from_iter(marked.map(|(_, index)| index))
        });
        let fields = [
            ("observed", self.image.array(&observed)),
            ("inlined", self.image.array(&inlined)),
            ("file", self.image.append(&bytes)),
            ("length", bytes.len() as u32),
            ("constants", constants),
            ("entries", self.image.array(&entries)),
            ("unresolved", self.image.array(&unresolved)),
        ];
        self.record("cezve/boot/LinkedClass", &fields)
    }

    fn symbols(&self) -> Symbols {
        let mut symbols = Symbols::new();
        for class in self.classes.values() {
            let simple_name = class.simple_name();
            for field in &class.fields {
                let place = if field.is_static { POOL + 4 * field.place } else { field.place };
                symbols.insert(format!("{simple_name}.{}", field.name), place);
            }
            for method in &class.methods {
                symbols.extend(method.marks.texts("Observed").map(|name| (format!("@{name}"), method.entry)));
            }
        }
        symbols
    }

    fn link_replacements(&mut self, jdk: &Jdk, library: &Library) -> Result<u32> {
        // By class: each method's name and descriptor, and the firmware's entry or the library's method for it.
        let mut all = BTreeMap::<String, Vec<(String, String, u32, &[String])>>::new();
        for (class, replacements) in replacements::collect(jdk, &library.classes, self.classes.values())? {
            let found =
                replacements.into_iter().map(|found| (found.name, found.descriptor, found.method.entry, &[][..]));
            all.insert(class, found.collect());
        }
        for ([class, name, descriptor], substitute) in &library.substitutes {
            all.entry(class.clone()).or_default().push((name.clone(), descriptor.clone(), 0, substitute));
        }
        let mut replaced = Vec::new();
        for (class, replacements) in all {
            let mut methods = Vec::new();
            for (name, descriptor, entry, substitute) in replacements {
                let names = ["name", "descriptor", "substituteClass", "substituteName", "substituteDescriptor"];
                let texts = [&name, &descriptor].into_iter().chain(substitute).map(|text| self.text(text));
                let fields: Vec<_> = names.into_iter().zip(texts).chain([("entry", entry)]).collect();
                methods.push(self.record("cezve/loading/Replacement", &fields)?);
            }
            let fields = [("name", self.text(&class)), ("methods", self.image.array(&methods))];
            replaced.push(self.record("cezve/loading/ReplacedClass", &fields)?);
        }
        Ok(self.image.array(&replaced))
    }

    fn text(&mut self, text: &str) -> u32 {
        *self.texts.entry(text.into()).or_insert_with(|| self.image.utf8(text.as_bytes()))
    }
}

/// Links the firmware's class files into the memory of a machine that will build its zygote.
pub fn link(class_files: &[Vec<u8>], library: &Library, jdk: &Jdk, config: &Config) -> Result<(Segment, Symbols)> {
    let mut linker =
        Linker { image: Image::new(), classes: BTreeMap::new(), roots: Vec::new(), texts: BTreeMap::new() };
    for bytes in class_files {
        let class = Class::read(bytes)?.filter(|class| !in_library(&class.name));
        linker.classes.extend(class.map(|class| (class.name.clone(), class)));
    }
    layers::check_order(&linker.classes)?;
    linker.place_members();
    layers::bind_hooks(&mut linker.classes)?;
    let (allocators, allocator_entries) = linker.place_allocators()?;
    // Fetch reads a word ahead, and must not meet a line that the data cache has changed.
    linker.image.append(&[0; 4]);
    let code_end = linker.image.align(LINE_BYTES);
    ensure!(code_end <= LINKED_CODE_END, "the firmware's code ends at {code_end:#x}, past {LINKED_CODE_END:#x}");
    // The allocators belong to no class.
    let no_constants = linker.image.append(&[0; 4]);
    allocator_entries.iter().for_each(|entry| linker.image.set_word(entry - CODE_CONSTANTS, no_constants));
    linker.bind_traps()?;
    let names: Vec<String> = linker.classes.keys().cloned().collect();
    let classes = names.iter().map(|name| linker.link_class(name, &allocators)).collect::<Result<Vec<_>>>()?;
    let boot_stack = config.memory_bytes() - BOOT_STACK_BYTES;
    let fields = [
        ("classes", linker.image.array(&classes)),
        ("replaced", linker.link_replacements(jdk, library)?),
        ("roots", linker.image.array(&linker.roots)),
        ("poolUsed", linker.image.pool_used),
        ("bootStack", boot_stack),
        ("memoryEnd", config.memory_bytes()),
        ("stackCacheSlots", config.stack_cache_slots),
        ("clockMegahertz", config.clock_mhz),
        ("hasFpu", config.fpu.into()),
        ("hasOptimiser", config.optimiser.into()),
    ];
    let record = linker.record("cezve/boot/BootRecord", &fields)?;
    let symbols = linker.symbols();
    let mut image = linker.image;
    let heap = image.align(LINE_BYTES);
    let globals = [(BOOT_RECORD, record), (BOOT_STACK, boot_stack / SLOT_BYTES), (HEAP_TOP, heap), (HEAP_ZEROED, heap)];
    globals.into_iter().for_each(|(address, value)| image.set_word(address, value));
    Ok((Segment { address: 0, bytes: image.bytes }, symbols))
}
