//! `table.*`.

use serde_json::{Value, json};
use toolspec_server_graph::{Builtin, StepError};
use toolspec_server_store::{Paging, Tx};
use toolspec_server_tables::{RowError, Table};

use super::{Fault, Local, Step, StepCall};
use crate::Engine;
use crate::run::Record;

pub(crate) struct Write {
    node: Builtin,
    table: Table,
    call: StepCall,
}

impl From<RowError> for Fault {
    fn from(error: RowError) -> Self {
        match error {
            RowError::Store(error) if !error.is_foreign_key() => error.into(),
            RowError::Store(_) => StepError::new("unknown_table", "the table was deleted").into(),
            error => StepError::new(error.code().0, error).into(),
        }
    }
}

impl Engine {
    pub(super) async fn prepare_table(
        &self,
        node: Builtin,
        run: &Record,
        call: StepCall,
    ) -> Result<Step, Fault> {
        let table = Table::by_slug(self.store(), &run.workspace_id, call.text("table")).await?;
        if node != Builtin::TableFind {
            let write = Write { node, table, call };
            if !run.simulated {
                return Ok(Step::Local(Local::Table(Box::new(write))));
            }
            // Rolled back, so a test meets the faults that a real run would.
            let output = write.perform(&mut self.store().begin().await?).await?;
            return Ok(write.call.record(None, output));
        }
        let limit = call.params["limit"].as_f64().map(|limit| limit as i64);
        let paging = Paging::new(limit, call.params["cursor"].as_str())
            .map_err(|error| StepError::new("param_invalid", error))?;
        let page = table.find(self.store(), &call.object("where"), &paging).await?;
        let rows: Vec<_> = page.items.into_iter().map(|row| row.cells.0).collect();
        Ok(Step::Done(
            Ok(json!({ "count": rows.len(), "rows": rows, "nextCursor": page.next_cursor })).into(),
        ))
    }
}

impl Write {
    pub(super) async fn perform(&self, tx: &mut Tx) -> Result<Value, RowError> {
        let Self { table, call, .. } = self;
        Ok(match self.node {
            Builtin::TableInsert => {
                let row = table.insert(tx, &call.object("row")).await?;
                json!({ "id": row.id, "row": row.cells.0 })
            }
            Builtin::TableUpsert => {
                let (row, created) = table.upsert(tx, &call.object("row")).await?;
                json!({ "id": row.id, "row": row.cells.0, "created": created })
            }
            Builtin::TableUpdate => {
                json!({ "count": table.update(tx, &call.object("where"), &call.object("set")).await? })
            }
            _ => json!({ "count": table.delete(tx, &call.object("where")).await? }),
        })
    }
}
