name: Results

on: pull_request

permissions: {}

concurrency:
  group: results-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # This job runs the pull request's code, so it can only read.
  compare:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The base branch too.
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      # The run cache knows nothing of library versions, so new requirements start a new one.
      - uses: actions/cache@v5
        with:
          path: .dvc/cache
          key: dvc-${{ hashFiles('requirements.txt') }}-${{ github.sha }}
          restore-keys: dvc-${{ hashFiles('requirements.txt') }}-
      - run: make install
      - name: Reproduce both revisions and compare them
        run: |
          .venv/bin/python -m workflows.compare "origin/$GITHUB_BASE_REF" > "$RUNNER_TEMP/results.md"
          cat "$RUNNER_TEMP/results.md" >> "$GITHUB_STEP_SUMMARY"
          cp report.html "$RUNNER_TEMP"
      - uses: actions/upload-artifact@v6
        with:
          name: results
          path: |
            ${{ runner.temp }}/results.md
            ${{ runner.temp }}/report.html
          retention-days: 14

  # This job can write, so it runs none of that code. A fork's token cannot: it gets the summary.
  comment:
    needs: compare
    if: github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]'
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: results
      - name: Post one comment, or update it
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
          MARK: <!-- tabwib results -->
        run: |
          # GitHub refuses a comment past 65,536 characters. The job summary has it all.
          { echo "$MARK"; awk '(size += length + 1) < 60000' results.md; } > comment.md
          issues="repos/$GITHUB_REPOSITORY/issues"
          id=$(gh api --paginate "$issues/$NUMBER/comments" --jq \
            '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))) | .id' |
            tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$issues/comments/$id" --field body=@comment.md
          else
            gh api --silent "$issues/$NUMBER/comments" --field body=@comment.md
          fi
