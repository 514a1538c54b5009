group: notes
description: Writing and reading notes.
types:
  Note:
    description: A short text.
    fields:
      id: integer
      text: string
tools:
  note.add:
    description: Writes a note.
    effect: write
    openWorld: false
    route: POST /notes
    input:
      text: { type: string, minLength: 1, maxLength: 2000, description: What the note says. }
    output: Note
    examples:
      - input: { text: Buy milk }
        output: { id: 1, text: Buy milk }
  note.list:
    description: Lists the latest notes, newest first.
    effect: read
    openWorld: false
    route: GET /notes
    input:
      limit: { type: integer, format: uint8, minimum: 1, maximum: 100, default: 20, description: The most notes to list. }
    output:
      fields:
        notes: { type: array, items: Note }
  note.delete:
    description: Deletes a note for good.
    effect: destructive
    openWorld: false
    route: DELETE /notes/{id}
    input:
      id: { type: integer, description: The note to delete. }
    output: Note
    errors: [unknown_note]
    examples:
      - input: { id: 99 }
        error: unknown_note
