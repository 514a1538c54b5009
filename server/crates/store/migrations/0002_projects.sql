CREATE TABLE projects (
    id {text} NOT NULL PRIMARY KEY,
    workspace_id {text} NOT NULL REFERENCES workspaces (id),
    name {text} NOT NULL,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE INDEX projects_by_workspace ON projects (workspace_id, id);
