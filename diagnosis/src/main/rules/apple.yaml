# Xcode, Swift, CocoaPods and fastlane.
rules:
  - id: apple.test
    pattern: 'error: (?P<test>-\[\S+ \S+\]|\w+\.test\w+) : '
    category: test_failure
    priority: 52
    signature: '{test}'
    matches:
      - '/src/SumTests.swift:12: error: -[AppTests.SumTests testAdds] : XCTAssertEqual failed: ("1") is not equal to ("2")'
    rejects:
      - '/src/SumTests.swift:12: error: cannot find ''sum'' in scope'

  - id: apple.test-case
    pattern: '^Test [Cc]ase ''(?P<test>.+)'' failed|^✘ Test .* (recorded an issue|failed)|^✗ test\w+, '
    category: test_failure
    matches:
      - 'Test Case ''-[AppTests.SumTests testAdds]'' failed (0.003 seconds).'
    rejects:
      - 'Test Case ''-[AppTests.SumTests testAdds]'' passed (0.003 seconds).'

  - id: apple.test-summary
    pattern: '^Failing tests:$|^Testing failed:$'
    category: test_failure
    priority: 42
    matches:
      - 'Failing tests:'
    rejects:
      - 'Failing tests: none'

  - id: apple.pretty-error
    tool: xcode
    pattern: '^(❌|⌦|\[x\]) +\S'
    category: compile_error
    priority: 48
    matches:
      - '❌  /src/A.swift:3:9: cannot find ''n'' in scope'
    rejects:
      - '⚠️  /src/A.swift:3:9: variable ''n'' was never used'
      - '❌ The title is too long'

  - id: apple.compiler-crash
    pattern: 'failed due to signal:? (4|5|6|10|11)\b|^error: (Segmentation fault: 11|Abort trap: 6|Illegal instruction: 4)'
    category: compiler_crash
    death: crash
    matches:
      - '<unknown>:0: error: compile command failed due to signal 11 (use -v to see invocation)'
    rejects:
      - 'error: compile command failed due to signal 9 (use -v to see invocation)'

  - id: apple.signing
    pattern: 'No profiles for ''.*'' were found|requires a (development team|provisioning profile)|No signing certificate|Code ?[Ss]ign(ing)? [Ee]rror|errSecInternalComponent|Provisioning profile .* (doesn''t|has expired)'
    category: configure_error
    priority: 52
    advice:
      fix_signing: >-
        Install the certificate and profile in an unlocked keychain, or build with CODE_SIGNING_ALLOWED=NO.
    matches:
      - 'error: No profiles for ''org.example.app'' were found'
    rejects:
      - 'Signing Identity: "Apple Development"'

  - id: apple.xcodebuild
    pattern: '^xcodebuild: error: |^(xcrun|xcode-select): error: |Unable to find a (destination|device) matching'
    category: configure_error
    priority: 49
    matches:
      - 'xcodebuild: error: Unable to find a destination matching the provided destination specifier:'
    rejects:
      - 'xcodebuild: WARNING: Using the first of multiple matching destinations:'

  - id: apple.pods
    pattern: 'CocoaPods could not find compatible versions|\[!\] (Unable to (find a specification|satisfy the following)|No podspec found)|The sandbox is not in sync with the Podfile\.lock|error: ([Dd]ependencies could not be resolved|Could not resolve package dependencies)'
    category: dependency_error
    advice:
      update_pods: Update the package index and install again; check the lock file against the manifest.
    matches:
      - '[!] CocoaPods could not find compatible versions for pod "Charts":'
    rejects:
      - '[!] CocoaPods did not set the base configuration of your project'

  - id: apple.pods-network
    pattern: '\[!\] CDN: .*(couldn''t be downloaded|Repo update failed)'
    category: network_error
    matches:
      - '[!] CDN: trunk URL couldn''t be downloaded: https://cdn.example.org/a Response: Timeout was reached'
    rejects:
      - '[!] CDN: trunk Relative path: all_pods.txt exists!'

  - id: apple.pod-lint
    pattern: '^- ERROR \| |\[!\] \S+ did not pass validation'
    category: lint_error
    priority: 47
    matches:
      - '- ERROR | [iOS] file patterns: The `source_files` pattern did not match any file.'
    rejects:
      - '- WARN  | summary: The summary is not meaningful.'

  - id: apple.swiftlint
    pattern: '^{{file}}:\d+(:\d+)?: error: (.* Violation: |\([a-z]\w+\) [A-Z])'
    category: lint_error
    priority: 52
    matches:
      - '/src/A.swift:3:1: error: Line Length Violation: Line should be 120 characters or less (line_length)'
      - '/src/A.swift:3:1: error: (indent) Indent code in accordance with the scope level.'
    rejects:
      - '/src/A.swift:3:1: warning: Line Length Violation: Line is too long (line_length)'

  - id: apple.trap
    pattern: '\.swift:\d+: (Fatal error|Precondition failed)|Terminating app due to uncaught exception|Early unexpected exit, operation never finished'
    category: process_crash
    priority: 54
    death: crash
    advice:
      read_trace: 'Read the stack trace under this line, down to the first frame in the project''s own code.'
    matches:
      - 'App/A.swift:9: Fatal error: Unexpectedly found nil while unwrapping an Optional value'
    rejects:
      - '/src/A.swift:9:3: warning: code after ''fatalError'' will never be executed'

  - id: apple.tool-error
    pattern: '^\[!\] .*(?i:error|fail|unable|could ?n|can.?(no)?t |invalid|missing|\bno \S|\bnot \w)'
    category: unknown
    priority: 33
    matches:
      - '[!] Error building the application - see the log above'
    rejects:
      - '[✔] Building the application'
      - '[!] Automatically assigning platform `iOS` with version `12.0`'

  - id: apple.failed
    role: failed
    pattern: '^\*\* (BUILD|TEST|ARCHIVE|TEST EXECUTE) FAILED \*\*'
    matches:
      - '** BUILD FAILED **'
    rejects:
      - '** BUILD SUCCEEDED **'

  - id: apple.gave-up
    role: echo
    pattern: '^The following build commands failed|^Command \S+ failed with a nonzero exit code'
    matches:
      - 'The following build commands failed:'
    rejects:
      - 'Command line invocation:'

  - id: apple.passed
    role: passed
    pattern: '^\*\* (BUILD|TEST|ARCHIVE) SUCCEEDED \*\*'
    matches:
      - '** TEST SUCCEEDED **'
    rejects:
      - '** CLEAN SUCCEEDED **'
