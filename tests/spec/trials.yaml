group: trials
tools:
  wait:
    description: Runs until the test lets it finish.
    effect: write
    route: POST /wait
    output: text
  crash:
    description: Panics.
    effect: write
    route: POST /crash
  run_route:
    description: Calls a route in process.
    effect: write
    scope: none
    input:
      method: string
      path: string
      body: { type: any, optional: true }
      abandon: { type: boolean, default: false }
    output:
      fields:
        status: { type: integer, nullable: true }
        body: string
        cancelled: boolean
