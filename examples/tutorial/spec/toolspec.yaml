format: 1
surfaces:
  main:
    name: tasks
    groups: [tasks]
    families: [chores]
errors:
  unknown_task:
    status: 404
    fields: { id: integer }
    message: There is no task {id}.
    nextAction: Call task_list for the ids that exist.
families:
  chores:
    name: chore__{id}
    description: One tool for each chore that keeps coming back.
    effect: write
    scope: tasks:write
    output: Task
