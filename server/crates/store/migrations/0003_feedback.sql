CREATE TABLE feedback (
    id {text} NOT NULL PRIMARY KEY,
    workspace_id {text} NOT NULL REFERENCES workspaces (id),
    member_id {text} NOT NULL REFERENCES members (id),
    title {text} NOT NULL,
    body {text} NOT NULL,
    status {text} NOT NULL,
    resolution {text},
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE INDEX feedback_by_workspace ON feedback (workspace_id, id);
CREATE INDEX feedback_by_status ON feedback (workspace_id, status, id);
