# Which tool is speaking. Only tools whose wording is not their own need to be known.
rules:
  - id: tools.next-step
    role: ends
    pattern: '^##\[group\]Run |^##\[section\]Starting: |^Post job cleanup|^Executing "\w+" stage|^\[Pipeline\] (sh|bat|powershell)$|^The command ".*" exited with \d'
    matches:
      - '##[group]Run npm run build'
      - 'The command "npm test" exited with 0.'
    rejects:
      - '##[group]Results'

  - id: tools.jest
    role: begins
    tool: [jest, js-tests]
    pattern: '{{command}}(jest|(react-scripts|craco) test)( |$)|^(PASS|FAIL) +(\S+ +)?\S+\.[cm]?[jt]sx?( \(|$)|^Summary of all failing tests|^● (.+ › |Test suite failed to run)'
    matches:
      - '> jest --ci'
      - 'FAIL  test/sum.test.js (11.408s)'
      - '● sum › adds'
    rejects:
      - '● app.service - The app'
      - '+ npm install jest-cli'

  - id: tools.js-tests
    role: begins
    tool: js-tests
    pattern: '{{command}}((npm|yarn|pnpm|bun|deno) (run )?test|vitest|mocha|karma|jasmine|playwright test|cypress run|node --test|wdio|nightwatch)\b|^> (ava|tape|uvu)\b|^> \S+@\S+ test\b|^RUN +v\d|^Running \d+ tests? using \d+ worker|^(✓|✔) .*\d ?ms\)?$|^(✖ failing tests|Spec started|Jasmine started)'
    matches:
      - '> app@1.0.0 test'
      - 'RUN  v3.1.1 /src'
      - '✔ adds (0.5ms)'
    rejects:
      - '> app@1.0.0 build'
      - '✓ 412 modules transformed.'

  - id: tools.js-tests-ends
    role: ends
    tool: [jest, js-tests]
    pattern: '^Ran all test suites|^Duration +[\d.]+m?s \(|^vite v\d.* building|^> \S+@\S+ (build|lint|deploy|release)\b'
    matches:
      - 'Ran all test suites.'
      - 'vite v6.3.5 building for production...'
    rejects:
      - 'Test Suites: 1 failed, 1 total'

  - id: tools.pytest
    role: begins
    tool: pytest
    pattern: '^=+ (test session starts|FAILURES|ERRORS) =+$|^___+ (ERROR at \w+ of )?(\w+\.)?test_?\w+(\[.*\])? ___+$'
    matches:
      - '===== test session starts ====='
      - '_____ TestSum.test_adds[1] _____'
    rejects:
      - '_____ Deploying _____'

  # pytest lists the source and the output of each failed test here.
  - id: tools.pytest-tracebacks
    role: begins
    tool: pytest-tracebacks
    pattern: '^===+ (FAILURES|ERRORS) ===+$'
    matches:
      - '========== FAILURES =========='
    rejects:
      - 'FAILURES!'

  - id: tools.pytest-tracebacks-ends
    role: ends
    tool: pytest-tracebacks
    pattern: '^===+ .* ===+$|^\d+ (failed|errors?)\b.* in [\d.]+ ?s|^Traceback \(most recent call last\)|^make(\[\d+\])?: \*\*\* |^##\[error\]'
    matches:
      - '===== short test summary info ====='
      - '1 failed in 1.03s'
    rejects:
      - 'E   assert 1 == 2'

  # A failed test's source shows that it makes up the shortage that it then reports.
  - id: tools.staged-fault
    role: begins
    tool: staged-fault
    pattern: '(side_effect|monkeypatch|[mM]ock\w*[.(]|patch\(|and_raise|[dn]o?Throw\(|^>? *raise (OS|IO|Permission)Error\().*({{shortage}}|Permission denied)|^>? *raise effect$|^> +raise MemoryError'
    matches:
      - 'with mock.patch("builtins.open", side_effect=OSError(28, "No space left on device")):'
      - 'raise OSError(errno.ENOSPC, "full")'
    rejects:
      - 'OSError: [Errno 28] No space left on device'
      - 'raise MemoryError("out of memory")'

  - id: tools.staged-fault-ends
    role: ends
    tool: staged-fault
    pattern: '^(=+ )?\d+ (failed|passed|errors?)\b.* in [\d.]+ ?s|^Ran \d+ tests? in |^\d+ examples?, \d+ fail'
    matches:
      - '===== 1 failed in 1.03s ====='
      - 'Ran 3 tests in 0.01s'
    rejects:
      - 'FAILED test_a.py::test_full'

  - id: tools.xcode
    role: begins
    tool: xcode
    pattern: '{{command}}(xcodebuild|xcpretty|xcbeautify|fastlane)\b|^▸ (Compiling|Building|Linking|Running script|Processing)|^Test Suite .* started|^❌ +/\S+\.(swift|mm?|h):\d+'
    matches:
      - '$ xcodebuild test | xcpretty'
      - '▸ Compiling A.swift'
    rejects:
      - '❌ The title is too long'

  - id: tools.sbt
    role: begins
    tool: sbt
    pattern: '{{command}}(sbt|sbtn|mill)\b|^\[info\] ([Ww]elcome to sbt|[Ll]oading (project|settings)|[Ss]et current project|[Cc]ompiling \d+ (Scala|Java))|^\[error\] (\(\S+( / \S+)*\) |Not a valid (command|key))'
    matches:
      - '$ sbt test'
      - '[info] welcome to sbt 1.9.7'
    rejects:
      - '[error] src/a.ts: SyntaxError: Unexpected token'

  - id: tools.ginkgo
    role: begins
    tool: ginkgo
    pattern: '^Running Suite: |^Will run \d+ of \d+ specs|^• (Failure|\[FAILED\])|^Summarizing \d+ Failures?:'
    matches:
      - 'Running Suite: Books Suite'
    rejects:
      - 'Running the suite'

  - id: tools.golangci-lint
    role: begins
    tool: golangci-lint
    pattern: '{{command}}golangci-lint(-action)?\b|^Running \[\S*golangci-lint '
    matches:
      - '##[group]Run golangci/golangci-lint-action@v7'
      - '+ golangci-lint run'
    rejects:
      - 'go: downloading example.org/golangci-lint v1.0.0'

  - id: tools.golangci-lint-ends
    role: ends
    tool: golangci-lint
    pattern: '{{command}}go (build|test|vet|install)\b|^\d+ issues[.:]$'
    matches:
      - '+ go build ./...'
      - '0 issues.'
    rejects:
      - 'go: downloading example.org/a v1.0.0'

  - id: tools.terraform
    role: begins
    tool: terraform
    pattern: '{{command}}(terraform|tofu|terragrunt) |^│ Error: |^Initializing (the backend|provider plugins)'
    matches:
      - '+ terraform plan'
      - '│ Error: Unsupported argument'
    rejects:
      - 'Error: Invalid value for --jobs'

  - id: tools.tasty
    role: begins
    tool: tasty
    pattern: '^Test suite \S+: RUNNING|> test \(suite: '
    matches:
      - 'Test suite spec: RUNNING...'
    rejects:
      - 'Test suite spec: PASS'

  - id: tools.testthat
    role: begins
    tool: testthat
    pattern: 'test_check\("|testthat results|^(──|══) (Failure|Error|Failed tests)|Running .testthat\.R.'
    matches:
      - '> test_check("sum")'
    rejects:
      - '-- Error: no input'

  # A step that shows how the sources differ from what a formatter or generator makes of them.
  - id: tools.diff-check
    role: begins
    tool: diff-check
    pattern: '{{command}}(git (--no-pager )?(diff(-index|-files)?|status)\b|gofmt .*-d|diff -\w*u)|{{command}}\S+ .*--diff\b|^All changes made by hooks:'
    unless: '--name-(only|status)|--(short|num)?stat\b'
    matches:
      - '##[group]Run git diff --exit-code'
      - '+ black --check --diff .'
    rejects:
      - '+ git show HEAD'
