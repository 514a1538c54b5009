# yaml-language-server: $schema=../generated/spec.schema.json
group: tables
description: Data tables, which the whole workspace shares. Every member sees them, and administrators change them.
types:
  ColumnType:
    enum: [text, integer, decimal, boolean, date, json]
  Column:
    description: One column of a table.
    fields:
      key: string
      label: string
      type: ColumnType
      isKey: boolean
  NewColumn:
    description: A column to make.
    fields:
      key:
        type: string
        maxLength: 60
        pattern: ^[A-Za-z_][A-Za-z0-9_]*$
        description: Its name in rows and expressions. No two may differ in letter case alone.
      label: { type: string, minLength: 1, maxLength: 120, optional: true, description: "Its name for people. By default, the key." }
      type: ColumnType
      isKey: { type: boolean, default: false, description: Whether it is part of what identifies a row. }
  Table:
    description: A data table, without its rows.
    fields:
      id: string
      slug: { type: string, description: Unique in the workspace. It never changes. }
      name: string
      columns: { items: Column }
  TableList:
    include: [Paged]
    fields:
      tables: { items: Table }
tools:
  tables.list:
    description: Shows which data tables the workspace has and what columns they hold, oldest first, up to 1,000. It gives no rows.
    effect: read
    openWorld: false
    output: TableList
    examples:
      - input: {}
        output: { tables: [] }
  tables.create:
    description: Makes an empty data table. It takes an administrator's key. A slug that is in use is refused, so a repeated call makes no second table.
    effect: write
    openWorld: false
    route: POST /tables
    input:
      name: { type: string, minLength: 1, maxLength: 120, description: What people will call it. }
      slug:
        type: string
        minLength: 1
        maxLength: 60
        optional: true
        description: Its lasting name, of lower-case ASCII letters, digits, `-` and `_`. By default it is made from `name`.
      columns: { items: NewColumn, minItems: 1, maxItems: 200, description: "Its columns, in order." }
    output: Table
    errors: [admin_required, slug_taken]
    examples:
      - input:
          name: Open invoices
          columns:
            - { key: number, label: Number, type: text, isKey: true }
            - { key: total, label: Total, type: decimal, isKey: false }
        output: { slug: open-invoices, name: Open invoices }
routes:
  page_tables:
    description: Lists the workspace's tables in pages, oldest first.
    effect: read
    openWorld: false
    route: GET /tables
    include: [PageRequest]
    output: TableList
  read_table:
    description: Reads one table's name and columns.
    effect: read
    openWorld: false
    route: GET /tables/{id}
    input: { id: string }
    output: Table
    errors: [unknown_table]
  rename_table:
    description: Changes a table's name, and keeps its slug. For administrators.
    effect: write
    idempotent: true
    openWorld: false
    route: PATCH /tables/{id}
    input:
      id: string
      name: { type: string, minLength: 1, maxLength: 120 }
    output: Table
    errors: [admin_required, unknown_table]
  delete_table:
    description: Deletes a table, which frees its slug. For administrators.
    effect: destructive
    idempotent: true
    openWorld: false
    route: DELETE /tables/{id}
    input: { id: string }
    output: Deleted
    errors: [admin_required, unknown_table]
