group: deployments
tools:
  deployment.list:
    description: Lists the deployments of a repository, newest first. A deployment is one rollout of a build to an environment.
    effect: read
    include: [Repository, Paging]
    input:
      state: { type: State, default: open, description: Only deployments in this state. }
    output: text
  deployment.get:
    description: Reads one deployment in full, with its author, its labels and the times at which it changed.
    effect: read
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the deployment. }
    output: text
  deployment.search:
    description: Finds deployments by words in their title or body, across every repository that the caller can read.
    effect: read
    include: [Paging]
    input:
      query: { type: string, minLength: 2, maxLength: 200, description: The words to look for. }
      since: { type: string, format: date-time, optional: true, description: Only deployments changed after this time. }
    output: text
  deployment.create:
    description: Creates a deployment, and tells everyone who watches the repository.
    effect: write
    include: [Repository]
    input:
      title: { type: string, minLength: 1, maxLength: 200, description: A one-line summary. }
      body: { type: string, optional: true, description: "The details, in Markdown." }
      labels: { type: Labels, optional: true, description: The labels to start with. }
    output: text
  deployment.update:
    description: Changes the title or the state of a deployment. What is left out stays as it is.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the deployment. }
      title: { type: string, maxLength: 200, optional: true, description: The new summary. }
      state: { type: State, optional: true, description: The new state. }
    output: text
  deployment.comment:
    description: Adds a comment to the discussion of a deployment, under the name of the caller.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the deployment. }
      body: { type: string, minLength: 1, description: "The comment, in Markdown." }
    output: text
  deployment.label:
    description: Replaces every label of a deployment. An empty list takes them all off.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the deployment. }
      labels: { type: Labels, description: The labels that it has afterwards. }
    output: text
  deployment.delete:
    description: Deletes a deployment with all of its comments. This cannot be undone.
    effect: destructive
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the deployment. }
    output: text
