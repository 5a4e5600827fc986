//! Goes through a crate's modules, and notes its scopes and its calls of macros.

use std::mem;
use std::path::{Path, PathBuf};

use fsm_compiler::model::plain_name;
use proc_macro2::Span;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, UseTree, Visibility};

use super::attributes::Attributes;
use super::head::Head;
use super::salvage::salvage;
use super::scopes::{self, Entry, Meaning, Scope, ScopeId, Target};
use super::{Call, Sources, whole_path};
use crate::messages::Message;
use crate::project::{Config, CrateId};

/// Where the walk is.
#[derive(Clone)]
struct Position {
    scope: ScopeId,
    /// The crate, and the modules and functions around.
    path: Vec<String>,
    /// The files that lead here, this one last.
    files: Vec<PathBuf>,
    /// Where `mod name;` looks, and where one with a `#[path]` starts.
    folders: [PathBuf; 2],
    /// Why rustc would skip this. It is read all the same, to name the machines in it.
    off: Option<String>,
}

struct Walk<'w, 'p> {
    sources: &'w mut Sources<'p>,
    config: &'p Config,
    at: Position,
}

impl Sources<'_> {
    /// Reads the crate, the first time.
    pub(super) fn root_of(&mut self, id: CrateId) -> ScopeId {
        if let Some(root) = self.roots.get(&id) {
            return *root;
        }
        let (krate, scope) = (&self.project.crates[id], self.scopes.len());
        self.roots.insert(id, scope);
        self.scopes.push(Scope { krate: id, ..Scope::default() });
        let at = Position {
            scope,
            path: vec![krate.name.clone()],
            files: Vec::new(),
            folders: Default::default(),
            off: krate.off.clone(),
        };
        Walk { sources: self, config: &krate.config, at }.file(&krate.root, None, None);
        scope
    }
}

impl Walk<'_, '_> {
    /// Its own modules are in the `inner` folder, or else beside it.
    fn file(&mut self, path: &Path, inner: Option<PathBuf>, named_at: Option<Span>) {
        let (whole, beside) = (whole_path(path), path.parent().unwrap_or(path).to_owned());
        if self.at.files.contains(&whole) {
            return self.report(Message::error(named_at.map(Into::into), "this file includes itself".to_owned()));
        }
        let tokens = match self.sources.files.read(path) {
            Ok(tokens) => tokens,
            Err(message) => {
                return self.report(Message { place: message.place.or(named_at.map(Into::into)), ..message });
            }
        };
        let file = syn::parse2::<syn::File>(tokens.clone()).unwrap_or_else(|error| {
            let message = Message::error(
                Some(error.span().into()),
                format!("could not parse all of `{}`: {error}", path.file_name().unwrap_or_default().display()),
            );
            self.report(Message { is_error: false, help: "the items that parse have been read".to_owned(), ..message });
            salvage(tokens)
        });
        self.under(&file.attrs, |walk, _| {
            walk.at.files.push(whole);
            let outer = mem::replace(&mut walk.at.folders, [inner.unwrap_or_else(|| beside.clone()), beside]);
            file.items.iter().for_each(|item| walk.visit_item(item));
            walk.at.folders = outer;
            walk.at.files.pop();
        });
    }

    fn report(&mut self, message: Message) {
        self.sources.unread.extend(self.at.off.is_none().then_some(message));
    }

    /// Reads something that has attributes.
    fn under(&mut self, attributes: &[Attribute], read: impl FnOnce(&mut Self, &Attributes)) {
        let attributes = Attributes::settle(attributes.iter().map(|it| it.meta.to_token_stream()), self.config);
        let outer = self.at.off.clone();
        self.at.off = outer.clone().or(attributes.off.clone());
        read(self, &attributes);
        self.at.off = outer;
    }

