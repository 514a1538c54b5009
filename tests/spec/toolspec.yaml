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
  whole:
    path: /whole/mcp
    groups: [shelf]
    families: [drafts]
    notifies: [tools, resources]
    logging: true
    pageSize: 2
    icons: https://shelf.test/logo.png
  open:
    path: /open/mcp
    tools: [echo]
  strict:
    path: /strict/mcp
    families: [scripts]
    profile: openai
questions:
  borrower:
    message: Who borrows?
    form:
      name: { type: string, minLength: 2 }
      days: { type: integer, default: 14 }
  confirm:
    message: Lend {book}?{terms}
    fields: { book: string, terms: string }
    form: { ok: boolean }
  sign_in:
    message: Sign in.
    fields: { next: string }
    url: https://shelf.test/login?next={next}
  blurb:
    message: Praise {text}
    fields: { text: string }
    sample: { maxTokens: 50, system: Be brief. }
  folders:
    roots: true
errors:
  unknown_note:
    status: 404
    fields: { id: string }
    message: There is no note {id}.
    nextAction: [Call note_search for the ids that exist., "Ask for another title than {id}."]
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
