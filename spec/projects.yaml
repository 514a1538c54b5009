# yaml-language-server: $schema=../generated/spec.schema.json
group: projects
description: Projects sort a workspace's objects into named groups. Any member may change them.
types:
  Project:
    description: A named group of a workspace's objects.
    fields:
      id: string
      name: string
      createdAt: Instant
      updatedAt: Instant
  ProjectList:
    include: [Paged]
    fields:
      projects: { items: Project }
tools:
  create_project:
    title: Create a project
    description: Makes an empty project, to keep related work together. Two projects may share a name.
    effect: write
    openWorld: false
    route: POST /projects
    input:
      name: { type: string, minLength: 1, maxLength: 100, description: What people will call it. }
    output: Project
    examples:
      - input: { name: Billing }
        output: { name: Billing }
  list_projects:
    title: List projects
    description: Gives the id and name of each project in the workspace, oldest first, up to 1,000.
    effect: read
    openWorld: false
    output: ProjectList
    examples:
      - input: {}
        output: { projects: [{ name: Billing }] }
  rename_project:
    title: Rename a project
    description: Changes a project's name. Its id and its contents stay as they are.
    effect: write
    idempotent: true
    openWorld: false
    route: PATCH /projects/{id}
    input:
      id: { type: string, description: The project to rename. }
      name: { type: string, minLength: 1, maxLength: 100, description: Its new name. }
    output: Project
    errors: [unknown_project]
    examples:
      - input: { id: prj_missing, name: Invoicing }
        error: unknown_project
  delete_project:
    title: Delete a project
    description: Removes a project for good. It is refused while anything belongs to the project, and never deletes or moves those objects.
    effect: destructive
    idempotent: true
    openWorld: false
    route: DELETE /projects/{id}
    input:
      id: { type: string, description: The project to delete. }
    output: Deleted
    errors: [unknown_project, project_not_empty]
    examples:
      - input: { id: prj_missing }
        error: unknown_project
routes:
  page_projects:
    description: Lists the workspace's projects in pages, oldest first.
    effect: read
    openWorld: false
    route: GET /projects
    include: [PageRequest]
    output: ProjectList
  read_project:
    description: Reads one project.
    effect: read
    openWorld: false
    route: GET /projects/{id}
    input: { id: string }
    output: Project
    errors: [unknown_project]
