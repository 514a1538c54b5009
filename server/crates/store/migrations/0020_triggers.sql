CREATE TABLE webhooks (
    id {text} NOT NULL PRIMARY KEY,
    workflow_id {text} NOT NULL REFERENCES workflows (id) ON DELETE CASCADE,
    trigger_id {text} NOT NULL,
    secret {bytes} NOT NULL,
    UNIQUE (workflow_id, trigger_id)
);

-- Runs expire, and may do so before a rare schedule is next due. This mark does not.
CREATE TABLE schedule_marks (
    workflow_id {text} NOT NULL REFERENCES workflows (id) ON DELETE CASCADE,
    trigger_id {text} NOT NULL,
    fired_for BIGINT NOT NULL,
    PRIMARY KEY (workflow_id, trigger_id)
);

CREATE TABLE reported_breakages (
    connection_id {text} NOT NULL PRIMARY KEY REFERENCES connections (id) ON DELETE CASCADE
);
CREATE INDEX connections_by_state ON connections (state);
