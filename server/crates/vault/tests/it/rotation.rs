//! Replacing the master key.

use std::collections::BTreeSet;
use std::fs;
use std::time::Duration;

use toolspec_server_store::testing::{self, TestLocation};
use toolspec_server_store::{Location, Store, sql};
use toolspec_server_vault::{KEY_FILE, KeyError, SEALED, Vault};

/// The columns of bytes that the master key has no part in.
const UNSEALED: &[&str] = &[
    "Jobs.job",
    "api_keys.token_hash",
    "connect_links.token_hash",
    "data_cells.hash",
    "data_rows.key_hash",
    "mail_accounts.link_hash",
    "mail_bundles.content",
    "sessions.token_hash",
    "trigger_instances.secret_hash",
];

#[tokio::test]
async fn every_column_of_bytes_is_either_rotated_or_known_not_to_be_sealed() {
    let place = TestLocation::sqlite();
    let columns = sql("SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c
         WHERE t.type = 'table' AND c.type = 'BLOB' AND t.name NOT GLOB '*_migrations'");
    let columns: Vec<(String,)> = columns.all(&place.open().await).await.unwrap();
    let sealed = SEALED.iter().map(|sealed| format!("{}.{}", sealed.table, sealed.column));
    assert_eq!(
        BTreeSet::from_iter(columns.into_iter().map(|(name,)| name)),
        sealed.chain(UNSEALED.iter().map(|&name| name.to_owned())).collect()
    );
}

async fn add_app(store: &Store, id: &str, sealed: Vec<u8>) {
    let insert =
        sql("INSERT INTO apps (id, name, version, settings, oauth_clients, revision, created_at, updated_at)
         VALUES ($1, $1, 1, '{}', $2, 1, 0, 0)");
    insert.bind(id).bind(sealed).execute(store).await.unwrap();
}

#[tokio::test]
async fn a_rotation_that_meets_a_damaged_secret_changes_nothing() {
    let (place, old, new) = (TestLocation::new().await, "ab".repeat(32), "cd".repeat(32));
    let store = Store::open_alone(&place).await.unwrap();
    let vault = Vault::open(&store, &place, Some(&old)).await.unwrap();
    add_app(&store, "good", vault.seal("good", &"hunter2")).await;
    add_app(&store, "bad", vec![0; 60]).await;
    let rotate = async |new| Vault::rotate(&store, &place, Some(&old), new).await;
    let secret = async |key| {
        let read = sql("SELECT oauth_clients FROM apps WHERE id = 'good'");
        let (sealed,): (Vec<u8>,) = read.one(&store).await.unwrap();
        Vault::open(&store, &place, Some(key)).await.ok()?.unseal::<String>("good", &sealed)
    };
    assert!(matches!(rotate(None).await, Err(KeyError::NewRequired)));
    assert!(matches!(rotate(Some(&old)).await, Err(KeyError::Unchanged)));
    assert!(matches!(rotate(Some(&new)).await, Err(KeyError::Damaged("apps", id)) if id == "bad"));
    assert_eq!((secret(&old).await, secret(&new).await), (Some("hunter2".to_owned()), None));

    sql("DELETE FROM apps WHERE id = 'bad'").execute(&store).await.unwrap();
    assert_eq!(rotate(Some(&new)).await.unwrap().secrets, 1);
    assert_eq!((secret(&old).await, secret(&new).await), (None, Some("hunter2".to_owned())));
}

#[tokio::test]
async fn a_rotation_that_was_cut_off_after_its_commit_is_finished_by_the_next_start() {
    let place = TestLocation::sqlite();
    let Location::Folder(folder) = &*place else { unreachable!() };
    let (store, file) = (Store::open_alone(&place).await.unwrap(), folder.join(KEY_FILE));
    Vault::open(&store, &place, None).await.unwrap();
    let retired = Vault::rotate(&store, &place, None, None).await.unwrap().retired.unwrap();
    let new = fs::read(&file).unwrap();
    fs::rename(&file, folder.join("master.key.next")).unwrap();
    fs::copy(retired, &file).unwrap();
    assert_ne!(fs::read(&file).unwrap(), new);

    Vault::open(&store, &place, None).await.unwrap();
    assert_eq!(fs::read(&file).unwrap(), new);
}

#[tokio::test]
async fn a_key_that_a_killed_rotation_was_writing_is_removed_by_the_next_start() {
    let place = TestLocation::sqlite();
    let Location::Folder(folder) = &*place else { unreachable!() };
    let (store, partial) =
        (Store::open_alone(&place).await.unwrap(), folder.join("master.key.partial-x1Y2z3"));
    Vault::open(&store, &place, None).await.unwrap();
    let retired = Vault::rotate(&store, &place, None, None).await.unwrap().retired.unwrap();
    fs::copy(folder.join(KEY_FILE), &partial).unwrap();

    Vault::open(&store, &place, None).await.unwrap();
    assert_eq!((partial.exists(), retired.exists()), (false, true));
}

#[tokio::test]
async fn a_process_that_had_no_connection_during_a_rotation_gets_none_afterwards() {
    // Its pool is lazy, so it is as one that was cut off. The embedded store's lock cannot be lost.
    let (absent, place) = testing::fresh().await;
    if matches!(*place, Location::Folder(_)) {
        return;
    }
    let alone = Store::open_alone(&place).await.unwrap();
    Vault::open(&alone, &place, Some(&"ab".repeat(32))).await.unwrap();
    Vault::rotate(&alone, &place, Some(&"ab".repeat(32)), Some(&"cd".repeat(32))).await.unwrap();
    alone.close().await;
    assert!(sql("SELECT 1").exists(&place.open().await).await.unwrap());
    assert!(tokio::time::timeout(Duration::from_secs(1), sql("SELECT 1").exists(&absent)).await.is_err());
}
