//! A machine's generic parameters. Each generated type takes those that it uses.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::bounds::{may_have_types, narrowed};
use crate::syntax::{is_symbol, is_word, plain_name, rewrite};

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
    predicates: Vec<Predicate>,
}

/// `subject: bound`.
struct Predicate {
    subject: TokenStream,
    bound: TokenStream,
}

struct Parameter {
    /// With the `'` of a lifetime.
    name: String,
    kind: ParameterKind,
    argument: TokenStream,
    bounds: Vec<TokenStream>,
    default: Option<TokenStream>,
    /// Those that `T::Item` names without showing them, as it is short for `<T as Trait<U>>::Item`.
    implied: Parameters,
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
            generics.parameters.push(Parameter {
                name,
                kind,
                argument: argument.to_token_stream(),
                bounds,
                default,
                implied: Parameters::NONE,
            });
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
                    generics.add_predicates(&quote!(#lifetimes #bounded_ty), each(bounds));
                }
                syn::WherePredicate::Lifetime(syn::PredicateLifetime { lifetime, bounds, .. }) => {
                    generics.add_predicates(&quote!(#lifetime), each(bounds));
                }
                _ => {}
            }
        }
        generics
    }

    /// The machine's own. Their bounds go on other types too, so `Self` is written out.
    pub(super) fn of_machine(written: &syn::Generics, machine: &Ident) -> Self {
        let mut generics = Self::new(written);
        let arguments = generics.arguments(Parameters::ALL, &[]);
        let of_parameters = generics.parameters.iter_mut().flat_map(|it| &mut it.bounds);
        for tokens in
            of_parameters.chain(generics.predicates.iter_mut().flat_map(|it| [&mut it.subject, &mut it.bound]))
        {
            *tokens =
                rewrite(tokens, &mut |_, rest| is_word(rest.first(), "Self").then(|| (1, quote!(#machine #arguments))));
        }
        let traits = Vec::from_iter(generics.parameters.iter().map(|it| generics.trait_with_types(it)));
        // One trait's arguments may have another's types in them.
        for _ in &traits {
            for (nth, only) in traits.iter().enumerate() {
                generics.parameters[nth].implied = only.iter().map(|it| generics.named_in(it)).collect();
            }
        }
        generics
    }

    fn add_predicates(&mut self, subject: &TokenStream, bounds: Vec<TokenStream>) {
        self.predicates.extend(bounds.into_iter().map(|bound| Predicate { subject: subject.clone(), bound }));
    }

    /// The trait that a parameter has its associated types from, if only one can be that.
    fn trait_with_types(&self, parameter: &Parameter) -> Option<TokenStream> {
        let further = self.predicates.iter().filter(|it| it.subject.to_string() == parameter.argument.to_string());
        let mut traits = parameter.bounds.iter().chain(further.map(|it| &it.bound)).filter(|it| may_have_types(it));
        traits.next().filter(|_| traits.next().is_none()).map(|only| narrowed(only, &|_| false))
    }

    /// As much of a bound as can be said with only some of them.
    fn bound_among(&self, set: Parameters, bound: &TokenStream) -> Option<TokenStream> {
        let fits = |tokens: &TokenStream| set.include(self.named_in(tokens));
        if fits(bound) { Some(bound.clone()) } else { Some(narrowed(bound, &fits)).filter(fits) }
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
                        let Some(nth) = self.parameters.iter().position(|it| it.name == name) else { continue };
                        found.0 |= 1 << nth;
                        if (1..=2).all(|ahead| is_symbol(trees.get(at + ahead), ':')) {
                            found = found.and(self.parameters[nth].implied);
                        }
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
        for subject in Vec::from_iter(outliving.map(|it| it.argument.clone())) {
            self.add_predicates(&subject, vec![quote!('static)]);
        }
    }

    pub(super) fn each_argument(&self, set: Parameters) -> Vec<TokenStream> {
        self.among(set).map(|parameter| parameter.argument.clone()).collect()
    }

    /// The names of those that are types.
    pub fn type_parameters(&self) -> Vec<TokenStream> {
        let types = self.parameters.iter().filter(|parameter| matches!(parameter.kind, ParameterKind::Type));
        types.map(|parameter| parameter.argument.clone()).collect()
    }

    /// `<T, N>`, after the `first` ones; nothing if there are none.
    pub fn arguments(&self, set: Parameters, first: &[TokenStream]) -> TokenStream {
        in_angles([first, &self.each_argument(set)].concat())
    }

    /// `<T: Target, const N: usize>`. What names a parameter outside the set is left out of the bounds.
    pub fn declaration(&self, set: Parameters, further: &Further) -> TokenStream {
        self.declared(set, further, &|parameter| {
            let bounds = Vec::from_iter(parameter.bounds.iter().filter_map(|bound| self.bound_among(set, bound)));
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

    /// Whether the type of some constant is not spelt as a primitive type.
    pub fn has_aliases(&self) -> bool {
        self.parameters.iter().any(|it| matches!(&it.kind, ParameterKind::Constant(ty) if !is_primitive(ty)))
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
        let about_them = |Predicate { subject, bound }: &Predicate| {
            let bound = self.bound_among(set, bound)?;
            let predicate = quote!(#subject: #bound);
            let named = self.named_in(&predicate);
            (set == Parameters::ALL || (named != Parameters::NONE && set.include(named))).then_some(predicate)
        };
        let predicates = Vec::from_iter(self.predicates.iter().filter_map(about_them).chain(more.iter().cloned()));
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

fn is_primitive(ty: &TokenStream) -> bool {
    let name = ty.to_string();
    matches!(name.strip_prefix(['u', 'i']), Some("8" | "16" | "32" | "64" | "128" | "size"))
        || name == "bool"
        || name == "char"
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
