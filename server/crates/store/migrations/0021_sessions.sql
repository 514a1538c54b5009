CREATE TABLE sessions (
    token_hash {bytes} NOT NULL PRIMARY KEY,
    key_id {text} NOT NULL REFERENCES api_keys (id) ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);
