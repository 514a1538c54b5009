//! Feedback, on the database under test.

use toolspec_server_access::Role;
use toolspec_server_access::testing::actor;
use toolspec_server_feedback::{DeleteError, Feedback, GetError, ResolveError, Status, SubmitError};
use toolspec_server_store::{Paging, testing};

#[tokio::test]
async fn reports_are_listed_newest_first_and_by_status() {
    let (store, _place) = testing::fresh().await;
    let (admin, member) =
        (actor(&store, "ours", Role::Admin).await, actor(&store, "ours", Role::Member).await);
    let feedback = Feedback::new(store);
    let old = feedback.submit(&member, "Slow", "One line.\r\nAnother.").await.unwrap();
    let new = feedback.submit(&admin, "Wrong", "The total.").await.unwrap();
    let old = feedback.resolve(&admin, &old.id, Status::Resolved, Some("Fixed.")).await.unwrap();
    assert_eq!((old.body.as_str(), old.resolution.as_deref()), ("One line.\r\nAnother.", Some("Fixed.")));

    let listed = async |status| feedback.list(&member, status, &Paging::default()).await.unwrap().items;
    assert_eq!(listed(None).await, [new.clone(), old.clone()]);
    assert_eq!(listed(Some(Status::Open)).await, [new]);
    feedback.delete(&admin, &old.id).await.unwrap();
    assert!(listed(Some(Status::Resolved)).await.is_empty());
}

#[tokio::test]
async fn a_title_holds_120_characters_and_a_body_4000() {
    let (store, _place) = testing::fresh().await;
    let (me, feedback) = (actor(&store, "ours", Role::Member).await, Feedback::new(store));
    let refused = async |title, body| match feedback.submit(&me, &"é".repeat(title), &"é".repeat(body)).await
    {
        Err(SubmitError::Text(error)) => Some(error.field),
        other => other.map(|_| None).unwrap(),
    };
    assert_eq!(refused(120, 4000).await, None);
    assert_eq!(refused(121, 1).await.as_deref(), Some("title"));
    assert_eq!(refused(1, 4001).await.as_deref(), Some("body"));
}

#[tokio::test]
async fn only_the_workspaces_administrators_review_a_report() {
    let (store, _place) = testing::fresh().await;
    let (member, them) =
        (actor(&store, "ours", Role::Member).await, actor(&store, "theirs", Role::Admin).await);
    let feedback = Feedback::new(store);
    let report = feedback.submit(&member, "Slow", "Very.").await.unwrap();
    let id = &report.id;
    assert!(matches!(
        feedback.resolve(&member, id, Status::Accepted, None).await,
        Err(ResolveError::NotAdmin(_))
    ));
    assert!(matches!(feedback.delete(&member, id).await, Err(DeleteError::NotAdmin(_))));
    assert!(matches!(
        feedback.resolve(&them, id, Status::Rejected, None).await,
        Err(ResolveError::Unknown(_))
    ));
    assert!(matches!(feedback.delete(&them, id).await, Err(DeleteError::Unknown(_))));
    assert!(matches!(feedback.get(&them, id).await, Err(GetError::Unknown(_))));
    assert_eq!(feedback.get(&member, id).await.unwrap(), report);
}
