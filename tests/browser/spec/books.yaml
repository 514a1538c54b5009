group: books
types:
  Book:
    fields:
      id: string
      sequel: { type: Book, optional: true }
      '"><img src=x onerror=alert(2)>': { enum: ["<b>bold</b>"] }
tools:
  book.search:
    description: Finds books to lend, such as <i>Café & Crème</i>.
    effect: read
    route: GET /books
    input:
      isbn: { type: string, pattern: "^(?:97[89])?[0-9]{9}[0-9X]$|^urn:isbn:97[89][0-9]{10}$|^isbn-97[89][0-9]{10}$" }
      a: { fields: { b: { fields: { c: { fields: { d: { fields: { deepest: string } } } } } } } }
    output: { items: Book }
  book.lend:
    description: Hands one copy to a reader.
    effect: write
    route: POST /books/{id}/loans
    input: { id: string }
    output: Book
    errors: [unknown_book]
    examples:
      - { input: { id: "</pre><!--" }, error: unknown_book }
