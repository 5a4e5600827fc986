//! How to turn the feature `inspect` on. Cargo does that only for a direct dependency of a package that it builds.

use std::collections::BTreeSet;

use cargo_metadata::{DependencyKind, Metadata, Package};

const RECORDERS: [&str; 2] = ["fsm-runtime", "fsm-bevy"];

pub struct Recorders {
    /// What the packages call those of their dependencies that have the feature.
    pub names: BTreeSet<String>,
    /// If the selected packages have none: these, and then a library under them that has.
    pub detour: Option<(Vec<Package>, String)>,
}

impl Recorders {
    pub fn find(metadata: &Metadata, selected: &[&Package]) -> Self {
        let names = BTreeSet::from_iter(selected.iter().flat_map(|package| names_in(package)));
        let (mut under, mut seen) = (selected.to_vec(), 0);
        while let Some(package) = under.get(seen).filter(|_| names.is_empty()) {
            if names_in(package).next().is_some() {
                let detour = (selected.iter().copied().cloned().collect(), package.id.to_string());
                return Self { names: names_in(package).collect(), detour: Some(detour) };
            }
            let mut used = metadata.workspace_packages();
            used.retain(|member| !under.contains(member) && depends_on(package, member));
            under.append(&mut used);
            seen += 1;
        }
        Self { names, detour: None }
    }

    pub fn for_cargo(&self) -> impl Iterator<Item = String> {
        let packages = self.detour.iter().flat_map(|(selected, library)| {
            selected.iter().map(|it| &it.id.repr).chain([library]).map(|id| format!("--package={id}"))
        });
        packages.chain(self.names.iter().map(|name| format!("--features={name}/inspect")))
    }
}

fn names_in(package: &Package) -> impl Iterator<Item = String> {
    let all = package.dependencies.iter();
    all.filter(|it| it.kind != DependencyKind::Build && RECORDERS.contains(&it.name.as_str()))
        .map(|it| it.rename.clone().unwrap_or_else(|| it.name.clone()))
}

fn depends_on(package: &Package, library: &Package) -> bool {
    package.dependencies.iter().any(|it| it.kind != DependencyKind::Build && library.name == it.name)
}
