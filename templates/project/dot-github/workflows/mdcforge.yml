name: Supplement

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  # mdcforge is installed from a git address. A package of that name in an index is someone else's.
  MDCFORGE_SOURCE: ${{ vars.MDCFORGE_SOURCE || '%SOURCE%' }}

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install
        run: python -m pip install "${MDCFORGE_SOURCE:?Set the repository variable MDCFORGE_SOURCE, as README.md says}"
      - name: Check the catalog
        run: mdcforge check --format github
      - name: Say what changed in play
        # An earlier version with errors cannot be compared, and that is no fault of this change.
        continue-on-error: true
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
        run: |
          if git cat-file -e "$BASE^{commit}"; then
            mdcforge diff "$BASE" --format markdown >> "$GITHUB_STEP_SUMMARY"
          fi

  publish:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install
        env:
          REQUIREMENT: mdcforge[pdf] @ ${{ env.MDCFORGE_SOURCE }}
        run: python -m pip install "$REQUIREMENT"
      - name: Build the module and the book
        run: mdcforge build --target foundry --target pdf
      - name: Publish them
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" > /dev/null || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber dist/foundry/*.zip dist/foundry/*/module.json dist/pdf/*.pdf
