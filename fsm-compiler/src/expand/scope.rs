//! The names that a part's `use` items and `const` fields give its Rust.
//!
//! A block or an expression gets them by a `use` in front. A type, a pattern or a derive has no place
//! for one, so there each name is replaced by its path. What a `*` imports is looked up in a small module.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::Pat;
use syn::parse::Parser as _;

use super::constants::{Constant, FLOATS, INTEGERS};
use crate::diagnostics::Origin;
use crate::syntax::{Attr, Import, Rust, identifier, is_joint, is_symbol, is_tail, is_word, plain_name, rewrite};

/// The names in patterns and derives that no `*` is taken to import.
pub(super) const PRELUDE: [&str; 13] =
    ["Some", "None", "Ok", "Err", "Debug", "Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Default"];
/// The words in types that no `*` is taken to import, besides the types of numbers.
const PLAIN_TYPES: [&str; 8] = ["bool", "char", "str", "Option", "mut", "const", "dyn", "fn"];
/// How many imports in a row may each begin with the name of the last.
const MAX_CHAIN: usize = 4;

#[derive(Default)]
pub struct Scope {
    /// Begins the name of each item that it adds.
    pub(super) stem: String,
    origin: Origin,
    imports: Vec<Import>,
    pub(super) constants: Vec<Constant>,
    /// The machine's generic types and constants, which no item beside it can name.
    parameters: Vec<String>,
    /// What the module holds besides the imports. `None` while nothing needs it.
    module: Option<Vec<TokenStream>>,
    /// The imports that a string names, by their aliases beside the machine.
    aliases: BTreeMap<Ident, TokenStream>,
}

impl Scope {
    pub(super) fn new(machine: &str, origin: Origin, imports: Vec<Import>, parameters: &[String]) -> Self {
        let stem = format!("part_{machine}_{}", origin.0);
        let mut scope = Self { stem, origin, imports, parameters: parameters.to_vec(), ..Self::default() };
        let count = scope.imports.len();
        for nth in (0..MAX_CHAIN).flat_map(|_| 0..count) {
            let mut trees = scope.imports[nth].path.clone().into_iter();
            let Some(TokenTree::Ident(first)) = trees.next() else { continue };
            // One that leads back to its own name is rustc's to refuse.
            let is_final = |other: &&Import| scope.import_at_start(other).is_none_or(|it| it.name == other.name);
            if let Some(other) = scope.import(&first).filter(is_final).filter(|it| it.name != scope.imports[nth].name) {
                scope.imports[nth].path = other.path.clone().into_iter().chain(trees).collect();
            }
        }
        scope
    }

    /// Whether one of its `use` items may give this name a meaning.
    pub fn may_import(&self, name: &str) -> bool {
        self.imports.iter().any(|import| import.name.as_ref().is_none_or(|own| plain_name(own) == name))
    }

    fn import(&self, name: &Ident) -> Option<&Import> {
        self.imports.iter().find(|import| name != "_" && import.name.as_ref() == Some(name))
    }

    fn import_at_start(&self, import: &Import) -> Option<&Import> {
        if let TokenTree::Ident(first) = import.path.clone().into_iter().next()? { self.import(&first) } else { None }
    }

    fn globs(&self) -> impl Iterator<Item = &TokenStream> {
        self.imports.iter().filter(|import| import.name.is_none()).map(|import| &import.path)
    }

    pub(super) fn has_globs(&self) -> bool {
        self.globs().next().is_some()
    }

    pub(super) fn is_parameter(&self, name: &Ident) -> bool {
        self.parameters.contains(&plain_name(name))
    }

    /// Whether code names a generic parameter of the machine. The part's own constants and imports hide those.
    pub(super) fn is_generic(&self, code: &Rust) -> bool {
        let own = self.constants.iter().map(|it| &it.name).chain(self.imports.iter().flat_map(|it| &it.name));
        let is_free = |name: &String| code.mentions(name) && own.clone().all(|own| plain_name(own) != *name);
        !code.parameters.is_empty() || self.parameters.iter().any(is_free)
    }

