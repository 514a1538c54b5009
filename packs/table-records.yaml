# Tools over the rows of one data table, which must exist.
id: table-records
name: Table records
version: 1.0.0
variables:
  - { name: table, description: The slug of the table. }
flows:
  - name: Find ${table} records
    graph:
      nodes:
        - id: tool
          type: trigger.tool
          params:
            name: find_${table}
            description: Reads rows of the table ${table} in pages, oldest first.
            annotations: { readOnly: true, idempotent: true, openWorld: false }
            inputs:
              - { name: where, type: object, default: {}, description: The columns that must equal these values. }
              - { name: limit, type: integer, minimum: 1, maximum: 1000, default: 50, description: The most rows. }
              - { name: cursor, type: string, description: The `nextCursor` of the page before. }
        - id: act
          type: table.find
          params:
            table: ${table}
            where: "{{ input.where }}"
            limit: "{{ input.limit }}"
            cursor: "{{ input.cursor | default(none) }}"
        - &answer { id: answer, type: core.respond, params: { body: "{{ steps.act }}" } }
      edges: &edges
        - { from: tool, to: act }
        - { from: act, to: answer }

  - name: Add a ${table} record
    graph:
      nodes:
        - id: tool
          type: trigger.tool
          params:
            name: add_${table}
            description: Adds a row to the table ${table}. It fails if another row has the same key.
            annotations: { destructive: false, openWorld: false }
            inputs:
              - { name: row, type: object, required: true, description: A value for each column. }
        - { id: act, type: table.insert, params: { table: "${table}", row: "{{ input.row }}" } }
        - *answer
      edges: *edges

  - name: Update ${table} records
    graph:
      nodes:
        - id: tool
          type: trigger.tool
          params:
            name: update_${table}
            description: Changes the matching rows of the table ${table}, and says how many.
            annotations: { idempotent: true, openWorld: false }
            inputs:
              - &where { name: where, type: object, required: true, description: The columns that must equal these values. At least one. }
              - { name: set, type: object, required: true, description: The new values. }
        - { id: act, type: table.update, params: { table: "${table}", where: "{{ input.where }}", set: "{{ input.set }}" } }
        - *answer
      edges: *edges

  - name: Delete ${table} records
    graph:
      nodes:
        - id: tool
          type: trigger.tool
          params:
            name: delete_${table}
            description: Deletes the matching rows of the table ${table}, and says how many.
            annotations: { idempotent: true, openWorld: false }
            inputs: [*where]
        - { id: act, type: table.delete, params: { table: "${table}", where: "{{ input.where }}" } }
        - *answer
      edges: *edges
