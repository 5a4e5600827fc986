//! Games whose machines are in a library of the workspace.

use crate::project::buildable;

#[test]
fn a_program_whose_machines_are_in_a_library_is_run_with_the_feature() {
    let project = buildable("pub use fsm_runtime::RECORDS; const _: () = assert!(!cfg!(feature = \"cheats\"));");
    project.manifest("[dev-dependencies]\napp.path = 'app'\n[features]\ndefault = ['cheats']\ncheats = []");
    project.file("app/Cargo.toml", "[package]\nname = 'app'\nedition = '2024'\n[features]\ndefault = ['music']\nmusic = []\n\
         [dependencies]\ngame = { path = '..', default-features = false }\n\
         [dev-dependencies]\nfsm-runtime.path = '../runtime'").file(
        "app/src/main.rs",
        r#"fn main() -> Result<(), String> {
            let is_set = cfg!(feature = "music") && ["FSM_RECORD", "CARGO_MANIFEST_DIR"].iter().all(|name| std::env::var(name).is_ok());
            Err(format!("{} {is_set} {}", game::RECORDS, Vec::from_iter(std::env::args().skip(1)).join("+")))
        }"#,
    );
    project.refuses("inspect --no-open -- -p app -- --level 2", &["true true --level+2", "before any machine ran"]);
    // The library has a feature of the same name, and a program that does not build.
    project.file("src/main.rs", "fn main() { broken() }");
    project.manifest(
        "[dev-dependencies]\napp.path = 'app'\n[features]\ndefault = ['cheats']\ncheats = []\nmusic = ['cheats']",
    );
    for options in ["-p app --all-features", "-p app --no-default-features -- -p app -F music"] {
        project.refuses(&format!("inspect --no-open {options}"), &["true true"]);
    }
    project.refuses("inspect --no-open -- -p app --no-default-features", &["true false"]);
    project.refuses("inspect --no-open --workspace", &["runs one package"]);
    project.file("app/Cargo.toml", "[package]\nname = 'app'\nedition = '2024'\n[dependencies]\ngame.path = '..'");
    project.refuses("cover -p app", &["not in `app`, but in a library", "--workspace"]);
    project.file("app/Cargo.toml", "[package]\nname = 'app'\nedition = '2024'");
    project.refuses("inspect --no-open -p app", &["cannot turn recording on", "cargo add fsm-runtime"]);
}

#[test]
fn such_a_program_is_picked_as_cargo_run_picks_it() {
    let project = buildable("");
    let package = |name: &str, rest: &str| {
        project.file(&format!("{name}/Cargo.toml"), format!("[package]\nname = '{name}'\nedition = '2021'\n{rest}"));
        let main =
            format!(r#"fn main() -> Result<(), String> {{ Err(format!("{name} {{}}", cfg!(feature = "music"))) }}"#);
        project.file(&format!("{name}/src/main.rs"), &main).file(&format!("{name}/examples/demo.rs"), main);
    };
    project
        .file("Cargo.toml", "[workspace]\nmembers = ['app', 'editor', 'logic']\ndefault-members = ['app', 'editor']");
    package("app", "default-run = 'app'\n[features]\nmusic = []\n[dependencies]\nlogic.path = '../logic'");
    package("editor", "");
    package("logic", "[dependencies]\nfsm-runtime.path = '../runtime'");
    project.file("logic/src/lib.rs", "");
    project.refuses("inspect --no-open -- -qF music", &["app true"]);
    project.refuses("inspect --no-open --manifest-path app/Cargo.toml -F music", &["app true"]);
    project.refuses("inspect --no-open -- --bin editor", &["editor false"]);
    project.refuses("inspect --no-open -- -p app --example demo", &["a program of the same name"]);
}
