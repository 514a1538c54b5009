# yaml-language-server: $schema=../generated/spec.schema.json
group: packs
description: Tool packs, which publish a set of Workflows in one step.
types:
  PackFlow:
    description: One flow of a pack.
    fields:
      workflowId: string
      name: string
      tool: { type: string, optional: true, description: The name of its flow tool. }
routes:
  install_pack:
    description: >-
      Publishes a pack's flows as the caller, or else changes nothing. A second install updates the same Workflows.
      A secret is kept as a connection, which also takes the scope connections:write.
    effect: write
    idempotent: true
    openWorld: false
    console: false
    scope: workflows:write
    route: POST /packs
    input:
      document: { type: string, description: "The pack's file, as YAML or JSON text." }
      variables: { values: string, optional: true, description: One that is left out keeps its value from the last install. }
      only: { items: string, minItems: 1, maxItems: 200, optional: true, description: "The tools to install. By default, all." }
    output:
      fields:
        id: string
        name: string
        version: string
        flows: { items: PackFlow }
        archived: { items: string, description: The Workflows whose flows the file no longer has. }
    errors: [invalid_pack, not_permitted]
