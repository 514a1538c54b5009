//! Projects, on the database under test.

use toolspec_server_access::Role;
use toolspec_server_access::testing::actor;
use toolspec_server_projects::{CreateError, DeleteError, GetError, Projects, RenameError};
use toolspec_server_store::{Paging, sql, testing};

#[tokio::test]
async fn a_project_is_made_listed_renamed_and_deleted() {
    let (store, _place) = testing::fresh().await;
    let (me, projects) = (actor(&store, "ours", Role::Member).await, Projects::new(store));
    let first = projects.create(&me, "Billing").await.unwrap();
    let second = projects.create(&me, &"😀".repeat(100)).await.unwrap();
    let renamed = projects.rename(&me, &first.id, "'; -- $1").await.unwrap();
    assert_eq!((renamed.name.as_str(), renamed.created_at), ("'; -- $1", first.created_at));
    assert_eq!(projects.list(&me, &Paging::default()).await.unwrap().items, [renamed, second.clone()]);
    projects.delete(&me, &first.id).await.unwrap();
    assert_eq!(projects.list(&me, &Paging::default()).await.unwrap().items, [second]);
}

#[tokio::test]
async fn a_name_that_cannot_be_kept_is_refused() {
    let (store, _place) = testing::fresh().await;
    let (me, projects) = (actor(&store, "ours", Role::Member).await, Projects::new(store));
    let project = projects.create(&me, "Billing").await.unwrap();
    for name in [" ", "a\0", &"x".repeat(101)] {
        assert!(matches!(projects.create(&me, name).await, Err(CreateError::Name(_))));
        assert!(matches!(projects.rename(&me, &project.id, name).await, Err(RenameError::Name(_))));
    }
}

#[tokio::test]
async fn another_workspaces_project_answers_as_a_missing_one() {
    let (store, _place) = testing::fresh().await;
    let (me, them) = (actor(&store, "ours", Role::Admin).await, actor(&store, "theirs", Role::Admin).await);
    let projects = Projects::new(store);
    let theirs = projects.create(&them, "Billing").await.unwrap();
    for id in [&theirs.id, &"prj_\0".into()] {
        assert!(matches!(projects.get(&me, id).await, Err(GetError::Unknown(_))));
        assert!(matches!(projects.rename(&me, id, "Mine").await, Err(RenameError::Unknown(_))));
        assert!(matches!(projects.delete(&me, id).await, Err(DeleteError::Unknown(_))));
    }
    assert!(projects.list(&me, &Paging::default()).await.unwrap().items.is_empty());
    assert_eq!(projects.get(&them, &theirs.id).await.unwrap(), theirs);
}

#[tokio::test]
async fn a_project_that_something_refers_to_is_not_deleted() {
    let (store, _place) = testing::fresh().await;
    let (me, projects) = (actor(&store, "ours", Role::Member).await, Projects::new(store.clone()));
    let project = projects.create(&me, "Billing").await.unwrap();
    sql("CREATE TABLE contents (project_id TEXT REFERENCES projects (id))").execute(&store).await.unwrap();
    sql("INSERT INTO contents VALUES ($1)").bind(&project.id).execute(&store).await.unwrap();
    assert!(matches!(projects.delete(&me, &project.id).await, Err(DeleteError::NotEmpty(_))));
    sql("DELETE FROM contents").execute(&store).await.unwrap();
    projects.delete(&me, &project.id).await.unwrap();
}
