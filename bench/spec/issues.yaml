group: issues
tools:
  issue.list:
    description: Lists the issues of a repository, newest first. An issue is a bug report or a request for work.
    effect: read
    include: [Repository, Paging]
    input:
      state: { type: State, default: open, description: Only issues in this state. }
    output: text
  issue.get:
    description: Reads one issue in full, with its author, its labels and the times at which it changed.
    effect: read
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the issue. }
    output: text
  issue.search:
    description: Finds issues by words in their title or body, across every repository that the caller can read.
    effect: read
    include: [Paging]
    input:
      query: { type: string, minLength: 2, maxLength: 200, description: The words to look for. }
      since: { type: string, format: date-time, optional: true, description: Only issues changed after this time. }
    output: text
  issue.create:
    description: Creates an issue, and tells everyone who watches the repository.
    effect: write
    include: [Repository]
    input:
      title: { type: string, minLength: 1, maxLength: 200, description: A one-line summary. }
      body: { type: string, optional: true, description: "The details, in Markdown." }
      labels: { type: Labels, optional: true, description: The labels to start with. }
    output: text
  issue.update:
    description: Changes the title or the state of an issue. What is left out stays as it is.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the issue. }
      title: { type: string, maxLength: 200, optional: true, description: The new summary. }
      state: { type: State, optional: true, description: The new state. }
    output: text
  issue.comment:
    description: Adds a comment to the discussion of an issue, under the name of the caller.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the issue. }
      body: { type: string, minLength: 1, description: "The comment, in Markdown." }
    output: text
  issue.label:
    description: Replaces every label of an issue. An empty list takes them all off.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the issue. }
      labels: { type: Labels, description: The labels that it has afterwards. }
    output: text
  issue.delete:
    description: Deletes an issue with all of its comments. This cannot be undone.
    effect: destructive
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the issue. }
    output: text
