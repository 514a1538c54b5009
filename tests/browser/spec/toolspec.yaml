format: 1
surfaces:
  main: { name: library, groups: [books], families: [shelves], instructions: "</script><script>alert(1)</script>" }
errors:
  unknown_book: { status: 404, fields: { id: string }, message: "There is no book {id}.", nextAction: Call book_search. }
families:
  shelves: { name: "shelf__{id}", description: One tool for each shelf., effect: read, output: Book }
