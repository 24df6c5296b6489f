# Linters for scripts, containers, prose and commits, and coverage gates.
rules:
  - id: linters.shellcheck
    pattern: '^In (?P<file>\S+) line \d+:$|:\d+:\d+: error: .*\[SC\d{4}\]$'
    category: lint_error
    priority: 51
    matches:
      - 'In ci/build.sh line 9:'
    rejects:
      - 'In file included from a.c:9:'

  - id: linters.hadolint
    pattern: '^{{file}}:\d+ (?P<symbol>(DL|SC)\d{4}) '
    category: lint_error
    priority: 48
    matches:
      - 'Dockerfile:3 DL3008 warning: Pin versions in apt get install'
    rejects:
      - 'Dockerfile:3 is cached'

  - id: linters.markdown
    pattern: '^(?P<file>\S+\.md):? ?\d+(:\d+)?:? (error )?(?P<symbol>MD\d{3})'
    category: lint_error
    priority: 49
    matches:
      - 'README.md:9:81 MD013/line-length Line length'
    rejects:
      - 'Linting README.md with MD013 disabled'

  - id: linters.yamllint
    pattern: '^(?P<file>\S+\.ya?ml):\d+:\d+: \[error\] '
    category: lint_error
    priority: 49
    matches:
      - 'ci.yml:9:81: [error] line too long (90 > 80 characters) (line-length)'
    rejects:
      - 'ci.yml:1:1: [warning] missing document start "---" (document-start)'

  - id: linters.spelling
    pattern: '^{{file}}:\d+: \w+ ==> \w+|^error: `\w+` should be `| - Unknown word \('
    category: lint_error
    priority: 48
    matches:
      - 'README.md:9: teh ==> the'
    rejects:
      - '==> Checking README.md'

  - id: linters.cpplint
    pattern: '^{{file}}:\d+: .*\[(build|whitespace|readability|runtime|legal)/\w+\] \[\d\]$'
    category: lint_error
    priority: 48
    matches:
      - 'a.cc:9:  Missing space before {  [whitespace/braces] [5]'
    rejects:
      - 'Done processing a.cc'

  - id: linters.commit
    pattern: '^✖ +.*\[(subject|type|header|body|scope|footer)-[\w-]+\]$'
    category: lint_error
    priority: 48
    advice:
      fix_code: 'Reword the commit message to follow the rule in brackets, and push again.'
    matches:
      - '✖   subject may not be empty [subject-empty]'
    rejects:
      - '⚠   body must have a leading blank line [body-leading-blank]'

  - id: linters.diff
    pattern: '^diff (-u )?\S+\.orig |^diff --git a/(?P<file>\S+) |^--- \S+\s+\(original\)|^--- \S+\s+\(before formatting\)'
    category: lint_error
    priority: 30
    advice:
      commit_changes: >-
        A check found that files differ from what a formatter or generator makes of them. Run it and commit the
        result.
    matches:
      - 'diff --git a/go.mod b/go.mod'
    rejects:
      - '+ git diff --exit-code'

  - id: linters.uncommitted
    pattern: '(?i)(files?|code) (is|are) not (properly |correctly )?formatted|please run .*(fmt|format|generate|tidy)|generated (files?|code) (is|are) (out of date|not up.to.date)|^Formatted \d+ files? \([1-9]\d* changed\)|(don''t|do not) have a valid license header|missing (a )?(license|copyright) header|(incorrectly|not correctly|not properly|improperly) formatted|needs? (to be )?(re)?formatt(ed|ing)|formatting (check failed|issues|errors|violations)|lint(ing|er)? (check )?(failed|errors? found)|(has|have|found|detected|are) (uncommitted|unstaged) changes|^\W*(error\W+)?\S+( \S+){0,4} (is|are) (out of date|not up.to.date)\W.*\b(re-?)?(run|generate)\b'
    unless: '(?i)\b(no|0) (\w+ )?(issues|errors|violations|uncommitted|unstaged)|\b(echo|printf|if) '
    category: lint_error
    priority: 39
    advice:
      format: Run the formatter and commit what it changes.
    matches:
      - 'These files are not formatted:'
      - 'Formatted 41 files (1 changed) in 0.4 seconds.'
      - 'docs/api.md is out of date. Run make docs.'
    rejects:
      - 'All files are formatted.'
      - 'No formatting issues found'

  - id: linters.coverage
    pattern: '(?i)coverage.*(does not meet|not met|below the (expected|minimum)|is less than fail-under|not reached)|Rule violated for bundle'
    category: test_failure
    priority: 46
    retryable: false
    advice:
      add_tests: Coverage is below the project's threshold. Add tests for the new code.
    matches:
      - 'Jest: "global" coverage threshold for lines (90%) not met: 88.1%'
    rejects:
      - 'Required test coverage of 90% reached. Total coverage: 93.1%'

  - id: linters.danger
    pattern: '^Danger has failed this build|^Danger: ⅹ Failing the build'
    category: lint_error
    priority: 42
    matches:
      - 'Danger has failed this build.'
    rejects:
      - 'Danger: ✓ passed review'

  - id: linters.cppcheck
    pattern: '^\[{{file}}:\d+\]: \(error\) |:\d+:\d+: error: .*\[(nullPointer|uninitvar|memleak|resourceLeak|arrayIndexOutOfBounds|doubleFree)\w*\]$'
    category: lint_error
    priority: 51
    matches:
      - '[a.c:9]: (error) Memory leak: buffer'
    rejects:
      - '[a.c:9]: (style) The scope of the variable ''n'' can be reduced.'

  - id: linters.security
    pattern: '\bleaks found: [1-9]|^Total: [1-9]\d* \(.*(HIGH|CRITICAL): [1-9]|QUALITY GATE STATUS: FAILED|dependencies were identified with (known )?vulnerabilities'
    category: lint_error
    priority: 46
    matches:
      - 'ERROR: QUALITY GATE STATUS: FAILED'
    rejects:
      - 'QUALITY GATE STATUS: PASSED'

  - id: linters.terraform-format
    pattern: 'Terraform exited with code 3'
    category: lint_error
    priority: 46
    advice:
      format: Run the formatter and commit what it changes.
    matches:
      - 'Error: Terraform exited with code 3.'
    rejects:
      - 'Terraform exited with code 0.'

  - id: linters.workflow
    pattern: '^(?P<file>\.github/workflows/\S+):\d+:\d+: .*\[[\w-]+\]$'
    category: lint_error
    priority: 48
    matches:
      - '.github/workflows/ci.yml:12:9: property "foo" is not defined [expression]'
    rejects:
      - 'verbose: Linting .github/workflows/ci.yml'

  - id: linters.checkpatch
    pattern: '^total: [1-9]\d* errors, \d+ warnings, .*lines checked'
    category: lint_error
    priority: 44
    matches:
      - 'total: 1 errors, 0 warnings, 20 lines checked'
    rejects:
      - 'total: 0 errors, 0 warnings, 20 lines checked'

  - id: linters.buf
    pattern: '^(?P<file>\S+\.proto):\d+:\d+:.* (should be|should have|must be suffixed|must be within)'
    category: lint_error
    priority: 49
    matches:
      - 'api/a.proto:9:3:Field name "UserID" should be lower_snake_case'
    rejects:
      - 'api/a.proto:9:3: "Stamp" is not defined.'

  - id: linters.sql
    pattern: '^L: +\d+ \| P: +\d+ \| +(?P<symbol>\w+) \| '
    category: lint_error
    priority: 48
    matches:
      - 'L:   1 | P:   1 | LT01 | Expected only single space before ''a''.'
    rejects:
      - '== [a.sql] PASS'

  # Many checkers have taken up rustc's form.
  - id: linters.annotated
    pattern: '^error(\[(?P<symbol>[\w-]+)\])?: '
    followed_by: '^(-->|┌─|╭▸) {{file}}:\d+:\d+'
    within: 1
    category: lint_error
    priority: 45
    matches:
      - |
        error[unresolved-import]: Cannot resolve imported module `gone`
        --> app/a.py:1:8
    rejects:
      - |
        error: no input
        Done

  - id: linters.changed-files
    tool: diff-check
    pattern: '^diff --git a/(?P<file>\S+) |^diff (-u )?\S+\.orig |^(modified|deleted|new file): +\S|^(M|\?\?) +\S+\.\w+$'
    category: lint_error
    priority: 40
    advice:
      commit_changes: >-
        A check found that files differ from what a formatter or generator makes of them. Run it and commit the
        result.
    matches:
      - |
        + git diff --exit-code
        diff --git a/go.mod b/go.mod
      - |
        + git status --porcelain
         M api/types.go
    rejects:
      - |
        + git show HEAD
        diff --git a/go.mod b/go.mod

  - id: linters.vulnerable
    pattern: '^Vulnerability #\d+: GO-|Dependency review detected|^Found [1-9]\d* known vulnerabilit|^[1-9]\d* vulnerabilities found$'
    category: dependency_error
    priority: 44
    advice:
      update_dependencies: 'Update the packages that the audit lists.'
    matches:
      - 'Vulnerability #1: GO-2024-2687'
      - 'Found 2 known vulnerabilities in 1 package'
    rejects:
      - 'No known vulnerabilities found'

  - id: linters.compatibility
    pattern: 'Binary compatibility check failed|API check failed for project|^--- failure \w+: |\berror CP\d{4}: |You have changed the public API signature'
    category: lint_error
    priority: 46
    advice:
      record_api: 'The public API has changed. Undo that, or record the change where the check looks for it.'
    matches:
      - '[error] core: Binary compatibility check failed!'
      - '--- failure function_missing: pub fn removed or renamed ---'
    rejects:
      - 'Binary compatibility check passed'

  - id: linters.incompatible
    pattern: '^\[error\] +\* .*(in current version|in other version)'
    category: lint_error
    priority: 47
    advice:
      record_api: 'The public API has changed. Undo that, or record the change where the check looks for it.'
    matches:
      - '[error]  * class a.Sum does not have a correspondent in current version'
    rejects:
      - '[info]  * class a.Sum is new in current version'
