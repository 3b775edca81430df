# Lets a change to weights.toml through only if it makes the engine stronger.
# Set the repository variables KINGRACE_URL and KINGRACE_COMMIT to the kingrace that you use.
name: Weights gate

on:
  pull_request:
    paths: [weights.toml]

permissions:
  contents: read

env:
  KINGRACE_URL: ${{ vars.KINGRACE_URL }}
  KINGRACE_COMMIT: ${{ vars.KINGRACE_COMMIT }}

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      # This checks out the merge, whose first parent is the base branch.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2

      - name: Install kingrace
        run: cargo install --locked --git "$KINGRACE_URL" --rev "$KINGRACE_COMMIT" kingrace

      # Exit 1 (not stronger) and exit 3 (undecided) both fail the job.
      - name: Test the new weights against the old
        run: |
          git show HEAD^1:weights.toml >base.toml
          kingrace match engine:nodes=5000,weights=weights.toml,name=new \
            engine:nodes=5000,weights=base.toml,name=old \
            --sprt 0,10 --pairs 10000 --markdown summary.md

      - name: Show the verdict
        if: ${{ !cancelled() && hashFiles('summary.md') != '' }}
        run: cat summary.md >>"$GITHUB_STEP_SUMMARY"