    /// A name beside the machine for what the part imports as `name`. A string cannot hold its path's `$crate`.
    pub(super) fn alias_of_import(&mut self, name: &str) -> Option<Ident> {
        let import = self.imports.iter().find(|it| it.name.as_ref().is_some_and(|it| plain_name(it) == name))?;
        let alias = format_ident!("__{}_{name}", self.stem);
        self.aliases.insert(alias.clone(), import.path.clone());
        Some(alias)
    }

    /// The `use` to put before a block or an expression. That would hide the variables from outside, so it leaves
    /// out the `locals`. For a `*`, this takes a module, which `add_module` is given, and names.
    pub fn prefix(
        &self,
        code: &Rust,
        locals: &[&String],
        add_module: &mut dyn FnMut(TokenStream) -> Ident,
    ) -> TokenStream {
        let locals = Vec::from_iter(BTreeSet::from_iter(locals.iter().copied().chain(&code.parameters)));
        // A call may need a trait that it does not name.
        let (may_call, mut paths, mut modules) = (!code.only_reads(), Vec::new(), Vec::new());
        for Import { path, name } in &self.imports {
            let last = path.clone().into_iter().last().map(|last| last.to_string()).unwrap_or_default();
            match name {
                Some(name) if locals.contains(&&plain_name(name)) => {
                    // It may be a module, which is still of use before a `::`.
                    paths.extend(code.begins_a_path(&plain_name(name)).then(|| quote!(#path::{self as #name})));
                }
                Some(name) if !may_call && !code.mentions(&plain_name(name)) => {}
                Some(name) => paths.push(if *name == last { path.clone() } else { quote!(#path as #name) }),
                None if code.names.is_empty() && !may_call => {}
                None if locals.is_empty() || last.starts_with(char::is_uppercase) => paths.push(quote!(#path::*)),
                None => modules.push(path),
            }
        }
        if !modules.is_empty() {
            let starts_at = |path: &TokenStream, word| is_word(path.clone().into_iter().next().as_ref(), word);
            let is_anchored =
                |path: &&TokenStream| ["crate", "$crate", "self", "super"].iter().any(|it| starts_at(path, it));
            let outside = (!modules.iter().all(is_anchored)).then(|| {
                quote!(
                    use super::*;
                )
            });
            let (globs, hidden) =
                (modules.into_iter().map(from_inside), locals.iter().map(|it| identifier(it, Span::call_site())));
            let module = add_module(quote!(#outside pub(super) use {#(#globs::*),*}; #(fn #hidden() {})*));
            paths.push(quote!(#module::*));
        }
        let named = self.constants.iter().filter(|it| !it.is_associated() && code.mentions(&plain_name(&it.name)));
        paths.extend(
            named
                .filter(|it| !locals.contains(&&plain_name(&it.name)))
                .map(|Constant { name, item, .. }| quote!(#item as #name)),
        );
        if paths.is_empty() { TokenStream::new() } else { quote!(#[allow(unused_imports)] use {#(#paths),*};) }
    }

    /// What a name at the start of a path stands for.
    pub(super) fn replacement(&self, name: &Ident) -> Option<TokenStream> {
        self.constant(name)
            .map(|constant| constant.in_place_of(name))
            .or_else(|| self.import(name).map(|it| it.path.clone()))
    }

    fn module_name(&self) -> Ident {
        format_ident!("__{}", self.stem)
    }

    pub(super) fn ty(&mut self, written: &Rust) -> TokenStream {
        if written.broken {
            return if self.origin == Origin::CHART { written.tokens.clone() } else { quote!(()) };
        }
        let mut may_be_imported = false;
        let ty = with_heads(&written.tokens, &mut |name, _| {
            let is_plain = PLAIN_TYPES.iter().chain(&INTEGERS).chain(&FLOATS).any(|it| name == it);
            let replacement = self.replacement(name);
            may_be_imported |= replacement.is_none() && !is_plain;
            replacement
        });
        let replaced = Rust::new(ty.clone(), written.place);
        if !may_be_imported || !self.has_globs() || self.parameters.iter().any(|name| replaced.mentions(name)) {
            return ty;
        }
        let (module, aliases) = (self.module_name(), self.module.get_or_insert_default());
        let (alias, ty) = (format_ident!("__Type{}", aliases.len()), from_inside(&ty));
        aliases.push(quote!(pub(super) type #alias = #ty;));
        quote!(#module::#alias)
    }

    /// Paths to constants, variants and traits. A bare name in lower case is a binding.
    fn paths(&mut self, tokens: &TokenStream) -> TokenStream {
        with_heads(tokens, &mut |name, goes_on| {
            let text = plain_name(name);
            let is_capital = text.starts_with(char::is_uppercase);
            let constant = self.constant(name).map(|constant| constant.in_pattern(name));
            constant.or_else(|| self.replacement(name).filter(|_| is_capital || goes_on)).or_else(|| {
                let is_known = PRELUDE.contains(&text.as_str()) || text == "Self" || self.parameters.contains(&text);
                (is_capital && !is_known && self.has_globs()).then(|| {
                    self.module.get_or_insert_default();
                    let module = self.module_name();
                    quote!(#module::#name)
                })
            })
        })
    }

    /// The inputs' own names stay as they are.
    pub(super) fn pattern(&mut self, pat: &mut Pat) {
        let payload = match pat {
            _ if self.imports.is_empty() && self.constants.is_empty() => return,
            Pat::Or(pat) => return pat.cases.iter_mut().for_each(|case| self.pattern(case)),
            Pat::Paren(pat) => return self.pattern(&mut pat.pat),
            Pat::Ident(pat) => return pat.subpat.iter_mut().for_each(|(_, matched)| self.pattern(matched)),
            Pat::TupleStruct(pat) => Vec::from_iter(&mut pat.elems),
            Pat::Struct(pat) => {
                pat.fields.iter_mut().filter(|it| it.colon_token.is_some()).map(|it| &mut *it.pat).collect()
            }
            _ => return,
        };
        payload.into_iter().for_each(|field| self.whole_pattern(field));
    }

    pub(super) fn whole_pattern(&mut self, pat: &mut Pat) {
        if let Ok(replaced) = Pat::parse_multi_with_leading_vert.parse2(self.paths(&pat.to_token_stream())) {
            *pat = replaced;
        }
    }

    pub(super) fn derives(&mut self, attr: &mut Attr) {
        if let Some(list) = attr.arguments.clone().filter(|_| attr.name == "derive" && !self.imports.is_empty()) {
            attr.set_arguments(self.paths(&list));
        }
    }

    /// The items that the types, patterns and attributes have come to need.
    pub(super) fn take_items(&mut self) -> TokenStream {
        let (module, (aliases, paths)) = (self.take_module(), (self.aliases.keys(), self.aliases.values()));
        quote!(#module #(#[allow(unused_imports)] use #paths as #aliases;)*)
    }

    fn take_module(&mut self) -> Option<TokenStream> {
        let (aliases, globs) = (self.module.take()?, self.globs().map(from_inside));
        Some(module(&self.module_name(), &quote!(pub(super) use {super::* #(, #globs::*)*}; #(#aliases)*)))
    }
}

pub fn module(name: &Ident, items: &TokenStream) -> TokenStream {
    quote!(#[allow(unused_imports, dead_code, non_snake_case, hidden_glob_reexports)] mod #name { #items })
}

/// Replaces names that begin a path. `replace` is told whether a `::` follows.
pub(super) fn with_heads(
    tokens: &TokenStream,
    replace: &mut dyn FnMut(&Ident, bool) -> Option<TokenStream>,
) -> TokenStream {
    rewrite(tokens, &mut |before, rest| {
        let TokenTree::Ident(name) = rest.first()? else { return None };
        let goes_on = is_joint(rest.get(1), ':') && is_symbol(rest.get(2), ':');
        let is_label = !goes_on && [':', '='].iter().any(|it| is_symbol(rest.get(1), *it)) && !is_operator(&rest[1..]);
        if is_tail(before) || is_label { None } else { Some((1, replace(name, goes_on)?)) }
    })
}

/// `==` or `=>`.
fn is_operator(trees: &[TokenTree]) -> bool {
    is_joint(trees.first(), '=') && ['=', '>'].iter().any(|it| is_symbol(trees.get(1), *it))
}

/// The same paths, as seen from one module further in.
fn from_inside(tokens: &TokenStream) -> TokenStream {
    with_heads(tokens, &mut |name, _| match name.to_string().as_str() {
        "self" => Some(quote!(super)),
        "super" => Some(quote!(super::super)),
        _ => None,
    })
}
