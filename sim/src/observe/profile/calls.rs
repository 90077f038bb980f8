//! The tree of calls, with a root for each thread.

use crate::inspect::{Chip, Methods};
use std::collections::BTreeMap;

/// A method that calls itself stays in its node. Beyond this depth or this many nodes, so does a method that is
/// anywhere on the path, which keeps deep recursion from filling the host's memory.
const MOST_DEPTH: u32 = 128;
const MOST_NODES: usize = 200_000;

#[derive(Default)]
pub struct Node {
    /// It is before its children. A root has none.
    pub parent: Option<usize>,
    /// A method's entry, or a root's thread.
    pub entry: u32,
    pub calls: u64,
    /// Without its children's.
    pub cycles: u64,
    depth: u32,
    /// The node that each entry leads to.
    callees: Vec<(u32, usize)>,
}

#[derive(Default)]
pub struct CallTree {
    pub nodes: Vec<Node>,
    roots: BTreeMap<u32, usize>,
    root: usize,
    /// The running thread's frames, newest last: each one's pointer and node.
    frames: Vec<(u32, usize)>,
}

impl CallTree {
    fn add(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    #[cold]
    fn add_callee(&mut self, caller: usize, entry: u32) -> usize {
        let depth = self.nodes[caller].depth + 1;
        let searched = if depth > MOST_DEPTH || self.nodes.len() > MOST_NODES { usize::MAX } else { 1 };
        let mut path = std::iter::successors(Some(caller), |&node| self.nodes[node].parent).take(searched);
        let repeated = path.find(|&node| self.nodes[node].entry == entry && self.nodes[node].parent.is_some());
        let callee =
            repeated.unwrap_or_else(|| self.add(Node { parent: Some(caller), entry, depth, ..Node::default() }));
        self.nodes[caller].callees.push((entry, callee));
        callee
    }

    #[inline]
    fn current(&self) -> usize {
        self.frames.last().map_or(self.root, |frame| frame.1)
    }

    #[inline]
    fn enter(&mut self, frame_pointer: u32, entry: u32) {
        let caller = self.current();
        let known = self.nodes[caller].callees.iter().find(|callee| callee.0 == entry).map(|callee| callee.1);
        let node = known.unwrap_or_else(|| self.add_callee(caller, entry));
        self.frames.push((frame_pointer, node));
    }

    /// Reads the running thread's frames from the chip. Its stack may have moved since it last ran.
    pub fn adopt_stack(&mut self, chip: Chip, methods: &mut Methods) {
        let (thread, unused) = (chip.thread(), self.nodes.len());
        self.root = *self.roots.entry(thread).or_insert(unused);
        if self.root == unused {
            self.add(Node { entry: thread, ..Node::default() });
        }
        self.frames.clear();
        for (frame_pointer, pc) in chip.frames().collect::<Vec<_>>().into_iter().rev() {
            self.enter(frame_pointer, methods.at(chip, pc).code.start);
        }
    }

    /// No later call reaches a node whose entry `change` replaces.
    pub fn readdress(&mut self, mut change: impl FnMut(&mut u32)) {
        let mut pending = Vec::from_iter(self.roots.values().copied());
        while let Some(caller) = pending.pop() {
            let mut callees = std::mem::take(&mut self.nodes[caller].callees);
            let children = callees.iter().map(|callee| callee.1).filter(|&callee| callee > caller);
            for child in children {
                change(&mut self.nodes[child].entry);
                pending.push(child);
            }
            callees.retain(|&(entry, callee)| self.nodes[callee].entry == entry);
            self.nodes[caller].callees = callees;
        }
    }

    pub fn frame_pointer(&self) -> u32 {
        self.frames.last().map_or(0, |frame| frame.0)
    }

    #[inline]
    pub fn charge(&mut self, cycles: u32) {
        let node = self.current();
        self.nodes[node].cycles += u64::from(cycles);
    }

    /// Each node's cycles with its children's.
    pub fn totals(&self) -> Vec<u64> {
        let mut totals: Vec<_> = self.nodes.iter().map(|node| node.cycles).collect();
        for (index, node) in self.nodes.iter().enumerate().rev() {
            node.parent.into_iter().for_each(|parent| totals[parent] += totals[index]);
        }
        totals
    }

    /// Whether its method is further up its path too.
    pub fn is_recursive(&self, node: &Node) -> bool {
        let mut path = std::iter::successors(node.parent, |&caller| self.nodes[caller].parent);
        path.any(|caller| self.nodes[caller].entry == node.entry)
    }

    #[inline]
    pub fn count_call(&mut self) {
        let node = self.current();
        self.nodes[node].calls += 1;
    }

    /// Follows a call, a return or an exception to the group at `pc`.
    #[inline]
    pub fn go_to(&mut self, frame_pointer: u32, pc: u32) {
        while self.frames.pop_if(|frame| frame.0 > frame_pointer).is_some() {}
        if self.frames.last().is_none_or(|frame| frame.0 != frame_pointer) {
            self.enter(frame_pointer, pc);
            self.count_call();
        }
    }
}
