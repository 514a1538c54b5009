format: 1
surfaces:
  main:
    path: /mcp
    name: notes
    instructions: Keeps short notes. Each saved template becomes a tool that writes a note from it.
    groups: [notes, templates]
    families: [saved]
errors:
  unknown_note:
    status: 404
    fields: { id: integer }
    message: There is no note {id}.
    nextAction: Call note_list for the notes that exist.
  unknown_template:
    status: 404
    fields: { name: string }
    message: There is no template {name}.
    nextAction: List the tools to see the templates that exist.
families:
  saved:
    name: write__{id}
    description: One tool for each saved template. Its arguments are the template's blanks.
    effect: write
    openWorld: false
    scope: notes:write
    output: Note
