CREATE TABLE workspaces (
    id {text} NOT NULL PRIMARY KEY,
    name {text} NOT NULL UNIQUE,
    created_at BIGINT NOT NULL
);

-- A removed member keeps their row, because what they made still names them.
CREATE TABLE members (
    id {text} NOT NULL PRIMARY KEY,
    workspace_id {text} NOT NULL REFERENCES workspaces (id),
    email {text} NOT NULL,
    role {text} NOT NULL,
    created_at BIGINT NOT NULL,
    removed_at BIGINT
);
CREATE INDEX members_by_workspace ON members (workspace_id, id);
CREATE UNIQUE INDEX members_by_email ON members (workspace_id, email) WHERE removed_at IS NULL;

CREATE TABLE api_keys (
    id {text} NOT NULL PRIMARY KEY,
    workspace_id {text} NOT NULL REFERENCES workspaces (id),
    member_id {text} NOT NULL REFERENCES members (id),
    token_hash {bytes} NOT NULL UNIQUE,
    label {text} NOT NULL,
    scopes {text} NOT NULL,
    reach {text} NOT NULL,
    created_at BIGINT NOT NULL,
    last_used_at BIGINT,
    revoked_at BIGINT
);
CREATE INDEX api_keys_by_workspace ON api_keys (workspace_id, id);
CREATE INDEX api_keys_by_member ON api_keys (member_id, id);
