# yaml-language-server: $schema=../generated/spec.schema.json
group: feedback
description: Reports that members and their models leave for an administrator to review.
types:
  FeedbackStatus:
    enum: [open, accepted, rejected, resolved]
  Report:
    description: One piece of feedback.
    fields:
      id: string
      title: string
      body: string
      status: { type: string, description: "Where it stands, as a label for people, such as `Open`." }
      resolution: { type: string, nullable: true, description: The reviewer's answer. }
      created_at: Instant
      updated_at: Instant
  ReportFilter:
    fields:
      status: { type: FeedbackStatus, optional: true, description: Keeps only the reports with this status. }
  ReportList:
    include: [Paged]
    fields:
      feedback: { items: Report }
tools:
  submit_feedback:
    title: Submit feedback
    description: Leaves a bug report, complaint or remark about this server for a person to review. Every member of the workspace can read it.
    effect: write
    openWorld: false
    route: POST /feedback
    input:
      title: { type: string, minLength: 1, maxLength: 120, description: The matter in one line. }
      body: { type: string, minLength: 1, maxLength: 4000, description: "What you did, what happened, and what you expected." }
    output: Report
    examples:
      - input: { title: Projects need colours, body: With forty of them I cannot tell one from another. }
        output: { title: Projects need colours, status: Open, resolution: null }
  list_feedback:
    title: List feedback
    description: Shows the workspace's 200 latest reports, newest first, each with its status and any answer from the reviewer.
    effect: read
    openWorld: false
    include: [ReportFilter]
    output: ReportList
    examples:
      - input: { status: open }
        output: { feedback: [{ title: Projects need colours }] }
routes:
  page_feedback:
    description: Lists the workspace's reports in pages, newest first.
    effect: read
    openWorld: false
    route: GET /feedback
    include: [ReportFilter, PageRequest]
    output: ReportList
  read_feedback:
    description: Reads one report.
    effect: read
    openWorld: false
    route: GET /feedback/{id}
    input: { id: string }
    output: Report
    errors: [unknown_feedback]
  resolve_feedback:
    description: Records an administrator's verdict on a report. It replaces the earlier status and answer.
    effect: write
    idempotent: true
    openWorld: false
    route: POST /feedback/{id}/resolve
    input:
      id: string
      status: { type: FeedbackStatus, default: resolved }
      resolution: { type: string, minLength: 1, maxLength: 4000, optional: true, description: The answer to show with the report. }
    output: Report
    errors: [admin_required, unknown_feedback]
  delete_feedback:
    description: Deletes a report. For administrators.
    effect: destructive
    idempotent: true
    openWorld: false
    route: DELETE /feedback/{id}
    input: { id: string }
    output: Deleted
    errors: [admin_required, unknown_feedback]
