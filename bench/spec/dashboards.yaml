group: dashboards
tools:
  dashboard.list:
    description: Lists the dashboards of a repository, newest first. A dashboard is a saved set of charts.
    effect: read
    include: [Repository, Paging]
    input:
      state: { type: State, default: open, description: Only dashboards in this state. }
    output: text
  dashboard.get:
    description: Reads one dashboard in full, with its author, its labels and the times at which it changed.
    effect: read
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the dashboard. }
    output: text
  dashboard.search:
    description: Finds dashboards by words in their title or body, across every repository that the caller can read.
    effect: read
    include: [Paging]
    input:
      query: { type: string, minLength: 2, maxLength: 200, description: The words to look for. }
      since: { type: string, format: date-time, optional: true, description: Only dashboards changed after this time. }
    output: text
  dashboard.create:
    description: Creates a dashboard, and tells everyone who watches the repository.
    effect: write
    include: [Repository]
    input:
      title: { type: string, minLength: 1, maxLength: 200, description: A one-line summary. }
      body: { type: string, optional: true, description: "The details, in Markdown." }
      labels: { type: Labels, optional: true, description: The labels to start with. }
    output: text
  dashboard.update:
    description: Changes the title or the state of a dashboard. What is left out stays as it is.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the dashboard. }
      title: { type: string, maxLength: 200, optional: true, description: The new summary. }
      state: { type: State, optional: true, description: The new state. }
    output: text
  dashboard.comment:
    description: Adds a comment to the discussion of a dashboard, under the name of the caller.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the dashboard. }
      body: { type: string, minLength: 1, description: "The comment, in Markdown." }
    output: text
  dashboard.label:
    description: Replaces every label of a dashboard. An empty list takes them all off.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the dashboard. }
      labels: { type: Labels, description: The labels that it has afterwards. }
    output: text
  dashboard.delete:
    description: Deletes a dashboard with all of its comments. This cannot be undone.
    effect: destructive
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the dashboard. }
    output: text
