-- A record outlives what it names, and is written on every call, so it has no foreign keys.
CREATE TABLE invocations (
    id {text} NOT NULL PRIMARY KEY,
    workspace_id {text} NOT NULL,
    member_id {text} NOT NULL,
    key_id {text} NOT NULL,
    target {text} NOT NULL,
    app_key {text},
    status {text} NOT NULL,
    -- Null when the call says nothing of the app's health.
    app_failed BOOLEAN,
    http_status BIGINT,
    error_code {text},
    error_message {text},
    started_at BIGINT NOT NULL,
    finished_at BIGINT NOT NULL,
    output {text} NOT NULL,
    output_cut BOOLEAN NOT NULL
);
CREATE INDEX invocations_by_member ON invocations (member_id, id);
CREATE INDEX invocations_by_app ON invocations (workspace_id, app_key, finished_at, id, app_failed, started_at)
    WHERE app_failed IS NOT NULL;
