# Runs an agent in GitHub Actions, and fails the job if it claims what it did not check.
# It assumes that onus-gate and @anthropic-ai/claude-code are dev dependencies of the repository.
name: Agent task

on:
  workflow_dispatch:
    inputs:
      task:
        description: What the agent should do
        required: true

permissions:
  contents: read

jobs:
  agent:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - name: Run the agent
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          TASK: ${{ inputs.task }}
        run: >-
          node_modules/.bin/claude --print "$TASK" --permission-mode acceptEdits --allowedTools "Bash(npm:*)"
          --output-format stream-json --verbose > "$RUNNER_TEMP/session.jsonl"
      - name: Audit its claims
        run: >-
          node_modules/.bin/onus audit "$RUNNER_TEMP/session.jsonl" --ci --max-unsupported-rate 0
          --out "$RUNNER_TEMP/onus-report.html"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: onus-report
          path: ${{ runner.temp }}/onus-report.html
