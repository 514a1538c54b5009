# Uses every part of the language.
format: 1
version: 2.10
surfaces:
  main:
    path: /mcp
    name: library
    instructions: Find a book first, then borrow it.
    groups: [books]
    families: [reports]
    discard: [toolCallId]
    budget: { tools: 10, bytes: 20000 }
  staff:
    path: /staff/mcp
    extends: main
    tools: [shelf.map]
    coerce: false
    invalidInput: { code: bad_arguments, message: "{tool} was called wrongly: {faults}" }
errors:
  unknown_book:
    status: 404
    fields: { id: string }
    message: There is no book {id}.
    nextAction: Call book_search for the ids that exist.
  catalog_down:
    status: 502
    fields:
      reply: { type: string, untrusted: true }
    message: The catalogue did not answer.
    nextAction: Retry later.
  closed: { status: 503, global: true, message: The library is closed., nextAction: Retry tomorrow. }
families:
  reports:
    name: report__{id}
    description: One tool for each saved report.
    effect: read
    output: text
types:
  Page:
    fields:
      limit: { type: integer, format: uint8, minimum: 1, maximum: 100, default: 20 }
      cursor: { type: string, optional: true }
