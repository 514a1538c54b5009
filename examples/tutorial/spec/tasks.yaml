group: tasks
description: A shared to-do list.
types:
  Task:
    fields:
      id: integer
      title: string
      done: boolean
tools:
  task.add:
    description: Adds a task to the list.
    effect: write
    route: POST /tasks
    input:
      title: { type: string, minLength: 1, maxLength: 200, description: What is to be done. }
    output: Task
    examples:
      - input: { title: Water the plants }
        output: { id: 1, done: false }
  task.finish:
    description: Marks one task as done.
    effect: write
    idempotent: true
    route: POST /tasks/{id}/finish
    input:
      id: { type: integer, description: The task to finish. }
    output: Task
    errors: [unknown_task]
    examples:
      - input: { id: 1 }
        output: { done: true }
      - input: { id: 99 }
        error: unknown_task
  task.list:
    description: Shows what is left to do, oldest first.
    effect: read
    route: GET /tasks
    input:
      done: { type: boolean, default: false, description: Show finished tasks instead. }
    output:
      fields:
        tasks: { items: Task }
