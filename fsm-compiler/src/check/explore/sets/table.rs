//! Reduced, ordered binary decision diagrams.
//!
//! A macro runs unoptimised, and this is its hottest code. So it has only built-in indexing and operators, and
//! `while` loops: each method of `Vec` or of an iterator would be several calls.

/// A place in the table.
pub type Node = u32;
pub const NONE: Node = 0;
pub const ALL: Node = 1;

/// A variable's place in the order. The high bits number a bit of a point. The low ones are [`NOW`], [`NEXT`],
/// or else number a choice that stands after that bit.
pub type Level = u32;
const SHIFT: u32 = 20;
pub const NOW: u32 = 0;
pub const NEXT: u32 = 1;
pub const MAX_CHOICES: u32 = (1 << SHIFT) - 1;

/// Each function here goes two calls deeper for each bit, and one for each choice that an operand depends on.
pub const MAX_BITS: usize = 1500;
/// With the buckets and the cache, 100 MB.
const MAX_NODES: usize = 1 << 22;
const MAX_CACHED: usize = 1 << 20;

pub fn level(bit: usize, kind: u32) -> Level {
    (bit as u32) << SHIFT | kind
}

pub const AND: u32 = 1;
pub const OR: u32 = 2;
pub const MINUS: u32 = 3;
pub const IFF: u32 = 4;
const FORGET: u32 = 5;
/// Where a relation leads from a set, and from where it leads into one.
pub const AFTER: u32 = 6;
pub const BEFORE: u32 = 7;

macro_rules! hash {
    ($a:expr, $b:expr, $c:expr) => {{
        let mixed = $a as u64 * 0x2545_F491 + $b as u64 * 0x1B87_3593 + $c as u64 * 0x1656_67B1;
        (mixed ^ mixed >> 23) as usize
    }};
}

pub struct Table {
    /// A level, the nodes for `false` and for `true`, and the next node in its bucket.
    nodes: Box<[[u32; 4]]>,
    count: usize,
    buckets: Box<[Node]>,
    /// An operation, its operands and its result.
    cache: Box<[[u32; 4]]>,
    /// One less than the lengths of those two.
    masks: (usize, usize),
    /// For each bit, the relation that leaves it and all later ones as they are.
    unchanged: Box<[Node]>,
    /// How many more nodes may be visited. At zero, all that has been computed since is wrong.
    pub work: usize,
}

impl Table {
    pub fn new(bits: usize, work: usize) -> Self {
        let (nodes, buckets, cache, masks) = Default::default();
        let mut table = Self { nodes, count: 2, buckets, cache, masks, unchanged: vec![ALL; bits + 1].into(), work };
        table.grow(1 << 12);
        (table.nodes[0][0], table.nodes[1][0]) = (Level::MAX, Level::MAX);
        for bit in (0..bits).rev() {
            table.unchanged[bit] = table.keeping(bit, table.unchanged[bit + 1]);
        }
        table
    }

