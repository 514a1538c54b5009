//! The group `rows`.

use toolspec::ToolError;
use toolspec_api::rows::*;
use toolspec_api::types::Deleted;
use toolspec_server_store::Error;
use toolspec_server_tables::{Row, RowError, RowId, Tables};

use super::Context;
use super::arguments::paging;
use crate::Caller;

pub(crate) struct Handler(pub Tables);

impl RowsHandler<Caller> for Handler {
    async fn page_rows(&self, cx: &Context, input: PageRows) -> Result<PageRowsOutput, PageRowsError> {
        let (filter, paging) =
            (input.r#where.into_iter().collect(), paging(input.limit, input.cursor.as_deref())?);
        let page =
            self.0.rows(cx.caller(), &input.id.into(), &filter, &paging).await.map_err(RowFault::from)?;
        Ok(PageRowsOutput {
            rows: page.items.into_iter().map(to_api).collect(),
            next_cursor: page.next_cursor,
        })
    }

    async fn add_row(&self, cx: &Context, input: AddRow) -> Result<TableRow, AddRowError> {
        let added = self.0.add_row(cx.caller(), &input.id.into(), &input.cells.into_iter().collect()).await;
        Ok(added.map(to_api).map_err(RowFault::from)?)
    }

    async fn read_row(&self, cx: &Context, input: ReadRow) -> Result<TableRow, ReadRowError> {
        let found = self.0.row(cx.caller(), &input.id.into(), &input.row_id.into()).await;
        Ok(found.map(to_api).map_err(RowFault::from)?)
    }

    async fn change_row(&self, cx: &Context, input: ChangeRow) -> Result<TableRow, ChangeRowError> {
        let cells = input.cells.into_iter().collect();
        let changed = self.0.change_row(cx.caller(), &input.id.into(), &input.row_id.into(), &cells).await;
        Ok(changed.map(to_api).map_err(RowFault::from)?)
    }

    async fn remove_row(&self, cx: &Context, input: RemoveRow) -> Result<Deleted, RemoveRowError> {
        self.0
            .remove_row(cx.caller(), &input.id.into(), &input.row_id.as_str().into())
            .await
            .map_err(RowFault::from)?;
        Ok(Deleted { id: input.row_id, deleted: true })
    }
}

fn to_api(row: Row) -> TableRow {
    TableRow {
        id: row.id.into(),
        cells: row.cells.0.into_iter().collect(),
        created_at: row.created_at.to_string(),
        updated_at: row.updated_at.to_string(),
    }
}

#[derive(ToolError)]
#[tool_error(api = toolspec_api)]
enum RowFault {
    UnknownTable {
        id: String,
    },
    UnknownRow {
        id: RowId,
    },
    InvalidRow {
        reason: String,
    },
    DuplicateRow,
    #[tool_error(internal)]
    Store(Error),
}

impl From<RowError> for RowFault {
    fn from(error: RowError) -> Self {
        match error {
            RowError::UnknownTable(id) => Self::UnknownTable { id },
            RowError::UnknownRow(id) => Self::UnknownRow { id },
            RowError::Invalid(reason) => Self::InvalidRow { reason },
            RowError::Duplicate => Self::DuplicateRow,
            RowError::Store(error) => Self::Store(error),
        }
    }
}
