# yaml-language-server: $schema=../generated/spec.schema.json
group: keys
description: API keys. A member sees and revokes their own, and an administrator all of the workspace's.
types:
  ApiKey:
    description: An API key, without its secret.
    fields:
      id: string
      label: string
      memberId: { type: string, description: The member whom it acts as. }
      scopes: { items: string }
      only: { items: string, nullable: true, description: "The refs that it is limited to, or null if it has no such limit." }
      createdAt: Instant
      lastUsedAt: { type: Instant, nullable: true, description: Exact to within a minute. }
      revoked: boolean
      revokedAt: { type: Instant, nullable: true }
  ApiKeyList:
    include: [Paged]
    fields:
      apiKeys: { items: ApiKey }
  IssuedApiKey:
    description: A new API key, with its secret.
    include: [ApiKey]
    fields:
      token: { type: string, description: The bearer token. It is never shown again. }
tools:
  list_api_keys:
    title: List API keys
    description: >-
      Shows API keys with their labels, scopes, times of use and whether they are revoked, oldest first, up
      to 1,000. No secret is included. An administrator sees the whole workspace's, and a member their own.
    effect: read
    openWorld: false
    output: ApiKeyList
    examples:
      - input: {}
        output: { apiKeys: [{ label: First start, scopes: ["*"], revoked: false }] }
  revoke_api_key:
    title: Revoke an API key
    description: Stops a key from working, at once and for good. Revoking the key that you are calling with ends your own access.
    effect: destructive
    idempotent: true
    openWorld: false
    route: DELETE /keys/{apiKeyId}
    console: false
    input:
      apiKeyId: { type: string, description: "The key's id from list_api_keys, not its secret." }
    output: ApiKey
    errors: [unknown_key]
    examples:
      - input: { apiKeyId: key_missing }
        error: unknown_key
routes:
  page_api_keys:
    description: Lists the keys that the caller sees in pages, oldest first.
    effect: read
    openWorld: false
    route: GET /keys
    console: false
    include: [PageRequest]
    output: ApiKeyList
  read_api_key:
    description: Reads one key, without its secret.
    effect: read
    openWorld: false
    route: GET /keys/{apiKeyId}
    console: false
    input: { apiKeyId: string }
    output: ApiKey
    errors: [unknown_key]
  create_api_key:
    description: Makes a key that can do no more than the calling one, and shows its secret this once.
    effect: write
    openWorld: false
    route: POST /keys
    console: false
    input:
      label: { type: string, minLength: 1, maxLength: 100, default: API, description: What the key is for. }
      scopes: { items: string, minItems: 1, maxItems: 100, optional: true, description: "By default, those of the calling key." }
      only: { items: string, minItems: 1, maxItems: 1000, optional: true, description: Limits the key to these refs. }
      memberId: { type: string, optional: true, description: "By default, the caller. An administrator may name a member who has never had a key." }
    output: IssuedApiKey
    errors: [admin_required, unknown_member, member_has_key, scope_not_held, ref_not_held]
    examples:
      - input: { label: Dashboard, scopes: ["projects:read"] }
        output: { label: Dashboard, scopes: ["projects:read"], only: null }
