# yaml-language-server: $schema=../generated/spec.schema.json
group: members
description: The people of a workspace. Everyone sees them, and administrators change them.
types:
  Role:
    enum: [admin, member]
  Member:
    description: A person in the workspace.
    fields:
      id: string
      email: string
      role: Role
      createdAt: Instant
  MemberList:
    include: [Paged]
    fields:
      members: { items: Member }
routes:
  add_member:
    description: Adds a member, who has no key yet. For administrators.
    effect: write
    openWorld: false
    route: POST /members
    console: false
    input:
      email: { type: string, maxLength: 254, description: Their address. Letter case is ignored. }
      role: { type: Role, default: member }
    output: Member
    errors: [admin_required, member_exists]
    examples:
      - input: { email: Support@example.com }
        output: { email: support@example.com, role: member }
  page_members:
    description: Lists the workspace's members in pages, oldest first.
    effect: read
    openWorld: false
    route: GET /members
    console: false
    include: [PageRequest]
    output: MemberList
  read_member:
    description: Reads one member.
    effect: read
    openWorld: false
    route: GET /members/{id}
    console: false
    input: { id: string }
    output: Member
    errors: [unknown_member]
  update_member:
    description: Changes a member's role, for all of their keys. For administrators.
    effect: write
    idempotent: true
    openWorld: false
    route: PATCH /members/{id}
    console: false
    input: { id: string, role: Role }
    output: Member
    errors: [admin_required, unknown_member, last_admin]
  remove_member:
    description: Removes a member and revokes their keys. For administrators.
    effect: destructive
    idempotent: true
    openWorld: false
    route: DELETE /members/{id}
    console: false
    input: { id: string }
    output: Deleted
    errors: [admin_required, unknown_member, last_admin]
