group: releases
tools:
  release.list:
    description: Lists the releases of a repository, newest first. A release is a published version with its notes.
    effect: read
    include: [Repository, Paging]
    input:
      state: { type: State, default: open, description: Only releases in this state. }
    output: text
  release.get:
    description: Reads one release in full, with its author, its labels and the times at which it changed.
    effect: read
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the release. }
    output: text
  release.search:
    description: Finds releases by words in their title or body, across every repository that the caller can read.
    effect: read
    include: [Paging]
    input:
      query: { type: string, minLength: 2, maxLength: 200, description: The words to look for. }
      since: { type: string, format: date-time, optional: true, description: Only releases changed after this time. }
    output: text
  release.create:
    description: Creates a release, and tells everyone who watches the repository.
    effect: write
    include: [Repository]
    input:
      title: { type: string, minLength: 1, maxLength: 200, description: A one-line summary. }
      body: { type: string, optional: true, description: "The details, in Markdown." }
      labels: { type: Labels, optional: true, description: The labels to start with. }
    output: text
  release.update:
    description: Changes the title or the state of a release. What is left out stays as it is.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the release. }
      title: { type: string, maxLength: 200, optional: true, description: The new summary. }
      state: { type: State, optional: true, description: The new state. }
    output: text
  release.comment:
    description: Adds a comment to the discussion of a release, under the name of the caller.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the release. }
      body: { type: string, minLength: 1, description: "The comment, in Markdown." }
    output: text
  release.label:
    description: Replaces every label of a release. An empty list takes them all off.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the release. }
      labels: { type: Labels, description: The labels that it has afterwards. }
    output: text
  release.delete:
    description: Deletes a release with all of its comments. This cannot be undone.
    effect: destructive
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the release. }
    output: text
