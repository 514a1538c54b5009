//! Holds the manual to the programs.
//!
//! A block whose fence says `from=FILE` must stand in that file, which is compiled. Every other block is used by
//! its page's story, which follows the page in a terminal as a [`Reader`] would. A block that is left over fails.
//!
//! It runs the programs that `cargo test` builds at the top of the workspace, or those in `TOOLSPEC_BINARIES`.
#![cfg(unix)]

mod counts;
mod links;
mod names;
mod page;
mod reader;
mod server;
mod terminal;
mod toolchain;

use page::{pages, read};
use reader::Reader;

/// Gives each page a test, and checks that no other page needs one.
macro_rules! stories {
    ($($page:literal => $module:ident::$story:ident,)*) => {
        $(#[test]
        fn $story() {
            Reader::follow($page, $module::$story);
        })*

        #[test]
        fn no_page_without_a_story_has_a_block_to_run() {
            for page in pages().iter().filter(|page| ![$($page),*].contains(&page.path.as_str())) {
                Reader::follow(&page.path, |_| ());
            }
        }
    };
}

stories! {
    "README.md" => server::the_readme_gives_a_first_result_and_a_project,
    "ARCHITECTURE.md" => toolchain::the_map_has_only_a_diagram,
    "CONTRIBUTING.md" => toolchain::the_sample_tool_fits_the_servers_spec,
    "docs/adopting.md" => toolchain::a_running_server_is_adopted,
    "docs/apps.md" => server::a_document_is_imported,
    "docs/authoring.md" => server::a_proposal_is_published_and_changed,
    "docs/cli.md" => toolchain::the_command_prints_what_is_shown,
    "docs/functions.md" => server::the_function_runs_on_the_demo,
    "docs/limits.md" => server::the_limits_are_left_to_their_own_step,
    "docs/mail.md" => server::a_mailbox_gets_a_link_an_app_and_a_workflow,
    "docs/mailboxes.md" => server::mail_is_imported_and_a_sender_excluded,
    "docs/oauth.md" => server::keys_work_while_the_provider_is_down,
    "docs/operating.md" => server::a_store_is_backed_up_restored_and_moved,
    "docs/packs.md" => server::one_tool_of_a_pack_is_installed,
    "docs/performance.md" => server::the_benchmarks_are_left_to_a_quiet_machine,
    "docs/plugins.md" => server::a_plugin_is_uploaded_registered_and_heard,
    "docs/runtime.md" => toolchain::a_failed_call_is_as_shown,
    "docs/scaling.md" => server::a_worker_ends_the_runs_of_an_api_server,
    "docs/server.md" => server::the_server_answers_over_http_and_stdio,
    "docs/spec-language.md" => toolchain::the_sample_spec_is_valid,
    "docs/store.md" => server::the_fixture_maker_is_left_to_a_maintainer,
    "docs/tools.md" => server::a_result_is_as_shown,
    "docs/triggers.md" => server::each_trigger_is_published,
    "docs/tutorial.md" => toolchain::the_tutorial_builds_its_example,
    "docs/workflows.md" => server::the_workflows_give_the_stated_outputs,
    "docs/workspace.md" => server::a_described_workflow_gives_a_result,
    "runtime/src/lib.rs" => toolchain::the_runtimes_front_page_shows_a_new_project,
}

#[test]
fn each_excerpt_stands_in_its_file() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for page in pages() {
        for (block, file) in page.blocks.iter().filter_map(|block| Some((block, block.from.as_ref()?))) {
            assert!(words(&read(file)).contains(&words(&block.text)), "{}: {file} differs", block.place);
        }
    }
}

#[test]
#[should_panic(expected = "nothing runs or checks")]
fn a_block_that_no_story_uses_fails() {
    Reader::follow("docs/packs.md", |_| ());
}
