# Tests a pull request's engine against its base. Run the job again to go on with a paused test.
# Change KINGRACE_URL and KINGRACE_COMMIT, the build's command, and the variant.
name: Engine test

on: pull_request

permissions:
  contents: read

concurrency: engine-test-${{ github.ref }}

env:
  KINGRACE_URL: https://example.com/kingrace.git
  KINGRACE_COMMIT: main
  BASE: ${{ github.event.pull_request.base.sha }}
  CANDIDATE: ${{ github.sha }}
  MINUTES: 300

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 340
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0

      - name: Install kingrace
        run: cargo install --locked --git "$KINGRACE_URL" --rev "$KINGRACE_COMMIT" kingrace

      # The builds are cached with the games, since a rebuilt engine is another player.
      - uses: actions/cache/restore@v4
        id: games
        with:
          path: engine-test
          key: test-${{ env.BASE }}-${{ env.CANDIDATE }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: test-${{ env.BASE }}-${{ env.CANDIDATE }}-

      - name: Build both engines
        run: |
          mkdir -p engine-test
          for commit in "$BASE" "$CANDIDATE"; do
            [ -x "engine-test/$commit" ] && continue
            git worktree add --force --detach "$RUNNER_TEMP/$commit" "$commit"
            make -C "$RUNNER_TEMP/$commit" EXE="$PWD/engine-test/$commit"
          done

      # Only a pass is green. A pause is exit 3, and no verdict.
      - name: Play
        run: |
          kingrace match "uci:cmd=engine-test/$CANDIDATE,name=candidate" \
            "uci:cmd=engine-test/$BASE,name=base" --variant racingkings --no-config \
            --tc 2+0.02 --sprt 0,5 --affinity --explain --minutes "$MINUTES" \
            --out engine-test/games.csv --markdown summary.md --html report.html

      - uses: actions/cache/save@v4
        if: always()
        with:
          path: engine-test
          key: ${{ steps.games.outputs.cache-primary-key }}

      - name: Show how the test stands
        if: ${{ !cancelled() && hashFiles('summary.md') != '' }}
        run: |
          cat summary.md >>"$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report.html
