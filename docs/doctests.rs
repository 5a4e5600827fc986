//! Makes `cargo test` compile and run every Rust block of the README and the manual.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../fsm-runtime/README.md")]
mod runtime_readme {}

/// Gives each page a module to document, and lists the pages for the tests below.
macro_rules! pages {
    ($($module:ident: $path:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!($path)]
            mod $module {}
        )*

        #[cfg(test)]
        const PAGES: &[&str] = &[$($path),*];
    };
}

pages! {
    tutorial: "src/tutorial.md",
    time: "src/time.md",
    stack: "src/stack.md",
    choices: "src/choices.md",
    reuse: "src/reuse.md",
    proofs: "src/proofs.md",
    saving: "src/saving.md",
    cargo_fsm: "src/cargo-fsm.md",
    surprises: "src/surprises.md",
    debugging: "src/debugging.md",
    recordings: "src/recordings.md",
    reference: "src/reference.md",
    semantics: "src/semantics.md",
    errors: "src/errors.md",
    limits: "src/limits.md",
    state_pattern: "src/state-pattern.md",
    comparison: "src/comparison.md",
    performance: "src/performance.md",
    expansion: "src/expansion.md",
    architecture: "src/architecture.md",
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::fs;
    use std::path::{Path, PathBuf};

    fn docs() -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")
    }

    fn tested_pages() -> BTreeSet<PathBuf> {
        // The package in `docs/bevy` runs that page.
        super::PAGES.iter().chain(&["src/bevy.md"]).map(|page| docs().join(page)).collect()
    }

    fn pages_under(folder: &Path) -> BTreeSet<PathBuf> {
        let mut pages = BTreeSet::new();
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                pages.extend(pages_under(&path));
            } else if path.extension().is_some_and(|extension| extension == "md") && !path.ends_with("SUMMARY.md") {
                pages.insert(path);
            }
        }
        pages
    }

    #[test]
    fn every_page_in_the_summary_is_tested() {
        let links =
            include_str!("src/SUMMARY.md").lines().filter_map(|line| line.split_once("](")?.1.strip_suffix(')'));
        let listed: BTreeSet<_> = links.map(|link| docs().join("src").join(link)).collect();
        assert_eq!(listed, tested_pages());
    }

    #[test]
    fn every_page_on_disk_is_tested() {
        assert_eq!(pages_under(&docs().join("src")), tested_pages());
    }
}
