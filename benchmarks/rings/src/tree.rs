//! A random hierarchy, as a chart and as a flat `match`.

use crate::common::Input;
use crate::ring::{enter, exit, input_name};
use fastrand::Rng;

const LEVELS: usize = 4;

const RUN: &str = "pub fn run(inputs: &[Input]) -> u64 {
    let mut sum = Sum::default();
    let mut tree = Tree::start(&mut sum);
    for &input in inputs {
        tree.handle(input, &mut sum);
    }
    sum.0.into()
}";

/// A hierarchy in which every state has enter and exit hooks, and two or three rules to leaves.
///
/// Both of its sources define the machine `Tree`, and `run` as a ring does.
pub struct Tree {
    states: Vec<State>,
}

struct State {
    /// The state's ancestors, outermost first, and then itself.
    path: Vec<usize>,
    rules: Vec<Rule>,
}

struct Rule {
    input: char,
    target: usize,
}

impl Tree {
    /// Grows a tree of at least so many states, by giving two or three children to one leaf after another.
    pub fn random(states: usize, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut tree = Self { states: Vec::new() };
        tree.add_children(&[], 3);
        while tree.states.len() < states {
            let shallow: Vec<_> = tree.leaves().filter(|&leaf| tree.states[leaf].path.len() < LEVELS).collect();
            let parent = rng.choice(shallow).expect("the states fit in the levels");
            tree.add_children(&tree.states[parent].path.clone(), rng.usize(2..=3));
        }
        tree.add_rules(&mut rng);
        tree
    }

    fn add_children(&mut self, parent: &[usize], count: usize) {
        for _ in 0..count {
            self.states.push(State { path: [parent, &[self.states.len()]].concat(), rules: Vec::new() });
        }
    }

    /// Deals the targets from a shuffled pack of the leaves, so that none is left out.
    fn add_rules(&mut self, rng: &mut Rng) {
        let leaves: Vec<_> = self.leaves().collect();
        let mut pack = Vec::new();
        let mut inputs: Vec<_> = (0..Input::ALL.len()).map(input_name).collect();
        for state in &mut self.states {
            rng.shuffle(&mut inputs);
            for &input in &inputs[..rng.usize(2..=3)] {
                if pack.is_empty() {
                    pack.clone_from(&leaves);
                }
                state.rules.push(Rule { input, target: pack.swap_remove(rng.usize(..pack.len())) });
            }
        }
    }

    /// The children of the state with this path, or the outermost states if it is empty.
    fn children(&self, path: &[usize]) -> impl Iterator<Item = usize> {
        (0..self.states.len()).filter(move |&state| self.ancestors(state) == path)
    }

    fn ancestors(&self, state: usize) -> &[usize] {
        let path = &self.states[state].path;
        &path[..path.len() - 1]
    }

    fn leaves(&self) -> impl Iterator<Item = usize> {
        (0..self.states.len()).filter(|&state| self.children(&self.states[state].path).next().is_none())
    }

    /// The tree as a chart of this library.
    pub fn ours(&self) -> String {
        let states = self.nested(&[]);
        format!(
            "fsm_runtime::state_machine! {{ pub machine Tree {{ context sum: Sum; inputs: Input; {states} }} }}\n{RUN}"
        )
    }

    fn nested(&self, parent: &[usize]) -> String {
        let write = |i: usize| {
            let State { path, rules } = &self.states[i];
            let rules: String =
                rules.iter().map(|Rule { input, target }| format!("on {input} => S{target};")).collect();
            format!("state S{i} {{ enter {{ {} }} exit {{ {} }} {rules}\n{} }}", enter(i), exit(i), self.nested(path))
        };
        self.children(parent).map(write).collect()
    }

    /// The tree flattened to its leaves, with every chain of exits and entries laid out.
    pub fn hand(&self) -> String {
        let variants: String = self.leaves().map(|leaf| format!("S{leaf},")).collect();
        let arms: String = self.leaves().map(|leaf| self.arm(leaf)).collect();
        let mut first = 0;
        while let Some(child) = self.children(&self.states[first].path).next() {
            first = child;
        }
        let entries = hooks(enter, self.states[first].path.iter());
        format!(
            "pub enum Tree {{ {variants} }}
            impl Tree {{
                fn start(sum: &mut Sum) -> Self {{ {entries} Self::S{first} }}
                #[inline]
                fn handle(&mut self, input: Input, sum: &mut Sum) {{ match self {{ {arms} }} }}
            }}
            {RUN}"
        )
    }

    /// The leaf's `match` on the input, in which a state's rule hides those of its ancestors.
    fn arm(&self, leaf: usize) -> String {
        let active = &self.states[leaf].path;
        let rule = |input| {
            active.iter().rev().find_map(|&source| {
                let rule = self.states[source].rules.iter().find(|rule| rule.input == input)?;
                Some(format!("Input::{input} => {{ {} }}\n", self.transition(active, source, rule.target)))
            })
        };
        let rules: String = (0..Input::ALL.len()).map(input_name).filter_map(rule).collect();
        format!("Self::S{leaf} => match input {{ {rules} _ => {{}} }},\n")
    }

    fn transition(&self, active: &[usize], source: usize, target: usize) -> String {
        let kept = self.states[source].path.iter().zip(self.ancestors(target)).take_while(|(a, b)| a == b).count();
        let exits = hooks(exit, active[kept..].iter().rev());
        let entries = hooks(enter, self.states[target].path[kept..].iter());
        format!("{exits} *self = Self::S{target}; {entries}")
    }
}

fn hooks<'a>(hook: fn(usize) -> String, states: impl Iterator<Item = &'a usize>) -> String {
    states.copied().map(hook).collect()
}
