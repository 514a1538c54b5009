group: reviews
tools:
  review.list:
    description: Lists the reviews of a repository, newest first. A review is a request to approve a change.
    effect: read
    include: [Repository, Paging]
    input:
      state: { type: State, default: open, description: Only reviews in this state. }
    output: text
  review.get:
    description: Reads one review in full, with its author, its labels and the times at which it changed.
    effect: read
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the review. }
    output: text
  review.search:
    description: Finds reviews by words in their title or body, across every repository that the caller can read.
    effect: read
    include: [Paging]
    input:
      query: { type: string, minLength: 2, maxLength: 200, description: The words to look for. }
      since: { type: string, format: date-time, optional: true, description: Only reviews changed after this time. }
    output: text
  review.create:
    description: Creates a review, and tells everyone who watches the repository.
    effect: write
    include: [Repository]
    input:
      title: { type: string, minLength: 1, maxLength: 200, description: A one-line summary. }
      body: { type: string, optional: true, description: "The details, in Markdown." }
      labels: { type: Labels, optional: true, description: The labels to start with. }
    output: text
  review.update:
    description: Changes the title or the state of a review. What is left out stays as it is.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the review. }
      title: { type: string, maxLength: 200, optional: true, description: The new summary. }
      state: { type: State, optional: true, description: The new state. }
    output: text
  review.comment:
    description: Adds a comment to the discussion of a review, under the name of the caller.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the review. }
      body: { type: string, minLength: 1, description: "The comment, in Markdown." }
    output: text
  review.label:
    description: Replaces every label of a review. An empty list takes them all off.
    effect: write
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the review. }
      labels: { type: Labels, description: The labels that it has afterwards. }
    output: text
  review.delete:
    description: Deletes a review with all of its comments. This cannot be undone.
    effect: destructive
    include: [Repository]
    input:
      number: { type: integer, minimum: 1, description: The number of the review. }
    output: text