    /// Reads a module, which has a name, or else a block.
    fn within(&mut self, name: Option<String>, read: impl FnOnce(&mut Self)) {
        let (outer, scopes) = (self.at.clone(), &mut self.sources.scopes);
        self.at.scope = scopes.len();
        scopes.push(Scope {
            krate: scopes[outer.scope].krate,
            parent: Some(outer.scope),
            is_block: name.is_none(),
            entries: Vec::new(),
        });
        self.at.path.extend(name);
        read(self);
        self.at = outer;
    }

    fn function(&mut self, attributes: &[Attribute], name: &syn::Ident, body: Option<&syn::Block>) {
        self.at.path.push(plain_name(name));
        self.under(attributes, |walk, _| body.into_iter().for_each(|body| walk.visit_block(body)));
        self.at.path.pop();
    }

    fn declare(&mut self, name: Option<String>, visibility: &Visibility, target: Target) {
        let entry = Entry { name, reach: self.sources.reach(self.at.scope, visibility), target };
        self.sources.scopes[self.at.scope].entries.extend(self.at.off.is_none().then_some(entry));
    }

    fn import(&mut self, mut path: scopes::Path, tree: &UseTree, visibility: &Visibility) {
        let (name, alias) = match tree {
            UseTree::Path(outer) => {
                return self.import([path, vec![plain_name(&outer.ident)]].concat(), &outer.tree, visibility);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(path.clone(), tree, visibility));
            }
            UseTree::Glob(_) => return self.declare(None, visibility, Target::Import(path)),
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(plain_name(&leaf.rename))),
        };
        path.extend((name != "self" || path.is_empty()).then(|| plain_name(name)));
        self.declare(alias.or(path.last().cloned()), visibility, Target::Import(path));
    }

    /// A path leads to a `macro_rules!` if it is exported, or by a `use`.
    fn define(&mut self, name: &str, is_exported: bool) {
        let id = self.sources.calls.len();
        let target = Target::Known(Meaning::Rules(id));
        self.sources.definitions.entry(name.to_owned()).or_default().push(id);
        if is_exported {
            let root = self.sources.roots[&self.sources.scopes[self.at.scope].krate];
            self.sources.scopes[root].entries.push(Entry { name: Some(name.to_owned()), reach: None, target });
        } else {
            self.declare(Some(name.to_owned()), &Visibility::Inherited, target);
        }
    }

    fn call(&mut self, call: &syn::Macro, defines: Option<String>) {
        let head = Head::read(&call.tokens).filter(|_| defines.is_none());
        let off = self.at.off.clone().or_else(|| Attributes::settle(head.clone()?.attributes, self.config).off);
        if let Some(part) = head.as_ref().filter(|head| head.is_part && off.is_none()) {
            self.declare(part.name.clone(), &part.visibility, Target::Known(Meaning::Part(self.sources.calls.len())));
        }
        let (scope, around, tokens) = (self.at.scope, self.at.path.clone(), call.tokens.clone());
        self.sources.calls.push(Call {
            scope,
            around,
            path: path_of(&call.path),
            span: call.path.span(),
            defines,
            head,
            off,
            tokens,
        });
    }
}

pub fn path_of(path: &syn::Path) -> scopes::Path {
    path.leading_colon
        .map(|_| String::new())
        .into_iter()
        .chain(path.segments.iter().map(|it| plain_name(&it.ident)))
        .collect()
}

/// Methods of `Visit` that only heed the attributes.
macro_rules! heeding {
    ($($method:ident: $node:ident),*) => {$(
        fn $method(&mut self, node: &'t syn::$node) {
            self.under(&node.attrs, |walk, _| visit::$method(walk, node));
        }
    )*};
}

