# Fails unless a pull request's text holds a passing `onus receipt` for its newest commit.
# It assumes that onus-gate is a dev dependency of the repository.
name: Receipt

on:
  pull_request:
    types: [opened, edited, reopened, synchronize]

permissions:
  contents: read

jobs:
  receipt:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          # The default is a merge with the base branch, on which nobody has run anything.
          ref: ${{ github.event.pull_request.head.sha }}
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci --ignore-scripts
      - name: Verify the receipt
        env:
          # Through a variable: written into the script, the text would run as code.
          BODY: ${{ github.event.pull_request.body }}
        run: printf '%s' "$BODY" | node_modules/.bin/onus receipt verify -
