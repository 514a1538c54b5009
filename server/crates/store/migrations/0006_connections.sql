CREATE TABLE connections (
    id {text} NOT NULL PRIMARY KEY,
    workspace_id {text} NOT NULL REFERENCES workspaces (id),
    member_id {text} NOT NULL REFERENCES members (id),
    project_id {text} REFERENCES projects (id),
    shared BOOLEAN NOT NULL,
    app_key {text} NOT NULL REFERENCES apps (id),
    auth_key {text} NOT NULL,
    label {text} NOT NULL,
    state {text} NOT NULL,
    -- Each sealing differs, so this also tells whether the secret has changed since it was read.
    secret {bytes},
    -- Until then, one process has the sole right to refresh the token.
    refreshing_until BIGINT,
    refresh_failed BOOLEAN NOT NULL DEFAULT FALSE,
    last_test_ok BOOLEAN,
    last_tested_at BIGINT,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE INDEX connections_by_workspace ON connections (workspace_id, id);
CREATE INDEX connections_by_app ON connections (app_key);
CREATE INDEX connections_by_project ON connections (project_id);

-- A link that has led to a provider's sign-in holds a verifier, and its hash is that of the OAuth state.
CREATE TABLE connect_links (
    token_hash {bytes} NOT NULL PRIMARY KEY,
    workspace_id {text} NOT NULL REFERENCES workspaces (id),
    member_id {text} NOT NULL REFERENCES members (id),
    app_key {text} NOT NULL REFERENCES apps (id) ON DELETE CASCADE,
    auth_key {text} NOT NULL,
    hosts {text} NOT NULL,
    connection_id {text} REFERENCES connections (id) ON DELETE CASCADE,
    verifier {bytes},
    expires_at BIGINT NOT NULL
);
CREATE INDEX connect_links_by_expiry ON connect_links (expires_at);
