group: incidents
tools:
  incident.list:
    description: Lists the incidents of a repository, newest first. An incident is an outage and its timeline.
    effect: read
    include: [Repository, Paging]
    input:
      state: { type: State, default: open, description: Only incidents in this state. }
    output: text
  incident.get:
    description: Reads one incident in full, with its author, its labels and the times at which it changed.
    effect: read
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the incident. }
    output: text
  incident.search:
    description: Finds incidents by words in their title or body, across every repository that the caller can read.
    effect: read
    include: [Paging]
    input:
      query: { type: string, minLength: 2, maxLength: 200, description: The words to look for. }
      since: { type: string, format: date-time, optional: true, description: Only incidents changed after this time. }
    output: text
  incident.create:
    description: Creates an incident, and tells everyone who watches the repository.
    effect: write
    include: [Repository]
    input:
      title: { type: string, minLength: 1, maxLength: 200, description: A one-line summary. }
      body: { type: string, optional: true, description: "The details, in Markdown." }
      labels: { type: Labels, optional: true, description: The labels to start with. }
    output: text
  incident.update:
    description: Changes the title or the state of an incident. What is left out stays as it is.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the incident. }
      title: { type: string, maxLength: 200, optional: true, description: The new summary. }
      state: { type: State, optional: true, description: The new state. }
    output: text
  incident.comment:
    description: Adds a comment to the discussion of an incident, under the name of the caller.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the incident. }
      body: { type: string, minLength: 1, description: "The comment, in Markdown." }
    output: text
  incident.label:
    description: Replaces every label of an incident. An empty list takes them all off.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the incident. }
      labels: { type: Labels, description: The labels that it has afterwards. }
    output: text
  incident.delete:
    description: Deletes an incident with all of its comments. This cannot be undone.
    effect: destructive
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the incident. }
    output: text
