//! The result of `w6w_list_apps`.

use toolspec_api::discovery::*;
use toolspec_server_apps::Entitlement;
use toolspec_server_calls::Via;
use toolspec_server_capabilities as capabilities;
use toolspec_server_store::Page;

use crate::handlers::shapes::{connection, owner, same_variants};

/// Some vendors put their whole manual in the description. `w6w_describe` gives all that was kept of it.
const DESCRIPTION_CHARS: usize = 300;

same_variants!(basis: Entitlement => EntitlementBasis, Owner | Policy);

pub(super) fn to_api(page: Page<capabilities::ListedApp>) -> ListAppsOutput {
    ListAppsOutput {
        catalogue_grain: "account".to_owned(),
        note: "Access is decided when you run something. For an app's actions, call w6w_describe with `app:APP`."
            .to_owned(),
        apps: page.items.into_iter().map(listed).collect(),
        next_cursor: page.next_cursor,
    }
}

fn listed(listed: capabilities::ListedApp) -> ListedApp {
    let (usable, app) = (listed.usable(), listed.app);
    let has_check = app.settings.status_check.is_some();
    ListedApp {
        id: app.id.to_string(),
        display_name: app.definition.title.clone(),
        version: app.definition.version.clone(),
        description: app.definition.description.chars().take(DESCRIPTION_CHARS).collect(),
        categories: app.definition.categories.clone(),
        entitlement: AppEntitlement {
            entitled: true,
            basis: basis(listed.entitlement),
            owner_scope: owner(&app),
        },
        connection: AppConnections {
            state: match usable {
                0 => UsableConnections::None,
                1 => UsableConnections::One,
                _ => UsableConnections::Multiple,
            },
            count: listed.connections.len() as i64,
            usable: usable as i64,
            items: listed.connections.into_iter().map(connection).collect(),
        },
        health: DeclaredHealth {
            declared_checks: has_check.into(),
            public_probe_available: has_check,
            state: Unevaluated::NotEvaluated,
        },
        ref_template: (usable < 2).then(|| Via::App(app.id.clone()).template()),
    }
}