impl<'t> Visit<'t> for Walk<'_, '_> {
    heeding!(visit_item_impl: ItemImpl, visit_item_trait: ItemTrait, visit_item_const: ItemConst, visit_item_static: ItemStatic,
        visit_expr_unsafe: ExprUnsafe, visit_expr_for_loop: ExprForLoop, visit_expr_while: ExprWhile, visit_expr_loop: ExprLoop,
        visit_expr_if: ExprIf, visit_expr_match: ExprMatch,
        visit_expr_block: ExprBlock, visit_local: Local, visit_arm: Arm);

    fn visit_item_mod(&mut self, module: &'t syn::ItemMod) {
        self.under(&module.attrs, |walk, attributes| {
            let (name, [folder, start]) = (plain_name(&module.ident), walk.at.folders.clone());
            let (inner, named) = (folder.join(&name), attributes.path.as_ref().map(|path| start.join(path)));
            walk.declare(Some(name.clone()), &module.vis, Target::Known(Meaning::Module(walk.sources.scopes.len())));
            walk.within(Some(name.clone()), |walk| match (&module.content, named) {
                (Some((_, items)), named) => {
                    walk.at.folders = [(); 2].map(|()| named.clone().unwrap_or(inner.clone()));
                    items.iter().for_each(|item| walk.visit_item(item));
                }
                (None, Some(named)) => walk.file(&named, None, Some(module.ident.span())),
                (None, None) => {
                    let file = Some(inner.join("mod.rs")).filter(|it| it.exists()).unwrap_or(folder.join(name + ".rs"));
                    walk.file(&file, Some(inner), Some(module.ident.span()));
                }
            });
        });
    }

    fn visit_block(&mut self, block: &'t syn::Block) {
        self.within(None, |walk| visit::visit_block(walk, block));
    }

    fn visit_item_fn(&mut self, item: &'t syn::ItemFn) {
        self.function(&item.attrs, &item.sig.ident, Some(&item.block));
    }

    fn visit_impl_item_fn(&mut self, item: &'t syn::ImplItemFn) {
        self.function(&item.attrs, &item.sig.ident, Some(&item.block));
    }

    fn visit_trait_item_fn(&mut self, item: &'t syn::TraitItemFn) {
        self.function(&item.attrs, &item.sig.ident, item.default.as_ref());
    }

    fn visit_item_use(&mut self, item: &'t syn::ItemUse) {
        let root = Vec::from_iter(item.leading_colon.map(|_| String::new()));
        self.under(&item.attrs, |walk, _| walk.import(root, &item.tree, &item.vis));
    }

    fn visit_item_extern_crate(&mut self, item: &'t syn::ItemExternCrate) {
        self.under(&item.attrs, |walk, attributes| {
            let alias = plain_name(item.rename.as_ref().map_or(&item.ident, |(_, alias)| alias));
            for name in [Some(alias)].into_iter().chain(attributes.has_macro_use.then_some(None)) {
                walk.declare(name, &item.vis, Target::Crate(plain_name(&item.ident)));
            }
        });
    }

    fn visit_item_macro(&mut self, item: &'t syn::ItemMacro) {
        self.under(&item.attrs, |walk, attributes| {
            if let Some(file) = item.mac.parse_body::<syn::LitStr>().ok().filter(|_| item.mac.path.is_ident("include"))
            {
                let path = walk.at.files.last().and_then(|own| own.parent()).map(|folder| folder.join(file.value()));
                return walk.file(&path.unwrap_or_default(), None, Some(file.span()));
            }
            if let Some(name) = item.ident.as_ref().filter(|_| walk.at.off.is_none()) {
                walk.define(&plain_name(name), attributes.has_macro_export);
            }
            walk.call(&item.mac, item.ident.as_ref().map(plain_name));
        });
    }

    fn visit_expr_macro(&mut self, expression: &'t syn::ExprMacro) {
        self.under(&expression.attrs, |walk, _| walk.call(&expression.mac, None));
    }

    fn visit_stmt_macro(&mut self, statement: &'t syn::StmtMacro) {
        self.under(&statement.attrs, |walk, _| walk.call(&statement.mac, None));
    }
}
