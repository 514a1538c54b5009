//! The first start, and keys made by the operator.

use toolspec_server_access::{Access, GrantError, IssueKeyError, KeyOrder, Role};
use toolspec_server_store::Paging;

use crate::{actor_of, elsewhere, fresh, only, person, scoped, sign_in};

#[tokio::test]
async fn of_two_first_starts_one_gets_the_administrators_key() {
    let (access, place) = fresh().await;
    let other = Access::new(place.open().await);
    let (first, second) = tokio::join!(access.bootstrap(), other.bootstrap());
    let key = first.unwrap().xor(second.unwrap()).unwrap();
    let admin = actor_of(&access, &key).await.unwrap();
    assert!(admin.is_admin() && admin.scopes.covers("*"));
    assert!(access.bootstrap().await.unwrap().is_none());
}

#[tokio::test]
async fn by_default_a_key_is_the_first_administrators_in_the_first_workspace() {
    let (access, _place) = fresh().await;
    let (first, _) = sign_in(&access, person("a@example.com", Role::Admin)).await;
    sign_in(&access, person("b@example.com", Role::Admin)).await;
    let (outsider, _) = sign_in(&access, elsewhere()).await;
    let (again, _) = sign_in(&access, KeyOrder::default()).await;
    assert_eq!((&again.workspace, &again.member), (&first.workspace, &first.member));
    assert_ne!(outsider.workspace, first.workspace);
}

#[tokio::test]
async fn a_named_member_is_made_once_and_their_role_never_changes_by_the_way() {
    let (access, _place) = fresh().await;
    let (made, _) = sign_in(&access, KeyOrder { role: None, ..person("A@Example.com", Role::Member) }).await;
    let (again, _) = sign_in(&access, person("a@example.com", Role::Member)).await;
    assert_eq!((&again.member, again.role), (&made.member, Role::Member));
    let promotion = access.issue_key(person("a@example.com", Role::Admin)).await;
    assert!(matches!(promotion, Err(IssueKeyError::OtherRole(_))));
    let members = access.list_members(&made, &Paging::default()).await.unwrap().items;
    assert_eq!(
        members.iter().map(|m| m.email.as_str()).collect::<Vec<_>>(),
        ["a@example.com", "admin@localhost"]
    );
}

#[tokio::test]
async fn a_key_limited_to_refs_can_only_find_run_and_follow_them() {
    let (access, _place) = fresh().await;
    let reach = only(&["fn_1", "app:crm#list"]);
    let (agent, _) = sign_in(&access, KeyOrder { reach, ..KeyOrder::default() }).await;
    assert!(agent.reach.allows("fn_1") && !agent.reach.allows("fn_2"));
    assert!(agent.scopes.covers("executions:write") && !agent.is_admin());
    for closed in ["keys:read", "projects:read", "functions:write", "connections:read"] {
        assert!(!agent.scopes.covers(closed), "{closed}");
    }
}

#[tokio::test]
async fn a_mistyped_scope_or_ref_makes_nothing() {
    let (access, _place) = fresh().await;
    let refusal = async |order| match access.issue_key(order).await {
        Err(IssueKeyError::Grant(error)) => error,
        other => panic!("{other:?}"),
    };
    for scope in ["project:read", "projects:delete", "projects"] {
        assert!(matches!(refusal(scoped(scope)).await, GrantError::UnknownScope(_)));
    }
    for text in ["send_mail", "fn_", "fn_1,fn_2", "app:crm", "conn_1#"] {
        assert!(matches!(
            refusal(KeyOrder { reach: only(&[text]), ..scoped("*") }).await,
            GrantError::InvalidRef(_)
        ));
    }
    assert!(matches!(refusal(scoped("")).await, GrantError::NoScopes));
    assert!(matches!(refusal(KeyOrder { reach: only(&[]), ..scoped("*") }).await, GrantError::RefCount));
    let useless = KeyOrder { reach: only(&["fn_1"]), ..scoped("keys:write") };
    assert!(matches!(refusal(useless).await, GrantError::NoRefScopes));
    assert!(access.bootstrap().await.unwrap().is_some());
}
