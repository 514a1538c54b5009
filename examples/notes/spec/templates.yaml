group: templates
description: Templates, each of which is a tool while it exists.
tools:
  template.save:
    description: Saves a template, or replaces the one with this name. It is listed as a tool at once.
    effect: write
    idempotent: true
    openWorld: false
    input:
      name: { type: string, pattern: "^[a-z][a-z0-9_]{0,39}$", description: What ends the name of its tool. }
      text:
        type: string
        maxLength: 2000
        pattern: "^([^{}]|\\{[a-z_]{1,40}\\})+$"
        description: The note's text, with a {blank} for each argument.
    examples:
      - input: { name: call, text: "Call {person} about {topic}" }
  template.delete:
    description: Deletes a template, and so its tool.
    effect: destructive
    openWorld: false
    input:
      name: { type: string, description: The template to delete. }
    errors: [unknown_template]
