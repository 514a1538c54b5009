CREATE TABLE data_tables (
    id {text} NOT NULL PRIMARY KEY,
    workspace_id {text} NOT NULL REFERENCES workspaces (id),
    slug {text} NOT NULL,
    name {text} NOT NULL,
    columns {text} NOT NULL,
    created_at BIGINT NOT NULL,
    UNIQUE (workspace_id, slug)
);
CREATE INDEX data_tables_by_workspace ON data_tables (workspace_id, id);
