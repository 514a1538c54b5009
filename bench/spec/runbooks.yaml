group: runbooks
tools:
  runbook.list:
    description: Lists the runbooks of a repository, newest first. A runbook is the steps to follow when an alert fires.
    effect: read
    include: [Repository, Paging]
    input:
      state: { type: State, default: open, description: Only runbooks in this state. }
    output: text
  runbook.get:
    description: Reads one runbook in full, with its author, its labels and the times at which it changed.
    effect: read
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the runbook. }
    output: text
  runbook.search:
    description: Finds runbooks by words in their title or body, across every repository that the caller can read.
    effect: read
    include: [Paging]
    input:
      query: { type: string, minLength: 2, maxLength: 200, description: The words to look for. }
      since: { type: string, format: date-time, optional: true, description: Only runbooks changed after this time. }
    output: text
  runbook.create:
    description: Creates a runbook, and tells everyone who watches the repository.
    effect: write
    include: [Repository]
    input:
      title: { type: string, minLength: 1, maxLength: 200, description: A one-line summary. }
      body: { type: string, optional: true, description: "The details, in Markdown." }
      labels: { type: Labels, optional: true, description: The labels to start with. }
    output: text
  runbook.update:
    description: Changes the title or the state of a runbook. What is left out stays as it is.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the runbook. }
      title: { type: string, maxLength: 200, optional: true, description: The new summary. }
      state: { type: State, optional: true, description: The new state. }
    output: text
  runbook.comment:
    description: Adds a comment to the discussion of a runbook, under the name of the caller.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the runbook. }
      body: { type: string, minLength: 1, description: "The comment, in Markdown." }
    output: text
  runbook.label:
    description: Replaces every label of a runbook. An empty list takes them all off.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the runbook. }
      labels: { type: Labels, description: The labels that it has afterwards. }
    output: text
  runbook.delete:
    description: Deletes a runbook with all of its comments. This cannot be undone.
    effect: destructive
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the runbook. }
    output: text
