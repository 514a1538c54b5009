openapi: 3.1.0
info:
  title: Demo tasks
  version: "1"
  description: A to-do list that the server itself keeps in memory, to try things on.
  x-categories: [productivity]
security: [{ token: [] }]
components:
  securitySchemes:
    token: { type: http, scheme: bearer, description: The token of this sample app is demo-token. }
  parameters:
    id: { name: id, in: path, required: true, description: The task's number., schema: { type: integer } }
  schemas:
    Task:
      type: object
      required: [id, title, done]
      properties:
        id: { type: integer }
        title: { type: string }
        done: { type: boolean }
  responses:
    Task:
      description: The task.
      content: { application/json: { schema: { $ref: "#/components/schemas/Task" } } }
paths:
  /tasks:
    get:
      operationId: listTasks
      summary: List tasks
      description: Shows the whole to-do list, oldest first.
      responses:
        "200":
          description: The tasks.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Task" } } } }
    post:
      operationId: createTask
      summary: Create a task
      description: Adds an item to the to-do list.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title]
              properties:
                title: { type: string, description: What is to be done. }
      responses:
        "200": { $ref: "#/components/responses/Task" }
  /tasks/{id}/complete:
    post:
      operationId: completeTask
      summary: Complete a task
      description: Marks an item of the to-do list as done.
      parameters: [{ $ref: "#/components/parameters/id" }]
      responses:
        "200": { $ref: "#/components/responses/Task" }
  /tasks/{id}:
    delete:
      operationId: deleteTask
      summary: Delete a task
      description: Takes an item off the to-do list.
      parameters: [{ $ref: "#/components/parameters/id" }]
      responses:
        "200": { $ref: "#/components/responses/Task" }
