# yaml-language-server: $schema=../generated/spec.schema.json
group: discovery
description: Finding what can be run, what it takes, and whether it works. None of these runs anything.
x-scope: &scope [apps:read, executions:write]
types:
  Kind:
    enum: [action, function, endpoint, workflow]
  AppName:
    fields: { id: string, displayName: string }
  Annotations:
    fields:
      readOnlyHint: boolean
      destructiveHint: boolean
      idempotentHint: boolean
  Candidate:
    description: A connection that an action could run on.
    include: [ConnectionSummary]
    fields:
      ref: { type: string, description: Runs the action on this connection. }

  Tier:
    description: >-
      `ready` runs now. `degraded` runs, but recent calls failed. `unconnected` lacks a connection or a target.
      `unentitled` is excluded by your app policy.
    enum: [ready, degraded, unconnected, unentitled]
  Capability:
    fields:
      tier: Tier
      kind: Kind
      ref: { type: string, optional: true, description: Present if w6w_invoke can run it as it stands. }
      title: string
      description: string
      app: { type: AppName, nullable: true }
      async: { type: boolean, description: Whether a call answers with a run to follow. }
      annotations: Annotations
      connections: { items: Candidate }
      nextAction: string
      health: { type: Trouble, optional: true }
      alternatives: { items: Capability, optional: true, description: "If it is degraded, up to three matches that are ready, best first." }
  Trouble:
    description: Why a result is degraded, from the last 30 days of calls.
    fields:
      state: HealthState
      calls: integer
      errors: integer
      vendor: VendorHealth

  ListedApp:
    fields:
      id: string
      displayName: string
      version: string
      description: string
      categories: { items: string }
      entitlement: AppEntitlement
      connection: AppConnections
      health: DeclaredHealth
      refTemplate: { type: string, nullable: true, description: Null if you must choose among several connections. }
  AppEntitlement:
    fields:
      entitled: boolean
      basis: EntitlementBasis
      ownerScope: OwnerScope
  EntitlementBasis:
    enum: [owner, policy]
  AppConnections:
    fields:
      state: UsableConnections
      count: { type: integer, description: In any state. }
      usable: integer
      items: { items: ConnectionSummary }
  UsableConnections:
    enum: [none, one, multiple]
  DeclaredHealth:
    description: What w6w_check_health would have to go on. No check is made for a list.
    fields:
      declaredChecks: integer
      publicProbeAvailable: boolean
      state: Unevaluated
  Unevaluated:
    enum: [not_evaluated]

  AppRelease:
    fields: { id: string, version: string, owner: OwnerScope }
  Param:
    fields:
      name: string
      type: { type: string, nullable: true, description: "Its JSON type, if it has just one." }
      required: boolean
      description: string
      secret: boolean
  DeclaredAnnotations:
    include: [Annotations]
    fields:
      idempotentDeclared: { type: boolean, description: False if `idempotentHint` is only the default. }
  TargetDescription:
    fields:
      ref: string
      kind: Kind
      async: boolean
      app: { type: AppRelease, nullable: true, untrusted: true }
      title: { type: string, untrusted: true }
      description: { type: string, untrusted: true }
      params: { items: Param, untrusted: true }
      inputSchema: { type: any, untrusted: true, description: "A JSON Schema for `params`, or null if there is none." }
      schemaOmittedReason: { type: string, nullable: true }
      schemaChecked: { type: boolean, description: "False: w6w_invoke does not check types against the schema. A Workflow checks its own inputs." }
      output: { type: any, untrusted: true, description: "A JSON Schema for the output, or null if none is declared." }
      outputDeclared: boolean
      annotations: DeclaredAnnotations
      connections: { items: Candidate, nullable: true, untrusted: true }
      warnings: { items: string }
  IndexedAction:
    fields: { key: string, title: string }
  IndexKind:
    enum: [app]
  ActionIndex:
    fields:
      ref: string
      kind: IndexKind
      refTemplate: string
      app: { type: AppRelease, untrusted: true }
      title: { type: string, untrusted: true }
      description: { type: string, untrusted: true }
      actions: { items: IndexedAction, untrusted: true }
      connections: { items: ConnectionSummary, untrusted: true }
  Described:
    oneOf: { target: TargetDescription, app: ActionIndex }

  HealthState:
    enum: [unknown, ok, degraded, down]
  HealthBasis:
    enum: [yourCalls, vendor, none]
  HealthSummary:
    description: "The state by your calls or, if there were none, by the vendor."
    fields:
      state: HealthState
      basis: HealthBasis
      oldestMeasurementAt: { type: Instant, nullable: true }
  Window:
    fields: { days: integer, from: Instant, to: Instant }
  YourCalls:
    fields:
      state: HealthState
      calls: integer
      errors: { type: integer, description: Failures that were not the caller's own mistake. }
      p95Ms: { type: integer, nullable: true }
      lastCallAt: { type: Instant, nullable: true }
      ongoingOutageId: { type: string, nullable: true, description: "While it is down, the first invocation that failed." }
      measuredOver: Window
  VendorHealth:
    fields:
      published: { type: boolean, description: Whether the app has a status check. }
      state: HealthState
      checkedAt: { type: Instant, nullable: true }
      ageSeconds: { type: integer, nullable: true }
      message: { type: string, nullable: true }
      components: { items: VendorComponent, optional: true }
      quota: { type: VendorQuota, optional: true }
  VendorComponent:
    fields: { name: string, state: HealthState }
  VendorQuota:
    fields: { limit: integer, remaining: integer }
  Party:
    enum: [first, third]
  AppHealth:
    fields:
      appId: string
      displayName: string
      party: Party
      owner: OwnerScope
      yourCalls: YourCalls
      vendor: VendorHealth
      connection: { type: ConnectionSummary, optional: true, description: Present if the target is a connection. }
  SearchOutcome:
    enum: [matched, none]
tools:
  search_capabilities:
    name: w6w_search_capabilities
    title: Search capabilities
    description: >-
      Looks for app actions, Functions, Endpoints and Workflows that fit a job, and says how usable each is and
      what to call next. Start here. It matches words and parts of words, not meanings: if nothing turns up,
      reword the query or browse with w6w_list_apps.
    effect: read
    openWorld: false
    scope: *scope
    input:
      query: { type: string, minLength: 2, maxLength: 200, description: "The job in a few words, such as `create an issue`." }
      kinds: { items: Kind, optional: true, description: "Only these kinds. By default, all." }
      category: { type: string, maxLength: 60, optional: true, description: Only apps of this category. Letter case counts. }
      includeUnavailable: { type: boolean, default: true, description: False leaves out what cannot be run right now. }
      limit: { type: integer, minimum: 1, maximum: 25, default: 10, description: How many results at most. }
    output:
      fields:
        outcome: SearchOutcome
        query: string
        results: { items: Capability, untrusted: true }
        truncated: boolean
        notes: { items: string }
        nextActions: { items: string }
    examples:
      - input: { query: list the pets, kinds: [action] }
        output: { outcome: matched, results: [{ tier: ready, ref: "app:pets#listPets" }] }
  list_apps:
    name: w6w_list_apps
    title: List apps
    description: >-
      Pages through the apps that you may run, by id, each with your connections to it. For an app's actions
      call w6w_describe, and for its health w6w_check_health.
    effect: read
    openWorld: false
    scope: *scope
    route: GET /apps
    input:
      connected: { type: boolean, optional: true, description: "True for apps with a usable connection, false for those without." }
      q: { type: string, maxLength: 100, optional: true, description: "Part of an app's id or name, in any letter case." }
      category: { type: string, optional: true, description: Only apps of exactly this category. }
      limit: { type: integer, minimum: 1, maximum: 200, optional: true, description: The most apps on the page. 50 if absent. }
      cursor: { type: string, optional: true, description: The `nextCursor` of the page before. }
    output:
      fields:
        catalogueGrain: { type: string, description: Whose catalogue this is. }
        note: string
        apps: { items: ListedApp, untrusted: true }
        nextCursor: { type: string, nullable: true }
    examples:
      - input: { q: PETS }
        output: { apps: [{ id: pets, refTemplate: "app:pets#<actionKey>" }], nextCursor: null }
  describe:
    name: w6w_describe
    title: Describe a target
    description: >-
      Shows what one target takes and gives, with its hints and the connections that could run it. Given
      `app:APP` or `conn_ID` with no action, it lists the app's action keys instead.
    effect: read
    openWorld: false
    scope: *scope
    input:
      ref: { type: string, description: "fn_ID, wf_ID, ep_ID, conn_ID#ACTION or app:APP#ACTION." }
    output: Described
    errors: [finding_target]
    examples:
      - input: { ref: "app:pets#listPets" }
        output: { kind: action, schemaChecked: false, params: [{ name: limit }] }
      - input: { ref: pets }
        error: invalid_ref
  check_health:
    name: w6w_check_health
    title: Check health
    description: >-
      Says whether the app under a target works, by two signals that are kept apart: how your workspace's own
      calls have gone, and what the vendor's status check reports. It tests no credential.
    effect: read
    scope: *scope
    input:
      target: { type: string, description: "app:APP, conn_ID, fn_ID, wf_ID, ep_ID, or an app's id." }
      days: { type: integer, minimum: 1, maximum: 365, default: 30, description: How far back `yourCalls` looks. }
    output:
      fields:
        target: string
        measuredAt: Instant
        summary: HealthSummary
        window: Window
        apps: { items: AppHealth, untrusted: true }
        nextActions: { items: string }
    errors: [finding_target]
    examples:
      - input: { target: pets }
        output: { summary: { state: unknown, basis: none } }
