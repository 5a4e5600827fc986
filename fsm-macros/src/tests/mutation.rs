//! Half-typed machines: the macro never panics or hangs, and what it writes parses as Rust.
//!
//! `FSM_MUTATIONS=100000` makes a long run, and `FSM_FIRST_MUTATION` says at which seed it begins.

use std::panic::catch_unwind;

use fastrand::Rng;
use fsm_compiler::lower::Program;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::parse::Parser;

use super::corpus::MACHINES;
use super::{compiled, errors, expand, tokens};

/// The smallest thing that a mutation moves.
#[derive(Clone)]
enum Piece {
    /// A token, a lifetime, or a block of the user's Rust.
    Atom(Vec<TokenTree>),
    Group(Delimiter, Vec<Piece>),
}

fn pieces(stream: TokenStream) -> Vec<Piece> {
    let (mut all, mut trees, mut takes_rust) = (Vec::new(), stream.into_iter(), false);
    while let Some(tree) = trees.next() {
        let after_keyword = takes_rust;
        takes_rust = match &tree {
            TokenTree::Ident(word) => {
                ["do", "enter", "exit", "pause", "resume", "update", "trace"].iter().any(|other| word == other)
            }
            TokenTree::Group(group) => takes_rust && group.delimiter() == Delimiter::Parenthesis,
            _ => false,
        };
        all.push(match &tree {
            TokenTree::Group(group) if !(after_keyword && group.delimiter() == Delimiter::Brace) => {
                Piece::Group(group.delimiter(), pieces(group.stream()))
            }
            TokenTree::Punct(punct) if punct.as_char() == '\'' => {
                Piece::Atom([tree].into_iter().chain(trees.next()).collect())
            }
            _ => Piece::Atom(vec![tree]),
        });
    }
    all
}

fn joined(pieces: &[Piece]) -> TokenStream {
    let trees = |piece: &Piece| match piece {
        Piece::Atom(trees) => trees.clone(),
        Piece::Group(delimiter, inside) => vec![Group::new(*delimiter, joined(inside)).into()],
    };
    pieces.iter().flat_map(trees).collect()
}

/// The way to each piece, at any depth.
fn paths(pieces: &[Piece]) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        all.push(vec![index]);
        if let Piece::Group(_, inside) = piece {
            all.extend(paths(inside).into_iter().map(|path| [vec![index], path].concat()));
        }
    }
    all
}

/// The list that holds the piece, and its place in that.
fn locate<'p>(pieces: &'p mut Vec<Piece>, path: &[usize]) -> (&'p mut Vec<Piece>, usize) {
    if let [last] = path {
        return (pieces, *last);
    }
    let Piece::Group(_, inside) = &mut pieces[path[0]] else { panic!("a path leads through groups") };
    locate(inside, &path[1..])
}

fn mutate(machine: &mut Vec<Piece>, rng: &mut Rng) {
    let paths = paths(machine);
    let Some((path, other)) = rng.choice(&paths).zip(rng.choice(&paths)) else { return };
    let (list, at) = locate(machine, other);
    let other = list[at].clone();
    let (list, at) = locate(machine, path);
    let end = list.len().min(at + rng.usize(2..6));
    match rng.u8(..8) {
        0 => drop(list.remove(at)),
        1 => drop(list.drain(at..end)),
        2 => list.insert(at, list[at].clone()),
        3 => drop(list.splice(at..at, list[at..end].to_vec())),
        4 => list[at..end].rotate_left(1),
        5 => list[at..end.min(at + 2)].reverse(),
        6 => list[at] = other,
        // The end of the machine is cut off, but the editor has closed the brackets.
        _ => (1..=path.len()).for_each(|depth| {
            let (list, at) = locate(machine, &path[..depth]);
            list.truncate(at + 1);
        }),
    }
}

fn mutant(seed: u64) -> TokenStream {
    let rng = &mut Rng::with_seed(seed);
    let mut machine = pieces(tokens(MACHINES[rng.usize(..MACHINES.len())]));
    for _ in 0..rng.u8(1..=3) {
        mutate(&mut machine, rng);
    }
    joined(&machine)
}

/// Whether a state's braces have come to stand where a block of Rust does. Those pass through unparsed.
fn has_a_broken_block(machine: TokenStream) -> bool {
    let Some(Program { model, .. }) = compiled(&machine).0.program else { return false };
    let hooks = model.states.values().flat_map(|state| &state.hooks).filter_map(|hook| hook.body);
    let mut blocks = hooks.chain(model.branches.values().filter_map(|branch| branch.action));
    blocks.any(|block| syn::Block::parse_within.parse2(model.source.code[block].tokens.clone()).is_err())
}

/// Whether the machine was accepted, or else what the macro did wrong.
fn judge(seed: u64) -> Result<bool, String> {
    let expansion = catch_unwind(|| expand(mutant(seed))).map_err(|_| "the macro panics".to_owned())?;
    let accepted = errors(&expansion).is_empty();
    match syn::parse2::<syn::File>(expansion) {
        Err(error) if !has_a_broken_block(mutant(seed)) => Err(format!("the expansion does not parse: {error}")),
        _ => Ok(accepted),
    }
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("the setting is a number"))
}

#[test]
fn the_corpus_is_valid() {
    for machine in MACHINES {
        let expansion = expand(joined(&pieces(tokens(machine))));
        assert_eq!(errors(&expansion), [""; 0], "in {machine}");
        syn::parse2::<syn::File>(expansion).expect(machine);
    }
}

#[test]
fn mutated_machines_expand_to_rust() {
    let (first, count) = (setting("FSM_FIRST_MUTATION", 0), setting("FSM_MUTATIONS", 300));
    let (mut accepted, mut faults) = (0, Vec::new());
    for seed in first..first + count {
        match judge(seed) {
            Ok(is_valid) => accepted += u64::from(is_valid),
            Err(fault) => faults.push(format!("seed {seed}: {fault}\n{}", mutant(seed))),
        }
        // Otherwise the text of every machine is kept to the end.
        proc_macro2::extra::invalidate_current_thread_spans();
    }
    println!("{count} mutated machines, of which {accepted} were accepted");
    assert!(faults.is_empty(), "{} faults:\n\n{}", faults.len(), faults.join("\n\n"));
}

#[test]
fn a_payload_that_begins_with_a_keyword_is_one_mistake() {
    let errors = errors(&expand(tokens("machine M { inputs { Hit(in) } final A; }")));
    assert_eq!(errors, ["expected a type, found `in`\nhelp: write a Rust type"]);
}

#[test]
fn a_lone_crate_is_no_expression() {
    let of_time = errors(&expand(tokens("machine M { state A { after (crate = 1) => B; } final B; }")));
    assert!(of_time.concat().starts_with("expected a time"), "{of_time:?}");
    let errors = errors(&expand(tokens("machine M { final A(m: u8 = crate::M, n: u8 = crate); }")));
    assert_eq!(errors, ["expected a default, found `crate`\nhelp: write a Rust expression"]);
}
