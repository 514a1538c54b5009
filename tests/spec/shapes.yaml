group: shapes
types:
  Graph:
    fields:
      nodes:
        items:
          fields:
            status: string
            owner: { type: string, nullable: true }
  Operands:
    fields:
      left: Formula
      right: { type: Formula, optional: true }
  Formula:
    tag: op
    oneOf:
      add: Operands
      multiply: Operands
      constant: { fields: { value: integer } }
      sum: { fields: { values: { items: integer } } }
  Tree:
    oneOf:
      leaf: integer
      named: { fields: { child: Tree, name: string } }
      weighed: { fields: { child: Tree, weight: integer } }
      # Only the type of its last field sets it apart from `named`.
      numbered: { fields: { child: Tree, name: integer } }
  Awkward:
    description: |
      Holds `|`, <b>, */ and a fence:

      ```
      compile_error!("this is prose");
      ```
    fields:
      type: string
      self: string
      crate: string
      2fa: boolean
      x-id: integer
      marks: { items: { enum: ["", "+1", "-1", A, a] } }
  Shapes:
    fields:
      id: { type: integer, optional: true }
      body: { type: string, optional: true }
      zip: { type: string, optional: true }
      graph: { type: Graph, optional: true }
      formula: { type: Formula, optional: true }
      tree: { type: Tree, optional: true }
      numbers: { items: integer, optional: true }
      awkward: { type: Awkward, optional: true }
      price: { rust: crate::Money, schema: schemas/money.json, optional: true }
      amount: { oneOf: { whole: integer, real: number }, optional: true }
      anything: { type: any, optional: true }
  Page:
    fields:
      status: integer
      body: { type: string, untrusted: true }
tools:
  echo:
    description: Answers with its arguments.
    effect: read
    scope: none
    route: POST /echo
    input: Shapes
    output: Shapes
  divide:
    description: Divides two numbers, and promises a quotient of at most 100.
    effect: read
    input: { dividend: number, divisor: number }
    output:
      fields:
        quotient: { type: number, maximum: 100 }
  letters:
    description: Lists the first two letters.
    effect: read
    output: { items: string }
  page.fetch:
    description: Answers as a site would, or fails when the status is 0.
    effect: read
    route: POST /pages
    input: { status: integer, body: string }
    output: Page
    errorWhen: { field: status, minimum: 400 }
    errors: [site_down]
  page.find:
    description: Answers with a page that may be missing.
    effect: read
    input: { status: integer, body: string }
    output: { type: Page, nullable: true }
  gallery:
    description: Shows a content block of each kind.
    effect: read
    output: content
