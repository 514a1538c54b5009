openapi: 3.1.0
info: { title: Issue Tracker, version: "2.0", description: Keeps issues., x-categories: [planning] }
security: [{ token: [] }]
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
paths:
  /me:
    get: { operationId: me, summary: Show the account }
  /issues:
    post:
      operationId: createIssue
      summary: Create an issue
      description: Opens a ticket.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title]
              properties:
                title: { type: string, description: One line. }
                meta: { type: object }
                pin: { type: string, format: password }
      responses:
        "200":
          description: The request, as it arrived.
          content: { application/json: { schema: { type: object, properties: { body: { type: object } } } } }
    get:
      operationId: listIssues
      summary: List issues
      parameters: [{ name: state, in: query, schema: { type: string } }]
    delete: { operationId: purgeIssues, summary: Purge issues }
  /reply/{how}:
    post:
      operationId: reply
      summary: Answer in a given way
      parameters: [{ name: how, in: path, required: true, schema: { type: string } }]
  /debug:
    trace: { operationId: debug }
