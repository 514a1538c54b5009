format: 1
version: 1.2.3
surfaces:
  main:
    path: /mcp
    name: fixture
    instructions: Search before you update.
    groups: [notes, shapes, trials]
    families: [drafts, scripts]
    discard: [toolCallId]
  exact:
    path: /exact/mcp
    name: exact
    tools: [note.search]
    coerce: false
    invalidInput: { code: bad_arguments, message: "{tool} was called wrongly: {faults}" }
errors:
  unknown_note:
    status: 404
    fields: { id: string }
    message: There is no note {id}.
    nextAction: Call note_search for the ids that exist.
  site_down:
    status: 502
    fields:
      reply: { type: string, untrusted: true }
    message: The site did not answer.
families:
  drafts:
    name: draft_{id}
    description: One tool for each draft.
    effect: read
    output: text
  # Its names may be those of any other tool.
  scripts:
    name: "{id}"
    description: One tool for each script.
    effect: write
    output: { values: any }
