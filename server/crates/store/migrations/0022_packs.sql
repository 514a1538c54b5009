CREATE TABLE packs (
    workspace_id {text} NOT NULL REFERENCES workspaces (id),
    id {text} NOT NULL,
    version {text} NOT NULL,
    -- Its variables' values and its flows' workflows. A secret is here only as a connection's id.
    receipt {text} NOT NULL,
    installed_at BIGINT NOT NULL,
    PRIMARY KEY (workspace_id, id)
);
