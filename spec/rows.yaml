# yaml-language-server: $schema=../generated/spec.schema.json
group: rows
description: The rows of data tables, which every member reads and writes.
errors: [unknown_table, unknown_row, invalid_row, duplicate_row]
types:
  TableRow:
    fields:
      id: string
      cells: { type: object, description: A value or null for each column. }
      createdAt: Instant
      updatedAt: Instant
routes:
  page_rows:
    description: Lists a table's rows in pages, oldest first.
    effect: read
    openWorld: false
    scope: tables:read
    route: GET /tables/{id}/rows
    include: [PageRequest]
    input:
      id: string
      where: { type: object, default: {}, description: "The columns that must equal these values, as JSON." }
    output:
      include: [Paged]
      fields:
        rows: { items: TableRow }
  add_row:
    description: Adds a row to a table.
    effect: write
    openWorld: false
    scope: tables:write
    route: POST /tables/{id}/rows
    input:
      id: string
      cells: { type: object, description: Values by column key. A column that is left out is null. }
    output: TableRow
  read_row:
    description: Reads one row of a table.
    effect: read
    openWorld: false
    scope: tables:read
    route: GET /tables/{id}/rows/{rowId}
    input: { id: string, rowId: string }
    output: TableRow
  change_row:
    description: Sets some columns of a row.
    effect: write
    idempotent: true
    openWorld: false
    scope: tables:write
    route: PATCH /tables/{id}/rows/{rowId}
    input: { id: string, rowId: string, cells: object }
    output: TableRow
  remove_row:
    description: Deletes a row.
    effect: destructive
    idempotent: true
    openWorld: false
    scope: tables:write
    route: DELETE /tables/{id}/rows/{rowId}
    input: { id: string, rowId: string }
    output: Deleted
