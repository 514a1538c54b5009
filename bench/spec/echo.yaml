group: echo
types:
  Echo:
    fields:
      text: { type: string, description: Any text. }
      count: { type: integer, minimum: 1, maximum: 100, description: A number from 1 to 100. }
      tags: { type: array, items: string, description: Any tags. }
tools:
  echo:
    description: Answers with the record that it is given.
    effect: read
    openWorld: false
    input: Echo
    output: Echo
    examples:
      - input: { text: hello, count: 3, tags: [a, b] }
        output: { text: hello, count: 3, tags: [a, b] }
