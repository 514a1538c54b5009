# Tools over the issues of a Gitea. First import the document that it serves at /swagger.v1.json:
#   toolspec-server app import swagger.v1.json --id gitea --base-url https://HOST
id: gitea
name: Gitea issues
version: 1.0.0
variables:
  - { name: app, default: gitea, description: The id that Gitea's document was imported under. }
  - name: token
    type: secret
    description: A Gitea access token with the scope write:issue.
    app: ${app}
    authKey: AuthorizationHeaderToken
    prefix: "token "
flows:
  - name: List Gitea issues
    graph:
      nodes:
        - id: tool
          type: trigger.tool
          params:
            name: gitea_list_issues
            description: Lists a repository's issues, newest first and 20 to a page. An empty page is the end.
            annotations: { readOnly: true, idempotent: true }
            inputs:
              - &owner { name: owner, type: string, required: true, description: The user or organisation. }
              - &repo { name: repo, type: string, required: true, description: The repository's name. }
              - { name: state, type: string, enum: [open, closed, all], default: open }
              - { name: page, type: integer, minimum: 1, default: 1 }
        - id: act
          type: ${app}#issueListIssues
          connection: ${token}
          params:
            owner: "{{ input.owner }}"
            repo: "{{ input.repo }}"
            state: "{{ input.state }}"
            page: "{{ input.page }}"
            type: issues
            limit: 20
        - { id: issues, type: core.foreach, params: { items: "{{ steps.act }}" } }
        - id: brief
          type: core.set
          params:
            values:
              number: "{{ steps.issues.item.number }}"
              title: "{{ steps.issues.item.title }}"
              state: "{{ steps.issues.item.state }}"
        - { id: answer, type: core.respond, params: { body: { issues: "{{ steps.issues.results }}" } } }
      edges:
        - { from: tool, to: act }
        - { from: act, to: issues }
        - { from: issues, port: each, to: brief }
        - { from: issues, to: answer }

  - name: Read a Gitea issue
    graph:
      nodes:
        - id: tool
          type: trigger.tool
          params:
            name: gitea_read_issue
            description: Reads one issue's title, text and state.
            annotations: { readOnly: true, idempotent: true }
            inputs:
              - *owner
              - *repo
              - &number { name: number, type: integer, required: true, description: The issue's number in its repository. }
        - id: act
          type: ${app}#issueGetIssue
          connection: ${token}
          params: { owner: "{{ input.owner }}", repo: "{{ input.repo }}", index: "{{ input.number }}" }
        - &issue
          id: answer
          type: core.respond
          params:
            body:
              number: "{{ steps.act.number }}"
              title: "{{ steps.act.title }}"
              body: "{{ steps.act.body }}"
              state: "{{ steps.act.state }}"
              url: "{{ steps.act.html_url }}"
      edges: &edges
        - { from: tool, to: act }
        - { from: act, to: answer }

  - name: Open a Gitea issue
    graph:
      nodes:
        - id: tool
          type: trigger.tool
          params:
            name: gitea_open_issue
            description: Opens a new issue in a repository.
            annotations: { destructive: false }
            inputs:
              - *owner
              - *repo
              - { name: title, type: string, required: true, minLength: 1 }
              - { name: body, type: string, default: "", description: "Its text, in Markdown." }
        - id: act
          type: ${app}#issueCreateIssue
          connection: ${token}
          params: { owner: "{{ input.owner }}", repo: "{{ input.repo }}", title: "{{ input.title }}", body: "{{ input.body }}" }
        - *issue
      edges: *edges

  - name: Comment on a Gitea issue
    graph:
      nodes:
        - id: tool
          type: trigger.tool
          params:
            name: gitea_comment
            description: Adds a comment to an issue or a pull request.
            annotations: { destructive: false }
            inputs:
              - *owner
              - *repo
              - *number
              - { name: body, type: string, required: true, minLength: 1, description: "Its text, in Markdown." }
        - id: act
          type: ${app}#issueCreateComment
          connection: ${token}
          params: { owner: "{{ input.owner }}", repo: "{{ input.repo }}", index: "{{ input.number }}", body: "{{ input.body }}" }
        - { id: answer, type: core.respond, params: { body: { url: "{{ steps.act.html_url }}" } } }
      edges: *edges

  - name: Close a Gitea issue
    graph:
      nodes:
        - id: tool
          type: trigger.tool
          params:
            name: gitea_close_issue
            description: Marks an issue as closed. Its text and comments stay.
            annotations: { idempotent: true }
            inputs: [*owner, *repo, *number]
        - id: act
          type: ${app}#issueEditIssue
          connection: ${token}
          params: { owner: "{{ input.owner }}", repo: "{{ input.repo }}", index: "{{ input.number }}", state: closed }
        - *issue
      edges: *edges
