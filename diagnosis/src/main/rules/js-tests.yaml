# Jest, Vitest, Mocha, Jasmine, Karma, Playwright, Cypress, AVA and node:test.
rules:
  - id: js-tests.jest
    tool: jest
    pattern: '^● (?P<test>.+)'
    unless: '^● (Console|Test suite failed to run|Validation Warning|Deprecation Warning)'
    category: test_failure
    signature: '{test}'
    matches:
      - '● sum › adds two numbers'
      - |
        FAIL  test/sum.test.js
        ● adds two numbers
    rejects:
      - '● Console'
      - '● Deploying to production'
      - |
        FAIL  test/sum.test.js
        ● Console

  - id: js-tests.jest-suite
    pattern: '^● Test suite failed to run|^FAIL +(\S+ +)?(?P<file>\S+\.[cm]?[jt]sx?)( \(|$)'
    category: test_failure
    priority: 46
    matches:
      - 'FAIL  test/sum.test.js (11.408s)'
    rejects:
      - 'PASS  test/fail.test.js'

  - id: js-tests.vitest
    pattern: '^FAIL +(?P<test>.*\.[cm]?[jt]sx? > .+)'
    category: test_failure
    matches:
      - 'FAIL  test/sum.test.ts > sum > adds'
    rejects:
      - '✓ test/sum.test.ts > sum > adds'

  - id: js-tests.mocha
    pattern: '^1\)( (?P<test>.+))?$'
    after: '^\d+ failing|^Failures:$'
    within: 4
    category: test_failure
    matches:
      - |
        2 failing

          1) sum adds two numbers:
    rejects:
      - |
        Steps:
        1) install

  - id: js-tests.mocha-summary
    pattern: '^[1-9]\d* failing$'
    category: test_failure
    priority: 44
    matches:
      - '2 failing'
    rejects:
      - '2 pending'

  - id: js-tests.karma
    pattern: '^(Headless)?(Chrom|Firefox|PhantomJS|Safari|IE|Edge|Electron|Mobile Safari)[^(]*\([^)]*\) (?P<test>.+) FAILED$'
    category: test_failure
    signature: '{test}'
    matches:
      - 'Chrome Headless 120.0 (Linux x86_64) sum adds FAILED'
    rejects:
      - 'Chrome 75.0 (Linux 0.0.0): Executed 3 of 9 (1 FAILED)'

  - id: js-tests.karma-error
    pattern: '^(Headless)?(Chrom|Firefox|PhantomJS|Safari|IE|Edge|Electron|Mobile Safari)[^(]*\([^)]*\) ERROR$'
    category: test_failure
    priority: 48
    blame: unknown
    matches:
      - 'Chrome 75.0.3770 (Linux 0.0.0) ERROR'
    rejects:
      - 'Chrome 75.0.3770 (Linux 0.0.0) ERROR: ''logged by a test'''

  - id: js-tests.playwright
    pattern: '^\d+\) (?P<test>(\[.+\] › )?\S+:\d+:\d+ › .+?)( ─+)?$'
    category: test_failure
    matches:
      - '1) [chromium] › login.spec.ts:9:5 › signs in ─────'
    rejects:
      - '[1/9] [chromium] › login.spec.ts:9:5 › signs in'

  - id: js-tests.qunit
    pattern: '^(Test Failed: |Module Failed: |>> Failed assertion: )'
    category: test_failure
    priority: 49
    matches:
      - 'Test Failed: adds two numbers'
    rejects:
      - 'Test Passed: adds two numbers'

  - id: js-tests.cross
    tool: js-tests
    pattern: '^(✖|✗|✕|✘|×) \S'
    unless: 'problems? \(|did not run|｢wdm｣|Build failed|\[ERROR\]'
    category: test_failure
    priority: 43
    matches:
      - |
        > app@1.0.0 test
        ✖ adds two numbers
    rejects:
      - '✖ Failed to upload'
      - |
        > app@1.0.0 test
        ✗ Build failed in 1m 12s
      - |
        > app@1.0.0 test
        ✖ 3 problems (3 errors, 0 warnings)

  - id: js-tests.assertion
    tool: js-tests
    pattern: '^AssertionError( \[ERR_ASSERTION\])?(: |$)'
    category: test_failure
    priority: 42
    matches:
      - |
        > mocha
        AssertionError [ERR_ASSERTION]: 1 == 2
    rejects:
      - '✓ throws AssertionError: on bad input'
      - |
        File "gen.py", line 3, in <module>
        AssertionError: no rows

  - id: js-tests.timeout
    pattern: '[Tt]imeout of \d+ ?ms exceeded|Exceeded timeout of \d+ ?ms|Async (callback|function) (was not invoked|did not complete) within|(Test|Hook) timed out in \d+ms'
    category: timeout
    priority: 51
    advice:
      find_slow_test: >-
        A test did not finish in time. Look for a promise that never settles; if it is only slow, allow it more
        time.
    matches:
      - 'Error: Timeout of 2000ms exceeded. For async tests and hooks, ensure "done()" is called.'
    rejects:
      - 'Using a timeout of 2000ms'

  - id: js-tests.no-browser
    pattern: 'No binary for \w+ browser|browserType\.launch: Executable doesn''t exist|Could not find (Chrome|Chromium|expected browser)|This version of ChromeDriver only supports|The Cypress binary is missing|Missing X server or \$DISPLAY|cannot open display'
    category: configure_error
    priority: 52
    advice:
      install_browser: >-
        Install the browser, in the version that the driver needs, and give it a display or run it headless.
    matches:
      - 'browserType.launch: Executable doesn''t exist at /cache/chromium/chrome'
    rejects:
      - 'Chromium 120.0 downloaded to /cache/chromium'

  - id: js-tests.browser-crashed
    pattern: 'Renderer process just crashed|Error: (Page|Target) crashed|session deleted because of page crash'
    category: process_crash
    priority: 55
    death: vanished
    blame: unknown
    advice:
      raise_memory: >-
        Browsers most often crash for want of memory or of /dev/shm. Raise both, or use fewer workers.
    matches:
      - 'We detected that the Chromium Renderer process just crashed.'
    rejects:
      - '✓ recovers when the page crashed'

  - id: js-tests.suite-failed
    role: echo
    pattern: '^Tests: +\d+ failed'
    matches:
      - 'Tests:       1 failed, 9 passed, 10 total'
    rejects:
      - 'Tests:       10 passed, 10 total'

  - id: js-tests.webdriver
    pattern: '^\[\d+-\d+\] (Error in "|FAILED in )|^CypressError: |^(Assertion)?Error: Timed out retrying'
    category: test_failure
    priority: 46
    blame: unknown
    matches:
      - '[0-0] Error in "login signs in"'
    rejects:
      - '[0-0] PASSED in chrome - login.js'

  - id: js-tests.no-capture
    pattern: '(has|have) not captured in \d+ ms|failed \d+ times \((cannot start|timeout)\)\. Giving up'
    category: test_failure
    priority: 44
    blame: unknown
    retryable: true
    matches:
      - '01 03 2024 10:00:00.000:ERROR [launcher]: ChromeHeadless failed 2 times (cannot start). Giving up.'
    rejects:
      - 'INFO [launcher]: Trying to start ChromeHeadless again (1/2).'

  - id: js-tests.unhandled
    pattern: 'Vitest caught \d+ unhandled errors? during the test run'
    category: test_failure
    priority: 48
    matches:
      - 'Vitest caught 1 unhandled error during the test run.'
    rejects:
      - 'Vitest is running in watch mode'

  - id: js-tests.passed
    role: passed
    pattern: '^Tests:? +(\d+ (skipped|todo), )*\d+ passed(, \d+ total| \(\d+\))$'
    priority: 30
    matches:
      - 'Tests:       31 passed, 31 total'
    rejects:
      - 'Tests:       1 failed, 30 passed, 31 total'

  - id: js-tests.jest-module
    pattern: '^Cannot find module ''(?P<package>[^'']+)'' from '''
    category: dependency_error
    priority: 47
    matches:
      - 'Cannot find module ''gone'' from ''a.test.js'''
    rejects:
      - 'Found module ''gone'''

  - id: js-tests.bun
    pattern: '^\(fail\) (?P<test>.+?)( \[[\d.]+m?s\])?$'
    category: test_failure
    signature: '{test}'
    matches:
      - '(fail) math > adds [0.31ms]'
    rejects:
      - '(pass) math > fails politely [0.31ms]'

  - id: js-tests.jest-matcher
    pattern: '^● (?P<test>.+)'
    followed_by: '^expect\(.*\)\.\w'
    within: 3
    category: test_failure
    signature: '{test}'
    matches:
      - |
        ● adds two numbers
        expect(received).toBe(expected) // Object.is equality
    rejects:
      - |
        ● Deploying
        Done

  - id: js-tests.timed-cross
    pattern: '^(✖|✕|✘) .* \([\d.]+ ?m?s\)$|^× .*( > |\dms\)?$)'
    unless: '(?i)\b(build|compil\w+|install\w*|upload|deploy\w*) failed'
    category: test_failure
    priority: 44
    matches:
      - '✖ adds (2.918803ms)'
      - '× adds two numbers 4ms'
    rejects:
      - '✗ Build failed in 1m 12s'
      - '× Encountered error while generating package metadata.'

  # The quoted source shows that the test made the error up.
  - id: js-tests.staged-fault
    tool: js-tests
    pattern: '{{shortage}}'
    unless: '^(> )?\d+ ?\||^●'
    followed_by: '^(> )?\d+ ?\| .*(mock|throw|new Error|reject).*{{shortage}}'
    within: 12
    category: test_failure
    priority: 85
    matches:
      - |
        ● store › reports a full disk
        ENOSPC: no space left on device
        > 12 |   write.mockRejectedValue(new Error('ENOSPC: no space left on device'));
    rejects:
      - |
        ● store › saves
        ENOSPC: no space left on device
        > 12 |   await writeFile(path, data);
