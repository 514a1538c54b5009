group: shelves
types:
  Shelf:
    fields:
      label: { oneOf: { name: string, number: integer } }
      below: { items: Shelf }
      counts: { values: integer, optional: true }
tools:
  shelf.map:
    description: Replaces the floor plan.
    effect: destructive
    hints: { idempotentHint: true }
    route: PUT /shelves
    bodyLimit: 1000000
    open: true
    input:
      root: Shelf
      outline: { schema: schemas/outline.json, optional: true }
      floor: { enum: [0, 1], default: 0 }
    output: { items: Shelf }
