group: books
types:
  Page:
    fields:
      limit: { type: integer, format: uint8, minimum: 1, maximum: 100, default: 20 }
      cursor: { type: string, optional: true, deprecated: true }
  BookId: { type: string, pattern: "^bk_[a-z0-9]+$", description: The id of a book in the catalogue. }
  Book:
    description: One title.
    fields:
      id: BookId
      state: { enum: [shelved, lent], nullable: true }
      barcode: { type: integer, format: uint64, asString: true }
      sequelTo: { type: BookId, nullable: true }
  Loan:
    tag: granted
    oneOf:
      true: { fields: { book: Book, due: { type: string, format: date } } }
      false: { fields: { book: Book, waiting: integer } }
  Shelf:
    description: A shelf, and those below it.
    fields:
      label: { oneOf: { name: string, number: integer }, nullable: true }
      below: { items: Shelf }
      beside: { type: Shelf, nullable: true, optional: true, description: Its neighbour. }
      counts: { values: integer, optional: true, maxProperties: 5 }
  Filter:
    tag: op
    oneOf:
      all: { fields: { of: { items: Filter, minItems: 1 } } }
      year:
        description: A span of years.
        fields: { from: { type: integer, optional: true }, to: { type: integer, optional: true } }
        rules: { atLeastOne: [from, to] }
      none: {}
tools:
  book.search:
    description: Finds books by title or by author.
    effect: read
    openWorld: false
    include: [Page]
    input:
      title: { type: string, minLength: 1, optional: true, title: Title, examples: [tides] }
      author: { type: string, optional: true }
      born: { type: number, exclusiveMinimum: 0, optional: true }
      filter: { type: Filter, optional: true }
    rules: [{ exactlyOne: [title, author] }, { requires: { born: author } }]
    output: { fields: { books: { items: Book, uniqueItems: true } } }
  book.borrow:
    title: Borrow a book
    description: |
      Lends a book.

          Or: joins its queue.
    effect: write
    idempotent: true
    input:
      id: BookId
      note: { type: string, optional: true, nullable: true }
      speed: { enum: [1, 2], default: 1 }
    output: Loan
  book_reviews:
    description: Fetches what readers wrote elsewhere.
    effect: read
    hints: { destructive: true }
    meta: { cost: high }
    input: { id: BookId }
    output: { fields: { status: integer, reviews: { items: string, untrusted: true } } }
  shelf.replace:
    description: Replaces a shelf.
    effect: destructive
    input: Shelf
    output: { items: Shelf }
  shelf.map:
    description: Draws the floor plan.
    effect: write
    open: true
    input:
      anything: any
      bag: object
      nothing: { fields: {} }
      loose: { open: true }
      either: { schema: { oneOf: [{ type: string }, { type: integer }] }, nullable: true }
      hidden: { schema: { type: string, writeOnly: true }, default: x }
      outline:
        description: The rooms.
        schema: { type: object, properties: { rooms: { type: array, items: { $ref: "#" } } } }
  ping:
    description: Answers.
    effect: read
    output: text
