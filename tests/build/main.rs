//! Generates the fixture's API, and `random.rs`: an API and a service for each of some random specs.
//!
//! `TOOLSPEC_SEEDS=100..400` tries other specs than the usual ones.

mod echo;
mod random_spec;

use std::fmt::Write;
use std::path::PathBuf;

fn main() {
    toolspec_codegen::build("spec");

    println!("cargo::rerun-if-env-changed=TOOLSPEC_SEEDS");
    let seeds = std::env::var("TOOLSPEC_SEEDS").unwrap_or_else(|_| "0..24".to_owned());
    let seeds =
        seeds.split_once("..").and_then(|(from, to)| Some(from.parse::<u64>().ok()?..to.parse().ok()?));
    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    let (mut modules, mut servers) = (String::new(), String::new());
    for seed in seeds.expect("TOOLSPEC_SEEDS is a range such as 100..400") {
        let model = random_spec::checked(seed);
        let folder = out.join(format!("seed_{seed}"));
        std::fs::create_dir_all(&folder).unwrap();
        for (file, text) in toolspec_codegen::emit::rust::emit(&model) {
            std::fs::write(folder.join(file), text).unwrap();
        }
        let (api, service) = (format!("include!(\"seed_{seed}/api.rs\");"), echo::service(&model));
        writeln!(modules, "mod seed_{seed} {{\nmod api {{\n{api}}}\n{service}}}").unwrap();
        writeln!(servers, "({seed}, seed_{seed}::server),").unwrap();
    }
    let file = out.join("random.rs");
    std::fs::write(file, format!("{modules}const SPECS: &[Seeded] = &[\n{servers}];\n")).unwrap();
}
