//! Looking up, making, listing and revoking keys.

use std::time::Duration;

use toolspec_server_access::{Access, Actor, CreateKeyError, KeyOrder, NewKey, Reach, RevokeKeyError, Role};
use toolspec_server_store::testing::TestLocation;
use toolspec_server_store::{Location, Paging};

use crate::{actor_of, elsewhere, fresh, only, person, scoped, sign_in};

fn labelled() -> NewKey {
    NewKey { label: "Laptop".into(), ..NewKey::default() }
}

#[tokio::test]
async fn only_the_exact_token_is_accepted() {
    let (access, _place) = fresh().await;
    let (_, key) = sign_in(&access, KeyOrder::default()).await;
    let token = key.token.expose();
    let cut = &token[..token.len() - 1];
    for wrong in ["", cut, &format!("{cut}\0"), &format!("{token}0"), key.key.id.as_str()] {
        assert!(access.authenticate(wrong).await.unwrap().is_none(), "{wrong}");
    }
}

#[tokio::test]
async fn a_token_is_in_no_file_and_no_debug_output() {
    let place = TestLocation::sqlite();
    let Location::Folder(folder) = &*place else { unreachable!() };
    let store = place.open().await;
    let (_, key) = sign_in(&Access::new(store.clone()), KeyOrder::default()).await;
    store.close().await;
    let files = folder.read_dir().unwrap().flat_map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let seen = format!("{}{key:?}", String::from_utf8_lossy(&files.collect::<Vec<_>>()));
    assert!(seen.matches(key.key.id.as_str()).count() > 1);
    assert!(!seen.contains(&key.token.expose()[4..]));
}

#[tokio::test]
async fn a_revocation_holds_at_once_here_and_within_a_second_elsewhere() {
    let (access, place) = fresh().await;
    let other_process = Access::new(place.open().await);
    let (admin, key) = sign_in(&access, KeyOrder::default()).await;
    assert!(actor_of(&other_process, &key).await.is_some());

    let revoked = access.clone().revoke_key(&admin, &key.key.id).await.unwrap();
    assert!(actor_of(&access, &key).await.is_none());
    tokio::time::sleep(Duration::from_secs(1)).await;
    assert!(actor_of(&other_process, &key).await.is_none());

    let again = access.revoke_key(&admin, &key.key.id).await.unwrap();
    assert!(revoked.revoked_at.is_some() && again.revoked_at == revoked.revoked_at);
    assert!(key.key.last_used_at.is_none() && again.last_used_at.is_some());
}

#[tokio::test]
async fn a_key_makes_none_with_more_than_it_has() {
    let (access, _place) = fresh().await;
    let (maker, _) = sign_in(&access, scoped("keys:write projects:write tables:read")).await;
    let make = async |scopes: &str| {
        access.create_key(&maker, NewKey { scopes: Some(scopes.parse().unwrap()), ..labelled() }).await
    };
    for more in ["*", "projects:*", "tables:write", "projects:read feedback:read"] {
        assert!(matches!(make(more).await, Err(CreateKeyError::ScopeNotHeld(_))), "{more}");
    }
    let narrower = actor_of(&access, &make("projects:read").await.unwrap()).await.unwrap();
    assert_eq!(narrower.scopes.to_string(), "projects:read");
    assert_eq!(*access.create_key(&maker, labelled()).await.unwrap().key.scopes, maker.scopes);

    let (agent, _) = sign_in(&access, KeyOrder { reach: only(&["fn_1"]), ..KeyOrder::default() }).await;
    for wider in [Reach::Everything, only(&["fn_1", "fn_2"])] {
        let made = access.create_key(&agent, NewKey { reach: Some(wider), ..labelled() }).await;
        assert!(matches!(made, Err(CreateKeyError::ReachNotHeld)));
    }
}

#[tokio::test]
async fn an_administrator_makes_only_the_first_key_of_another_member() {
    let (access, _place) = fresh().await;
    let (admin, _) = sign_in(&access, KeyOrder::default()).await;
    let (outsider, _) = sign_in(&access, elsewhere()).await;
    let added = access.add_member(&admin, &"a@example.com".parse().unwrap(), Role::Member).await.unwrap();
    let theirs = || NewKey { member: Some(added.id.clone()), ..labelled() };

    assert!(matches!(access.create_key(&outsider, theirs()).await, Err(CreateKeyError::UnknownMember(_))));
    let member = actor_of(&access, &access.create_key(&admin, theirs()).await.unwrap()).await.unwrap();
    assert_eq!((&member.member, member.role), (&added.id, Role::Member));
    assert!(matches!(access.create_key(&admin, theirs()).await, Err(CreateKeyError::NotFirstKey(_))));
    let upwards =
        access.create_key(&member, NewKey { member: Some(admin.member.clone()), ..labelled() }).await;
    assert!(matches!(upwards, Err(CreateKeyError::NotAdmin(_))));
}

#[tokio::test]
async fn a_member_handles_their_own_keys_and_an_administrator_the_workspaces() {
    let (access, _place) = fresh().await;
    let (admin, admin_key) = sign_in(&access, KeyOrder::default()).await;
    let (member, member_key) = sign_in(&access, person("a@example.com", Role::Member)).await;
    let (outsider, _) = sign_in(&access, elsewhere()).await;
    let listed = async |actor: &Actor| {
        let keys = access.list_keys(actor, &Paging::default()).await.unwrap().items;
        keys.into_iter().map(|key| key.id).collect::<Vec<_>>()
    };
    assert_eq!(listed(&admin).await, [admin.key.clone(), member.key.clone()]);
    assert_eq!(listed(&member).await, [member_key.key.id.clone()].to_vec());

    for stranger in [&member, &outsider] {
        assert!(matches!(access.revoke_key(stranger, &admin.key).await, Err(RevokeKeyError::Unknown(_))));
    }
    access.revoke_key(&admin, &member.key).await.unwrap();
    assert!(actor_of(&access, &admin_key).await.is_some() && actor_of(&access, &member_key).await.is_none());
}
