//! Opening, sharing and closing a store.

use std::path::Path;

use tokio::task::JoinSet;
use toolspec_server_store::testing::{self, TestLocation};
use toolspec_server_store::{Error, Location, OpenError, Store, sql};

use crate::{create_numbers, insert, numbers, with_numbers};

fn folder(location: &Location) -> Option<&Path> {
    match location {
        Location::Folder(path) => Some(path),
        Location::Postgres(_) => None,
    }
}

#[tokio::test]
async fn writes_outlive_closing_and_a_closed_store_says_so() {
    let (store, place) = with_numbers().await;
    insert(1).execute(&store).await.unwrap();
    store.close().await;
    assert!(matches!(insert(2).execute(&store).await, Err(Error::Closed)));
    assert_eq!(numbers(&place.open().await).await, [1]);
}

#[tokio::test(flavor = "multi_thread")]
async fn several_first_starts_at_once_all_open_and_write() {
    let place = TestLocation::new().await;
    let starts: JoinSet<_> = (0..6)
        .map(|n| {
            let location = Location::clone(&place);
            async move {
                let store = Store::open(&location).await.unwrap();
                let insert = sql("INSERT INTO workspaces VALUES ($1, $1, 0)").bind(n.to_string());
                insert.execute(&store).await.unwrap();
                store.close().await;
            }
        })
        .collect();
    starts.join_all().await;
    let (count,): (i64,) = sql("SELECT COUNT(*) FROM workspaces").one(&place.open().await).await.unwrap();
    assert_eq!(count, 6);
}

#[tokio::test]
async fn a_store_from_a_newer_version_is_refused_untouched() {
    let (store, place) = testing::fresh().await;
    // Migration 1 now looks pending, and must not be tried.
    sql("UPDATE toolspec_migrations SET version = 9999 WHERE version = 1").execute(&store).await.unwrap();
    store.close().await;
    let bytes = || folder(&place).map(|path| std::fs::read(path.join("toolspec.db")).unwrap());
    let before = bytes();
    for _ in 0..2 {
        assert!(matches!(Store::open(&place).await, Err(OpenError::Newer(9999))));
    }
    assert!(before == bytes());
}

#[tokio::test]
async fn the_embedded_store_uses_a_log_and_syncs_each_commit() {
    let place = TestLocation::sqlite();
    let mut tx = place.open().await.begin().await.unwrap();
    let settings = sql("SELECT * FROM pragma_journal_mode, pragma_synchronous").one(&mut tx).await;
    assert_eq!(settings.ok(), Some(("wal".to_owned(), 2_i64)));
}

#[cfg(unix)]
#[tokio::test]
async fn only_the_owner_can_read_the_data_folder() {
    use std::os::unix::fs::PermissionsExt;

    let place = TestLocation::sqlite();
    let store = place.open().await;
    create_numbers(&store).await;
    let path = folder(&place).unwrap();
    let mode = |name| path.join(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(
        ["", "toolspec.db", "toolspec.db-wal", "toolspec.db-shm"].map(mode),
        [0o700, 0o600, 0o600, 0o600]
    );
}

#[tokio::test]
async fn a_folder_may_have_any_name() {
    let parent = tempfile::tempdir().unwrap();
    let path = parent.path().join("my data/é?mode=ro#%41");
    let store = Store::open(&Location::Folder(path.clone())).await.unwrap();
    create_numbers(&store).await;
    assert!(path.join("toolspec.db-wal").exists());
}

#[tokio::test]
async fn a_wrong_location_is_refused_with_its_cause_and_no_password() {
    let parent = tempfile::tempdir().unwrap();
    let file = parent.path().join("toolspec.db");
    std::fs::write(&file, "Notes that somebody kept here.").unwrap();
    let refusal = async |location| Store::open(&location).await.err().unwrap().to_string();

    assert!(refusal(Location::Folder(file.clone())).await.contains("as the data folder"));
    assert!(refusal(Location::Folder(parent.path().into())).await.contains("not a database"));
    assert_eq!(std::fs::read_to_string(file).unwrap(), "Notes that somebody kept here.");

    let url = Location::Postgres("mysql://me:hunter2@db.invalid/app".into());
    let shown = format!("{url:?} {}", refusal(url.clone()).await);
    assert!(shown.contains("postgres://") && !shown.contains("hunter2"), "{shown}");
}
