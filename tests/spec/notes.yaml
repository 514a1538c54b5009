group: notes
types:
  Change:
    fields:
      id: string
      projectId: { type: string, optional: true, nullable: true }
  Search:
    fields:
      query: { type: string, maxLength: 100, optional: true }
      pattern: { type: string, optional: true }
      limit: { type: integer, minimum: 1, maximum: 100, default: 20 }
      dryRun: { type: boolean, optional: true }
      status: { enum: [open, failed], optional: true }
      tags: { items: string, optional: true }
    rules: { conflicts: [query, pattern] }
  Note:
    fields:
      id: string
      tags: { items: string }
      parentId: { type: string, nullable: true }
tools:
  note.search:
    description: Answers with the search that reached it.
    effect: read
    route: GET /notes
    input: Search
    output: Search
    examples:
      - { input: { query: tides }, output: { query: tides, limit: 20 } }
      - { input: { limit: 0 }, error: invalid_argument }
  note.get:
    description: Reads one note.
    effect: read
    route: GET /notes/{id}
    input: { id: string }
    output: Note
    errors: [unknown_note]
    examples:
      - { input: { id: n1 }, output: { id: n1, tags: [] } }
      - { input: { id: n0 }, error: unknown_note }
  note.update:
    description: Says how a note would change.
    effect: write
    route: PATCH /notes/{id}
    bodyLimit: 1000
    input: Change
    output: text
  note.purge:
    description: Removes a note for good.
    effect: destructive
    role: admin
    route: DELETE /notes/{id}
    input: { id: string }
