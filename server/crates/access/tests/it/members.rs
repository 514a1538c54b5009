//! Adding, changing and removing members.

use toolspec_server_access::{AddMemberError, ChangeMemberError, Email, GetMemberError, KeyOrder, Role};

use crate::{actor_of, elsewhere, fresh, person, sign_in};

#[tokio::test]
async fn only_the_workspaces_administrators_change_its_members() {
    let (access, _place) = fresh().await;
    let (member, _) = sign_in(&access, person("a@example.com", Role::Member)).await;
    let (outsider, _) = sign_in(&access, elsewhere()).await;
    let id = &member.member;
    let added = access.add_member(&member, &"b@example.com".parse().unwrap(), Role::Admin).await;
    assert!(matches!(added, Err(AddMemberError::NotAdmin(_))));
    assert!(matches!(access.set_role(&member, id, Role::Admin).await, Err(ChangeMemberError::NotAdmin(_))));
    assert!(matches!(access.remove_member(&outsider, id).await, Err(ChangeMemberError::Unknown(_))));
    assert!(matches!(access.member(&outsider, id).await, Err(GetMemberError::Unknown(_))));
    assert_eq!(access.member(&member, id).await.unwrap().role, Role::Member);
}

#[tokio::test]
async fn a_new_role_and_a_removal_hold_at_once() {
    let (access, _place) = fresh().await;
    let (admin, _) = sign_in(&access, KeyOrder::default()).await;
    let (member, key) = sign_in(&access, person("a@example.com", Role::Member)).await;
    let email = "A@example.com".parse().unwrap();
    assert!(matches!(access.add_member(&admin, &email, Role::Member).await, Err(AddMemberError::Exists(_))));

    assert_eq!(access.set_role(&admin, &member.member, Role::Admin).await.unwrap().role, Role::Admin);
    assert!(actor_of(&access, &key).await.unwrap().is_admin());

    access.remove_member(&admin, &member.member).await.unwrap();
    assert_ne!(access.add_member(&admin, &email, Role::Member).await.unwrap().id, member.member);
    assert!(actor_of(&access, &key).await.is_none());
}

#[tokio::test]
async fn two_administrators_leaving_at_once_leave_one() {
    let (access, _place) = fresh().await;
    let (a, _) = sign_in(&access, person("a@example.com", Role::Admin)).await;
    let (b, _) = sign_in(&access, person("b@example.com", Role::Admin)).await;
    let (left, demoted) =
        tokio::join!(access.remove_member(&a, &a.member), access.set_role(&b, &b.member, Role::Member));
    assert!(matches!(left.err().xor(demoted.err()), Some(ChangeMemberError::LastAdmin(_))));
}

#[test]
fn an_address_needs_a_name_and_a_domain() {
    assert_eq!(" A@Example.com ".parse::<Email>().unwrap().to_string(), "a@example.com");
    for wrong in ["", "a", "@b", "a@", "a@b@c", "A <a@b>", "a\0@b"] {
        assert!(wrong.parse::<Email>().is_err(), "{wrong}");
    }
}
