# Every part of the language that shows in a listing.
format: 1
surfaces:
  main:
    groups: [books]
