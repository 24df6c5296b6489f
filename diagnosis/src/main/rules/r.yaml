rules:
  - id: r.dependency
    pattern: 'ERROR: dependenc(y|ies) .* (is|are) not available|there is no package called|Packages? (required|suggested) but not available'
    unless: '(?i)^warning'
    category: dependency_error
    matches:
      - 'ERROR: dependency ''curl'' is not available for package ''httr'''
    rejects:
      - 'Warning: there is no package called ''curl'''

  - id: r.test
    tool: testthat
    pattern: '^(──|--) (Failure|Error)(:| \()|^(── |-- )?\d+(\. Failure|\. Error)(:| \()'
    category: test_failure
    matches:
      - '── Failure (''test-sum.R:3:3''): adds ──────'
    rejects:
      - '── Skipped tests (1) ──────'
      - '1. Error: no input'

  - id: r.check
    pattern: '^(\* |❯ )checking .* \.\.\. (ERROR|WARNING)$'
    category: lint_error
    priority: 44
    matches:
      - '* checking Rd \usage sections ... WARNING'
    rejects:
      - '* checking Rd \usage sections ... NOTE'

  - id: r.memory
    pattern: 'cannot allocate vector of size|vector memory (exhausted|limit of)'
    category: out_of_memory
    matches:
      - 'Error: cannot allocate vector of size 7.5 Gb'
    rejects:
      - 'Vcells  412000  3.2  8388608 64.0'

  - id: r.crashed
    pattern: '\*\*\* caught (segfault|bus error|illegal operation) \*\*\*'
    category: process_crash
    priority: 62
    death: crash
    process: R
    matches:
      - '*** caught segfault ***'
    rejects:
      - '*** installing help indices'

  - id: r.error
    pattern: '^Error in \S.* :( |$)|^Quitting from lines \d'
    category: unknown
    priority: 37
    blame: code
    matches:
      - 'Error in read.csv(path) : no lines available in input'
    rejects:
      - 'Warning in read.csv(path) : incomplete final line'

  - id: r.gave-up
    role: echo
    pattern: '^Execution halted$|^ERROR: (compilation|configuration|lazy loading) failed for package|had non-zero exit status$'
    matches:
      - 'Execution halted'
    rejects:
      - '* DONE (httr)'

  - id: r.example
    pattern: '^Running (examples|the tests) in .* failed'
    category: test_failure
    priority: 48
    matches:
      - 'Running examples in ''sum-Ex.R'' failed'
    rejects:
      - '* checking examples ... OK'

  - id: r.system-library
    pattern: '^-+ \[?ANTICONF( ERROR)?\]? -+|^Configuration failed (because|to find) '
    category: configure_error
    priority: 51
    advice:
      install_package: Install the system library that the package names.
    matches:
      - 'Configuration failed because libcurl was not found. Try installing:'
    rejects:
      - 'Using PKG_LIBS=-lcurl'