    fn grow(&mut self, size: usize) {
        let (mut nodes, cached) = (vec![[0; 4]; size].into_boxed_slice(), size.min(MAX_CACHED));
        nodes[..self.nodes.len()].copy_from_slice(&self.nodes);
        (self.nodes, self.buckets, self.masks) = (nodes, vec![NONE; size].into(), (size - 1, cached - 1));
        if cached > self.cache.len() {
            self.cache = vec![[0; 4]; cached].into();
        }
        let mut at = 2;
        while at < self.count {
            let [level, low, high, _] = self.nodes[at];
            let bucket = hash!(level, low, high) & self.masks.0;
            (self.nodes[at][3], self.buckets[bucket]) = (self.buckets[bucket], at as Node);
            at += 1;
        }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// Forgets all but the first nodes, and all that has been computed.
    pub fn truncate(&mut self, count: usize) {
        (self.count, self.cache) = (count, Box::default());
        self.grow(self.nodes.len());
    }

    pub fn node(&mut self, level: Level, low: Node, high: Node) -> Node {
        if low == high {
            return low;
        }
        let bucket = hash!(level, low, high) & self.masks.0;
        let mut at = self.buckets[bucket];
        while at != NONE {
            let node = &self.nodes[at as usize];
            if node[1] == low && node[2] == high && node[0] == level {
                return at;
            }
            at = node[3];
        }
        if self.count == MAX_NODES {
            self.work = 0;
            return NONE;
        }
        let new = self.count;
        (self.nodes[new], self.buckets[bucket]) = ([level, low, high, self.buckets[bucket]], new as Node);
        self.count += 1;
        if self.count > self.masks.0 && self.count < MAX_NODES {
            self.grow(self.count * 4);
        }
        new as Node
    }

    /// The relation that leaves a bit as it is, and is `rest` on the later ones.
    pub fn keeping(&mut self, bit: usize, rest: Node) -> Node {
        let (clear, set) = (self.node(level(bit, NEXT), rest, NONE), self.node(level(bit, NEXT), NONE, rest));
        self.node(level(bit, NOW), clear, set)
    }

    pub fn apply(&mut self, operation: u32, mut a: Node, mut b: Node) -> Node {
        if a > b && operation != MINUS {
            (a, b) = (b, a);
        }
        if a <= ALL || b <= ALL || a == b {
            match operation {
                AND => return if a == ALL { b } else { a },
                OR => return if a == NONE { b } else { a },
                MINUS if b == NONE => return a,
                MINUS if a != ALL || b == ALL => return NONE,
                IFF if a == b => return ALL,
                IFF if a == ALL => return b,
                IFF if b == ALL => return NONE,
                _ => {}
            }
        }
        let hash = hash!(operation, a, b);
        let cached = &self.cache[hash & self.masks.1];
        if cached[1] == a && cached[2] == b && cached[0] == operation {
            return cached[3];
        } else if self.work == 0 {
            return NONE;
        }
        self.work -= 1;
        let ([of_a, mut a0, mut a1, _], [of_b, mut b0, mut b1, _]) = (self.nodes[a as usize], self.nodes[b as usize]);
        if of_a < of_b {
            (b0, b1) = (b, b);
        } else if of_b < of_a {
            (a0, a1) = (a, a);
        }
        let (low, high) = (self.apply(operation, a0, b0), self.apply(operation, a1, b1));
        let result = self.node(if of_a < of_b { of_a } else { of_b }, low, high);
        self.cache[hash & self.masks.1] = [operation, a, b, result];
        result
    }

    /// What holds for some way in which the choices can go.
    pub fn for_some_choices(&mut self, a: Node) -> Node {
        let hash = hash!(FORGET, a, 0);
        let cached = &self.cache[hash & self.masks.1];
        if a <= ALL || self.work == 0 {
            return a & ALL;
        } else if cached[1] == a && cached[0] == FORGET {
            return cached[3];
        }
        self.work -= 1;
        let [level, low, high, _] = self.nodes[a as usize];
        let (low, high) = (self.for_some_choices(low), self.for_some_choices(high));
        let result = if level & MAX_CHOICES > NEXT { self.apply(OR, low, high) } else { self.node(level, low, high) };
        self.cache[hash & self.masks.1] = [FORGET, a, 0, result];
        result
    }

    /// [`AFTER`] or [`BEFORE`]. Neither operand has choices.
    pub fn image(&mut self, way: u32, set: Node, relation: Node) -> Node {
        if set == NONE || relation == NONE {
            return NONE;
        } else if relation == ALL {
            return ALL;
        }
        let ([of_set, mut set0, mut set1, _], [of_relation, mut from0, mut from1, _]) =
            (self.nodes[set as usize], self.nodes[relation as usize]);
        let bit = if of_set < of_relation { of_set } else { of_relation } >> SHIFT;
        if relation == self.unchanged[bit as usize] {
            return set;
        }
        let (hash, now) = (hash!(way, set, relation), bit << SHIFT);
        let cached = &self.cache[hash & self.masks.1];
        if cached[1] == set && cached[2] == relation && cached[0] == way {
            return cached[3];
        } else if self.work == 0 {
            return NONE;
        }
        self.work -= 1;
        if of_set != now {
            (set0, set1) = (set, set);
        }
        if of_relation != now {
            (from0, from1) = (relation, relation);
        }
        let ([of0, mut stays0, mut rises, _], [of1, mut falls, mut stays1, _]) =
            (self.nodes[from0 as usize], self.nodes[from1 as usize]);
        if of0 != now | NEXT {
            (stays0, rises) = (from0, from0);
        }
        if of1 != now | NEXT {
            (falls, stays1) = (from1, from1);
        }
        let (to0, to1) = if way == AFTER { (falls, rises) } else { (rises, falls) };
        let (mut low, mut high) = (self.image(way, set0, stays0), self.image(way, set1, stays1));
        if to0 != NONE {
            let more = self.image(way, set1, to0);
            low = self.apply(OR, low, more);
        }
        if to1 != NONE {
            let more = self.image(way, set0, to1);
            high = self.apply(OR, high, more);
        }
        let result = self.node(now, low, high);
        self.cache[hash & self.masks.1] = [way, set, relation, result];
        result
    }

    /// The variables that are true in one member of a set, in which as few of the first ones are as can be.
    pub fn pick(&self, mut node: Node) -> Vec<Level> {
        let mut levels = Vec::new();
        while node > ALL {
            let [level, low, high, _] = self.nodes[node as usize];
            levels.extend((low == NONE).then_some(level));
            node = if low == NONE { high } else { low };
        }
        levels
    }

    /// Whether a set has the member in which just these variables are true.
    pub fn has(&self, mut node: Node, levels: &[Level]) -> bool {
        while node > ALL {
            let [level, low, high, _] = self.nodes[node as usize];
            node = if levels.binary_search(&level).is_ok() { high } else { low };
        }
        node == ALL
    }
}
