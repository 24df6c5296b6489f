# GHC, Cabal, Stack and their test frameworks.
rules:
  - id: haskell.error
    pattern: '^(?P<file>\S+\.(l?hs|hsc|purs)):(\d+:\d+(-\d+)?|\(\d+,\d+\)-\(\d+,\d+\)): error\b'
    category: compile_error
    priority: 51
    matches:
      - 'src/A.hs:9:5: error: [GHC-88464]'
    rejects:
      - 'src/A.hs:9:5: warning: [-Wunused-imports]'

  - id: haskell.error-old
    pattern: '^(?P<file>\S+\.l?hs):\d+:\d+:$'
    followed_by: '^(Not in scope|Couldn''t match|No instance for|Could not (find module|deduce)|parse error|Ambiguous)'
    within: 1
    category: compile_error
    priority: 46
    matches:
      - |
        src/A.hs:9:5:
            Not in scope: 'render'
    rejects:
      - |
        src/A.hs:9:5:
            Warning: Defined but not used: 'n'

  - id: haskell.panic
    pattern: 'panic! \(the ''impossible'' happened\)'
    category: compiler_crash
    matches:
      - 'ghc: panic! (the ''impossible'' happened)'
    rejects:
      - 'Compiling GHC.Utils.Panic'

  - id: haskell.killed
    pattern: 'ExitFailure \(-9\)|The build process was killed \(i\.e\. SIGKILL\)'
    category: out_of_memory
    priority: 68
    death: sigkill
    process: ghc
    matches:
      - 'Process exited with code: ExitFailure (-9) (THIS MAY INDICATE OUT OF MEMORY)'
    rejects:
      - 'Process exited with code: ExitFailure 1'

  - id: haskell.heap
    pattern: ': [Hh]eap (exhausted|overflow)|internal error: Unable to commit \d+ bytes'
    category: out_of_memory
    advice:
      raise_heap: Raise the runtime's heap limit with +RTS -M.
    matches:
      - 'ghc: Heap exhausted;'
      - 'ghc: internal error: Unable to commit 1048576 bytes of memory'
    rejects:
      - '412,120 bytes allocated in the heap'

  - id: haskell.resolve
    pattern: '(cabal\S*: |^)Could not resolve dependencies:|While constructing the build plan|Encountered missing (or private )?dependencies|Stack failed to construct a build plan'
    category: dependency_error
    matches:
      - 'cabal: Could not resolve dependencies:'
    rejects:
      - 'Resolving dependencies...'

  - id: haskell.test
    pattern: '^### (Failure|Error) in|\*\*\* Failed! (Falsifi|Exception)|: \[Failed\]$'
    category: test_failure
    priority: 47
    matches:
      - '### Failure in: sum:0'
    rejects:
      - '### Success in: sum:0'

  - id: haskell.hlint
    pattern: '^(?P<file>\S+\.hs):[\d:(),-]+: (Suggestion|Warning|Error): (Use|Redundant|Eta|Avoid|Move|Unused LANGUAGE)'
    category: lint_error
    priority: 45
    matches:
      - 'src/A.hs:9:5: Warning: Redundant bracket'
    rejects:
      - 'src/A.hs:9:5: warning: [-Wunused-imports]'

  - id: haskell.gave-up
    role: echo
    pattern: '^Test suite \S+: FAIL|^-- +While building (custom Setup.hs for )?package|^cabal: Failed to build'
    matches:
      - 'Test suite spec: FAIL'
    rejects:
      - 'Test suite spec: PASS'

  - id: haskell.hspec
    pattern: '^1\) (?P<test>.+)'
    after: '^\S+\.hs:\d+(:\d+)?:$'
    within: 1
    category: test_failure
    matches:
      - |
        test/SumSpec.hs:9:5:
        1) Sum adds two numbers
    rejects:
      - |
        Steps:
        1) Install the compiler

  - id: haskell.doctest
    pattern: '\.hs:\d+: failure in expression '
    category: test_failure
    priority: 48
    matches:
      - 'src/Sum.hs:9: failure in expression `add 1 2'''
    rejects:
      - 'Examples: 9  Tried: 9  Errors: 0  Failures: 0'

  - id: haskell.tasty
    tool: tasty
    pattern: ': +FAIL( \([\d.]+s\))?$'
    unless: '^(Result|Test suite \S+): '
    category: test_failure
    priority: 47
    matches:
      - |
        Test suite spec: RUNNING...
        adds two numbers: FAIL (0.01s)
    rejects:
      - 'Health check: FAIL'
      - |
        Test suite spec: RUNNING...
        Test suite spec: FAIL
