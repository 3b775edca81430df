# Tests a pull request's engine against its base. Run the job again to go on with a paused test:
# do so within 7 days, since GitHub drops a cache that has gone unused for longer.
# Change KINGRACE_URL and KINGRACE_COMMIT. The build and the test are those of your kingrace.toml.
name: Engine test

on: pull_request

permissions:
  contents: read

# A new push ends the test of the one before, which it would otherwise wait hours for.
concurrency:
  group: engine-test-${{ github.ref }}
  cancel-in-progress: true

env:
  KINGRACE_URL: https://example.com/kingrace.git
  KINGRACE_COMMIT: FULL-COMMIT-HASH
  MINUTES: 300

jobs:
  test:
    runs-on: ubuntu-latest
    # A hosted runner ends any job at 360 minutes.
    timeout-minutes: 340
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
          persist-credentials: false

      - name: Install kingrace
        run: cargo install --locked --git "$KINGRACE_URL" --rev "$KINGRACE_COMMIT" kingrace

      - uses: actions/cache/restore@v6
        id: games
        with:
          path: runs
          key: test-${{ github.sha }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: test-${{ github.sha }}-

      # HEAD is the merge, so its first parent differs by the pull request alone.
      # Only a pass or an unchanged engine is green. A pause is exit 3, and no verdict.
      - name: Test
        run: |
          kingrace test HEAD HEAD^1 --allow-same --affinity --explain --minutes "$MINUTES" \
            --markdown summary.md --html report.html

      - uses: actions/cache/save@v6
        if: always()
        with:
          path: runs
          key: ${{ steps.games.outputs.cache-primary-key }}

      - name: Show how the test stands
        if: ${{ !cancelled() && hashFiles('summary.md') != '' }}
        run: |
          cat summary.md >>"$GITHUB_STEP_SUMMARY"

      # All attempts of a run share its artifacts' names.
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && hashFiles('report.html') != '' }}
        with:
          name: report
          path: report.html
          overwrite: true
