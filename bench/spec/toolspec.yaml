format: 1
# The tools are alike on purpose: they give the listing its size.
allow: [similar-tools]
surfaces:
  main:
    path: /mcp
    name: toolspec-bench
    groups: [echo, issues, releases, milestones, runbooks, incidents, reviews, deployments, dashboards]
types:
  Repository:
    fields:
      owner: { type: string, minLength: 1, maxLength: 39, description: The user or organisation that owns the repository. }
      repo: { type: string, minLength: 1, maxLength: 100, description: The name of the repository. }
  Paging:
    fields:
      limit: { type: integer, minimum: 1, maximum: 100, default: 30, description: The most results on one page. }
      cursor: { type: string, optional: true, description: "Where the page starts, from the page before." }
  State:
    enum: [open, closed, archived]
  Labels:
    type: array
    items: { type: string, maxLength: 50 }
    maxItems: 20
