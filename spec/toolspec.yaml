# yaml-language-server: $schema=../generated/spec.schema.json
format: 1
surfaces:
  main:
    path: /mcp
    name: w6w
  console:
    path: /mcp/console
    extends: main
  mail:
    path: /mcp/mail
    name: toolspec-mail
    instructions: Every tool acts as the member whose key you hold, and sees only what that member may.
    groups: [tables]
    invalidInput:
      code: tool.invalid_input
  workspace:
    path: /mcp/workspace
    name: toolspec-workspace
    instructions: Every tool acts in the workspace of your key. Take ids from the tools that list objects.
    groups: [feedback, keys, projects]
    invalidInput:
      message: "MCP error -32602: Invalid arguments for {tool}: {faults}"

errors:
  admin_required:
    status: 403
    message: Only an administrator of the workspace may do this.
    nextAction: Do not retry with this key. Ask an administrator.

  unknown_project:
    status: 404
    fields: { id: string }
    message: There is no project {id}.
    nextAction: Call list_projects for the ids that exist.
  project_not_empty:
    status: 409
    fields: { id: string }
    message: Project {id} is not empty, so it was kept.
    nextAction: Move or delete everything that belongs to it, then call again.

  unknown_feedback:
    status: 404
    fields: { id: string }
    message: There is no feedback {id}.
    nextAction: Call list_feedback for the ids that exist.

  unknown_key:
    status: 404
    fields: { id: string }
    message: There is no API key {id}.
    nextAction: Call list_api_keys for the ids that exist.
  scope_not_held:
    status: 403
    fields: { scope: string }
    message: The calling key lacks the scope {scope}, so it cannot pass it on.
    nextAction: Leave that scope out, or call with a key that holds it.
  ref_not_held:
    status: 403
    message: The calling key cannot pass on refs that it does not reach.
    nextAction: Name only refs that the calling key is limited to.
  member_has_key:
    status: 409
    fields: { id: string }
    message: Member {id} has had a key, and an administrator may make only their first.
    nextAction: Have the member make it, or ask the operator to run `toolspec-server key create`.

  unknown_member:
    status: 404
    fields: { id: string }
    message: There is no member {id}.
    nextAction: Read GET /members for the ids that exist.
  member_exists:
    status: 409
    fields: { email: string }
    message: "{email} is a member already."
    nextAction: Read GET /members for their id.
  last_admin:
    status: 409
    fields: { id: string }
    message: Member {id} is the workspace's only administrator.
    nextAction: Make another member an administrator first.

  unknown_table:
    status: 404
    fields: { id: string }
    message: There is no table {id}.
    nextAction: Call tables_list for the ids that exist.
  slug_taken:
    status: 409
    fields: { slug: string }
    message: A table has the slug {slug} already.
    nextAction: Use that table, or give another slug.

types:
  Instant:
    type: string
    format: date-time
  PageRequest:
    description: Which page of a list to read.
    fields:
      limit: { type: integer, minimum: 1, maximum: 1000, default: 200, description: The most items on the page. }
      cursor: { type: string, optional: true, description: The `nextCursor` of the page before. }
  Paged:
    fields:
      nextCursor:
        type: string
        optional: true
        description: Present only if the list was cut. Pass it as `cursor` to the list's HTTP route for the rest.
  Deleted:
    description: Confirms a deletion.
    fields:
      id: string
      deleted: boolean
