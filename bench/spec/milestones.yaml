group: milestones
tools:
  milestone.list:
    description: Lists the milestones of a repository, newest first. A milestone is a goal that groups work by date.
    effect: read
    include: [Repository, Paging]
    input:
      state: { type: State, default: open, description: Only milestones in this state. }
    output: text
  milestone.get:
    description: Reads one milestone in full, with its author, its labels and the times at which it changed.
    effect: read
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the milestone. }
    output: text
  milestone.search:
    description: Finds milestones by words in their title or body, across every repository that the caller can read.
    effect: read
    include: [Paging]
    input:
      query: { type: string, minLength: 2, maxLength: 200, description: The words to look for. }
      since: { type: string, format: date-time, optional: true, description: Only milestones changed after this time. }
    output: text
  milestone.create:
    description: Creates a milestone, and tells everyone who watches the repository.
    effect: write
    include: [Repository]
    input:
      title: { type: string, minLength: 1, maxLength: 200, description: A one-line summary. }
      body: { type: string, optional: true, description: "The details, in Markdown." }
      labels: { type: Labels, optional: true, description: The labels to start with. }
    output: text
  milestone.update:
    description: Changes the title or the state of a milestone. What is left out stays as it is.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the milestone. }
      title: { type: string, maxLength: 200, optional: true, description: The new summary. }
      state: { type: State, optional: true, description: The new state. }
    output: text
  milestone.comment:
    description: Adds a comment to the discussion of a milestone, under the name of the caller.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the milestone. }
      body: { type: string, minLength: 1, description: "The comment, in Markdown." }
    output: text
  milestone.label:
    description: Replaces every label of a milestone. An empty list takes them all off.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the milestone. }
      labels: { type: Labels, description: The labels that it has afterwards. }
    output: text
  milestone.delete:
    description: Deletes a milestone with all of its comments. This cannot be undone.
    effect: destructive
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the milestone. }
    output: text
