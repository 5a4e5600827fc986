//! A machine's generic parameters. Each generated type takes those that it uses.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::syntax::{is_symbol, plain_name};

/// Some of them, as a bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Parameters(u64);

impl Parameters {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn include(self, other: Self) -> bool {
        self.and(other) == self
    }
}

impl FromIterator<Self> for Parameters {
    fn from_iter<All: IntoIterator<Item = Self>>(each: All) -> Self {
        each.into_iter().fold(Self::NONE, Self::and)
    }
}

#[derive(Default)]
pub struct Generics {
    /// The lifetimes come first.
    parameters: Vec<Parameter>,
    /// The `where` clause, one bound at a time.
    predicates: Vec<TokenStream>,
}

struct Parameter {
    /// With the `'` of a lifetime.
    name: String,
    kind: ParameterKind,
    argument: TokenStream,
    bounds: Vec<TokenStream>,
    default: Option<TokenStream>,
}

enum ParameterKind {
    Lifetime,
    Type,
    Constant(TokenStream),
}

/// Parameters that an item has besides the machine's, with their bounds.
#[derive(Clone, Default)]
pub struct Further {
    pub lifetimes: Vec<TokenStream>,
    pub types: Vec<TokenStream>,
}

impl Generics {
    pub(super) fn new(written: &syn::Generics) -> Self {
        fn each(bounds: impl IntoIterator<Item = impl ToTokens>) -> Vec<TokenStream> {
            bounds.into_iter().map(ToTokens::into_token_stream).collect()
        }
        let mut generics = Self::default();
        let mut add = |name, kind, argument: &dyn ToTokens, bounds, default| {
            generics.parameters.push(Parameter { name, kind, argument: argument.to_token_stream(), bounds, default });
        };
        for syn::LifetimeParam { lifetime, bounds, .. } in written.lifetimes() {
            add(lifetime.to_string(), ParameterKind::Lifetime, lifetime, each(bounds), None);
        }
        for parameter in &written.params {
            match parameter {
                syn::GenericParam::Type(syn::TypeParam { ident, bounds, default, .. }) => {
                    add(
                        plain_name(ident),
                        ParameterKind::Type,
                        ident,
                        each(bounds),
                        default.as_ref().map(|(_, it)| quote!(#it)),
                    );
                }
                syn::GenericParam::Const(syn::ConstParam { ident, ty, default, .. }) => {
                    add(
                        plain_name(ident),
                        ParameterKind::Constant(quote!(#ty)),
                        ident,
                        Vec::new(),
                        default.as_ref().map(|(_, it)| quote!(#it)),
                    );
                }
                _ => {}
            }
        }
        for predicate in written.where_clause.iter().flat_map(|clause| &clause.predicates) {
            match predicate {
                syn::WherePredicate::Type(syn::PredicateType { lifetimes, bounded_ty, bounds, .. }) => {
                    generics.predicates.extend(bounds.iter().map(|bound| quote!(#lifetimes #bounded_ty: #bound)));
                }
                other => generics.predicates.push(quote!(#other)),
            }
        }
        generics
    }

    pub fn is_empty(&self) -> bool {
        self.parameters.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        self.parameters.iter().any(|parameter| parameter.name == name)
    }

    /// Those that some tokens name.
    pub fn named_in(&self, tokens: &TokenStream) -> Parameters {
        let (mut found, mut streams) = (Parameters::NONE, Vec::from_iter((!self.is_empty()).then(|| tokens.clone())));
        while let Some(stream) = streams.pop() {
            let trees = Vec::from_iter(stream);
            for (at, tree) in trees.iter().enumerate() {
                let before = |back: usize, symbol| is_symbol(at.checked_sub(back).map(|at| &trees[at]), symbol);
                match tree {
                    TokenTree::Group(group) => streams.push(group.stream()),
                    TokenTree::Ident(name) if !(before(1, ':') && before(2, ':')) => {
                        let name = format!("{}{}", if before(1, '\'') { "'" } else { "" }, plain_name(name));
                        found.0 |= self.parameters.iter().position(|it| it.name == name).map_or(0, |nth| 1 << nth);
                    }
                    _ => {}
                }
            }
        }
        found
    }

    fn among(&self, set: Parameters) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().enumerate().filter(move |(nth, _)| set.0 >> nth & 1 == 1).map(|(_, parameter)| parameter)
    }

    /// Makes the types and lifetimes among them `'static`.
    pub(super) fn make_static(&mut self, set: Parameters) {
        let outliving = self.among(set).filter(|it| !matches!(it.kind, ParameterKind::Constant(_)));
        let predicates = Vec::from_iter(outliving.map(|Parameter { argument, .. }| quote!(#argument: 'static)));
        self.predicates.extend(predicates);
    }

    pub(super) fn each_argument(&self, set: Parameters) -> Vec<TokenStream> {
        self.among(set).map(|parameter| parameter.argument.clone()).collect()
    }

    /// `<T, N>`, after the `first` ones; nothing if there are none.
    pub fn arguments(&self, set: Parameters, first: &[TokenStream]) -> TokenStream {
        in_angles([first, &self.each_argument(set)].concat())
    }

    /// `<T: Target, const N: usize>`. A bound that names a parameter outside the set is left out.
    pub fn declaration(&self, set: Parameters, further: &Further) -> TokenStream {
        self.declared(set, further, &|parameter| {
            let bounds = Vec::from_iter(parameter.bounds.iter().filter(|bound| set.include(self.named_in(bound))));
            if bounds.is_empty() { TokenStream::new() } else { quote!(: #(#bounds)+*) }
        })
    }

    /// All of them as the machine's struct has them, with their defaults.
    pub fn with_defaults(&self) -> TokenStream {
        self.declared(Parameters::ALL, &Further::default(), &|Parameter { bounds, default, .. }| {
            let (colon, default) = ((!bounds.is_empty()).then(|| quote!(:)), default.iter());
            quote!(#colon #(#bounds)+* #(= #default)*)
        })
    }

    /// All of them without the user's bounds, for a module that cannot name those.
    pub fn unbounded(&self, further: &Further) -> TokenStream {
        self.declared(Parameters::ALL, further, &|parameter| match parameter.kind {
            ParameterKind::Type => quote!(: ?::core::marker::Sized),
            _ => TokenStream::new(),
        })
    }

    fn declared(&self, set: Parameters, further: &Further, after: &dyn Fn(&Parameter) -> TokenStream) -> TokenStream {
        let own = self.among(set).map(|parameter| match (&parameter.kind, &parameter.argument, after(parameter)) {
            (ParameterKind::Constant(ty), name, after) => quote!(const #name: #ty #after),
            (_, name, after) => quote!(#name #after),
        });
        in_angles(further.lifetimes.iter().cloned().chain(own).chain(further.types.iter().cloned()).collect())
    }

    /// The `where` clause for some of them, with `more` predicates; nothing if it would be empty.
    pub fn where_clause(&self, set: Parameters, more: &[TokenStream]) -> TokenStream {
        let is_about_them = |predicate: &&TokenStream| {
            let named = self.named_in(predicate);
            set == Parameters::ALL || (named != Parameters::NONE && set.include(named))
        };
        let predicates = Vec::from_iter(self.predicates.iter().filter(is_about_them).chain(more));
        if predicates.is_empty() { TokenStream::new() } else { quote!(where #(#predicates),*) }
    }

    /// A type without size that uses them all, and is `Send`, `Sync` and `Copy` whatever they are.
    pub fn marker(&self) -> TokenStream {
        let each = self.parameters.iter().filter_map(|Parameter { kind, argument, .. }| match kind {
            ParameterKind::Lifetime => Some(quote!(&#argument ())),
            ParameterKind::Type => Some(quote!(*const #argument)),
            ParameterKind::Constant(_) => None,
        });
        quote!(::core::marker::PhantomData<fn() -> (#(#each,)*)>)
    }

    /// The types such as `T::Item` in a type. A derive puts its bounds on those too.
    pub fn projections_in(&self, ty: &TokenStream) -> Vec<TokenStream> {
        let (mut found, mut streams) = (Vec::new(), Vec::from_iter((!self.is_empty()).then(|| ty.clone())));
        while let Some(stream) = streams.pop() {
            let trees = Vec::from_iter(stream);
            for at in 0..trees.len() {
                match &trees[at..] {
                    [TokenTree::Group(group), ..] => streams.push(group.stream()),
                    [TokenTree::Ident(parameter), a, b, TokenTree::Ident(name), rest @ ..]
                        if [a, b].iter().all(|it| is_symbol(Some(it), ':'))
                            && self.has(&plain_name(parameter))
                            && !is_symbol(rest.first(), '<') =>
                    {
                        found.push(quote!(#parameter::#name));
                    }
                    _ => {}
                }
            }
        }
        found
    }
}

fn in_angles(parts: Vec<TokenStream>) -> TokenStream {
    if parts.is_empty() { TokenStream::new() } else { quote!(<#(#parts),*>) }
}

impl Further {
    /// As the parameters of a function.
    pub fn declaration(&self) -> TokenStream {
        in_angles([&self.lifetimes[..], &self.types].concat())
    }
}
