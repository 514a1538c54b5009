-- A workflow's successes and its failures lie apart, so a list of either never passes over the other.
DROP INDEX runs_by_workflow;
CREATE INDEX runs_by_outcome
    ON runs (workflow_id, COALESCE(private_to, ''), CAST(error IS NULL AS INTEGER), id {nulls first});
-- PostgreSQL needs this one after all: without it, a list of unfinished runs passes over every ended one.
-- The price is that a change of status there writes to every index.
{postgres} CREATE INDEX unfinished_runs ON runs (workspace_id, status, id NULLS FIRST) WHERE status IN ('queued', 'running', 'waiting');
