//! `trigger.cron`. Each trigger has a mark in the store: the last time that it fired for.

use std::collections::HashMap;

use serde_json::json;
use toolspec_server_engine::{Dispatch, Firing};
use toolspec_server_graph::Schedule;
use toolspec_server_store::{Error, Timestamp, sql};
use toolspec_server_workflows::{Live, WorkflowId};

use crate::Triggers;

/// A long outage is searched from its end, so that its length costs nothing.
const LOOK_BACK_SECONDS: [i64; 3] = [3600, 86_400, 32 * 86_400];

impl Triggers {
    /// Starts a run for each schedule that has come due by `now`, and says how many. Of several times that
    /// have passed, only the latest fires.
    pub async fn fire_schedules(&self, now: Timestamp) -> Result<usize, Error> {
        let rows =
            sql("SELECT workflow_id, trigger_id, fired_for FROM schedule_marks").all(&self.store).await?;
        let marks: HashMap<(WorkflowId, String), Timestamp> =
            rows.into_iter().map(|(workflow, trigger, time)| ((workflow, trigger), time)).collect();
        let (workflows, mut fired) = (self.engine.workflows(), 0);
        for workspace in workflows.active_workspaces().await? {
            let roster = workflows.roster(&workspace).await?;
            for live in roster.all() {
                for node in live.triggers() {
                    let Some(schedule) = &node.schedule else { continue };
                    let mark = marks.get(&(live.workflow.id.clone(), node.source.id.clone())).copied();
                    let since = mark.max(live.workflow.active_since).unwrap_or(now);
                    if let Some(time) = latest(schedule, since, now) {
                        fired += usize::from(self.fire_for(live, &node.source.id, mark, time).await?);
                    }
                }
            }
        }
        Ok(fired)
    }

    /// Fires only if the mark is still the one that was `seen`, so that of several servers one does.
    async fn fire_for(
        &self,
        live: &Live,
        trigger: &str,
        seen: Option<Timestamp>,
        time: Timestamp,
    ) -> Result<bool, Error> {
        let (mut tx, mut dispatch) = (self.store.begin().await?, Dispatch::default());
        let advance = sql("INSERT INTO schedule_marks (workflow_id, trigger_id, fired_for)
             SELECT id, $2, $3 FROM workflows WHERE id = $1 AND status = 'published'
             ON CONFLICT (workflow_id, trigger_id) DO UPDATE SET fired_for = $3 WHERE schedule_marks.fired_for = $4");
        if advance.bind(&live.workflow.id).bind(trigger).bind(time).bind(seen).execute(&mut tx).await? == 0 {
            return Ok(false);
        }
        let firing = Firing::new(trigger, json!({ "scheduledAt": time.to_string() }));
        self.engine.fire_in(&mut tx, &mut dispatch, live, firing).await?;
        self.engine.commit(tx, dispatch).await.map(|()| true)
    }
}

/// The schedule's last time after `since` and up to `now`.
fn latest(schedule: &Schedule, since: Timestamp, now: Timestamp) -> Option<Timestamp> {
    let due_after = |instant: &Timestamp| schedule.next_after(*instant).filter(|time| *time <= now);
    let first = due_after(&since)?;
    let recent =
        LOOK_BACK_SECONDS.iter().find_map(|seconds| due_after(&first.max(now.plus_seconds(-seconds))));
    std::iter::successors(Some(recent.unwrap_or(first)), due_after).last()
}
