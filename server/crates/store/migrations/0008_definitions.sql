-- Functions and Endpoints, told apart by the prefix of their id.
CREATE TABLE definitions (
    id {text} NOT NULL PRIMARY KEY,
    workspace_id {text} NOT NULL REFERENCES workspaces (id),
    draft {text} NOT NULL,
    -- What the target rests on, which cannot be removed meanwhile.
    app_key {text} REFERENCES apps (id),
    function_id {text} REFERENCES definitions (id),
    revision BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE INDEX definitions_by_workspace ON definitions (workspace_id, id);
CREATE INDEX definitions_by_app ON definitions (app_key);
CREATE INDEX definitions_by_function ON definitions (function_id);
