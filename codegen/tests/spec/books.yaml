group: books
description: The catalogue and its loans.
errors: [catalog_down]
types:
  BookId: { type: string, pattern: "^bk_[a-z0-9]+$", description: A book's id. }
  Book:
    description: One title.
    fields:
      id: BookId
      title: string
      state: { enum: [shelved, lent] }
      barcode: { type: integer, format: uint64, asString: true }
      sequelTo: { type: BookId, nullable: true }
  Loan:
    tag: granted
    oneOf:
      true:
        fields: { book: Book, due: { type: string, format: date } }
      false:
        fields: { book: Book, waiting: integer }
tools:
  book.search:
    description: Finds books by title or by author.
    effect: read
    openWorld: false
    route: GET /books
    include: [Page]
    input:
      title: { type: string, minLength: 1, optional: true, description: Words of the title. }
      author: { type: string, optional: true }
    rules: { exactlyOne: [title, author] }
    output:
      fields:
        books: { items: Book }
    examples:
      - description: By title.
        input: { title: tides }
        output: { books: [{ id: bk_1 }] }
      - { input: {}, error: invalid_argument }
  book.borrow:
    title: Borrow a book
    description: Lends a book, or joins its queue.
    effect: write
    idempotent: true
    scope: [loans:write, admin]
    route: POST /books/{id}/loans
    input:
      id: BookId
      note: { type: string, optional: true, nullable: true }
    output: Loan
    errorWhen: { field: granted, equals: false }
    errors: [unknown_book]
    examples:
      - { input: { id: bk_0 }, error: unknown_book }
  book_reviews:
    description: Fetches what readers wrote elsewhere.
    effect: read
    scope: none
    meta: { cost: high }
    input: { id: BookId }
    output:
      fields:
        status: integer
        reviews: { items: string, untrusted: true }
    errorWhen: { field: status, minimum: 400 }
routes:
  book.withdraw:
    description: Takes a book out of the catalogue.
    effect: destructive
    role: admin
    route: DELETE /books/{id}
    console: false
    input: { id: BookId }
    errors: [unknown_book]
