//! Charts whose states combine in very many ways, each with claims that are true and claims that are false.

/// What makes a chart large.
#[derive(Clone, Copy)]
pub enum Shape {
    /// 16 regions of 4 states, each tied to its neighbours.
    Regions,
    /// 12 buffered inputs.
    Buffers,
    /// 12 tabs of 6 rows, with history.
    Tabs,
    /// 8 overlays of 3 rows, with `stack 16`.
    Menus,
    /// 10 regions of 8 states, with deep history and an overlay.
    Scene,
}

/// What each of [`Shape::claims`] is, and whether it holds.
pub const CLAIMS: [(&str, bool); 7] = [
    ("no claim", true),
    ("`never`, true", true),
    ("`never`, false", false),
    ("`never from`, true", true),
    ("`never from`, false", false),
    ("`reachable`, true", true),
    ("`reachable`, false", false),
];

fn each(count: usize, write: impl Fn(usize) -> String) -> String {
    (0..count).map(|nth| write(nth) + "\n").collect()
}

/// A region leaves its first state only if no neighbour is in its second, and its third only if none is in its last.
fn regions(count: usize, states: usize) -> String {
    each(count, |region| {
        let neighbours = (0..count).filter(|other| other.abs_diff(region) == 1);
        let unless = |state| Vec::from_iter(neighbours.clone().map(|other| format!("!R{other}S{state}"))).join(" & ");
        let states = each(states, |state| {
            let (next, back) = ((state + 1) % states, format!("on B{region} => R{region}S0;"));
            let rules = match state {
                0 => format!("on A{region} in {} => R{region}S{next};", unless(1)),
                2 => format!("on A{region} in {} => R{region}S{next}; after 9 => R{region}S0;", unless(states - 1)),
                _ => format!("on A{region} => R{region}S{next}; {back}"),
            };
            format!("state R{region}S{state} {{ {rules} }}")
        });
        format!("region R{region} {{ {states} }}")
    })
}

impl Shape {
    fn states(self) -> String {
        let rows =
            |of: &str, count| each(count, |row| format!("state {of}R{row} {{ on B0 => {of}R{}; }}", (row + 1) % count));
        match self {
            Self::Regions => format!("state Play {{ {} }}", regions(16, 4)),
            Self::Buffers => format!(
                "state Idle {{ {} }} state Busy {{ {} }}",
                each(12, |nth| format!("on A{nth} => Act{nth};")),
                each(12, |nth| format!("defer A{nth} for 9; state Act{nth} {{ after 20 => Idle; }}")),
            ),
            Self::Tabs => each(12, |tab| {
                format!("state T{tab} {{ on A0 => history T{}; {} }}", (tab + 1) % 12, rows(&format!("T{tab}"), 6))
            }),
            Self::Menus => {
                let menu = |nth| {
                    format!(
                        "on A{nth} => push M{nth}; overlay M{nth} {{ on B1 => pop; {} }}",
                        rows(&format!("M{nth}"), 3)
                    )
                };
                format!("stack 16; state Play; {}", each(8, menu))
            }
            Self::Scene => format!(
                "stack 1; on A10 => push Pause; overlay Pause {{ on B10 => pop; }}
                state Play {{ on A11 => Scene; {} }} state Scene {{ on A11 => deep history Play; }}",
                regions(10, 8)
            ),
        }
    }

    /// In the order of [`CLAIMS`]. The last has a trap, into which a rule leads where the false `never` fails.
    fn claims(self) -> [String; 7] {
        let [apart, together, barred, open, goal] = match self {
            Self::Regions => ["R7S1 & R8S1", "R0S3 & R7S3 & R15S3", "R7S1 to R8S1", "R0S3 to R15S3", "R8S3"],
            Self::Buffers => ["Idle & Act3", "Act11", "Act0 to Act1", "Idle to Act7", "Act5"],
            Self::Tabs => ["T0R1 & T1R1", "T11R5", "T0 to T2", "T6R5 to T7R5", "T7R5"],
            Self::Menus => ["M0 & M1", "M7R2", "M0 to Play", "M3R2 to M7R0", "Play"],
            Self::Scene => ["R4S1 & R5S1", "R0S7 & R5S7 & R9S7", "R4S1 to R5S1", "Scene to R9S7", "R5S7"],
        };
        [
            String::new(),
            format!("assert never {apart};"),
            format!("assert never {together};"),
            format!("assert never from {barred};"),
            format!("assert never from {open};"),
            format!("assert reachable {goal};"),
            format!("state Trap {{ ignore _; }} on Jam in {together} => Trap; assert reachable {goal};"),
        ]
    }

    /// The source of the chart with one of [`CLAIMS`]. It defines a `run` that does nothing.
    pub fn chart(self, claim: usize) -> String {
        let (inputs, states, claim) =
            (each(16, |nth| format!("A{nth}, B{nth},")), self.states(), &self.claims()[claim]);
        format!(
            "fsm_runtime::state_machine! {{
                #[fsm(allow(warnings))] machine Game {{ clock: ticks; inputs {{ {inputs} Jam }} {states} {claim} }}
            }}
            pub fn run() {{}}"
        )
    }
}
