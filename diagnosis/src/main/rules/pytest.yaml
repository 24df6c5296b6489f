rules:
  - id: pytest.failure
    tool: pytest
    pattern: '^___+ (?P<test>.+?) ___+$'
    unless: 'ERROR collecting| summary |coverage: |^_+ _'
    category: test_failure
    signature: '{test}'
    matches:
      - '____________________ test_adds ____________________'
    rejects:
      - '____________________ summary ____________________'
      - '__________ Deploying __________'

  - id: pytest.reason
    pattern: '^E   +\S'
    after: '^___+ (?P<test>\S+(\[.*\])?|ERROR at .+) ___+$'
    within: 200
    category: test_failure
    priority: 51
    signature: '{test}'
    matches:
      - |
        ________ test_adds ________
        >       assert add(1, 1) == 3
        E       assert 2 == 3
    rejects:
      - |
        ________ ERROR collecting tests/test_a.py ________
        E   ModuleNotFoundError: No module named 'yaml'

  - id: pytest.collection
    pattern: '^_+ ERROR collecting (?P<file>\S+)'
    category: test_failure
    priority: 46
    matches:
      - '________ ERROR collecting tests/test_a.py ________'
    rejects:
      - 'collecting ... collected 9 items'

  - id: pytest.import
    pattern: '^E +(ModuleNotFoundError|ImportError): '
    category: dependency_error
    priority: 49
    advice:
      install_module: Install the module in the build's environment, or pin the version that still has the name.
    matches:
      - 'E   ModuleNotFoundError: No module named ''yaml'''
    rejects:
      - 'E   AssertionError: ImportError was not raised'

  - id: pytest.summary
    pattern: '^(FAILED|ERROR) (?P<test>\S+\.py::\S+)'
    category: test_failure
    priority: 47
    signature: '{test}'
    matches:
      - 'FAILED tests/test_sum.py::test_adds - assert 1 == 2'
    rejects:
      - 'XFAIL tests/test_sum.py::test_overflows'

  - id: pytest.progress
    pattern: '^(?P<test>\S+\.py::\S+) (FAILED|ERROR)\b'
    category: test_failure
    priority: 45
    signature: '{test}'
    matches:
      - 'tests/test_sum.py::test_adds FAILED [ 50%]'
    rejects:
      - 'tests/test_sum.py::test_adds PASSED [ 50%]'

  - id: pytest.timeout
    pattern: 'Failed: Timeout (>|\(>)[\d.]+s|\+{5,} Timeout \+{5,}'
    category: timeout
    priority: 58
    matches:
      - 'E   Failed: Timeout >300.0s'
    rejects:
      - 'timeout: 300.0s'

  - id: pytest.failed
    role: echo
    pattern: '^=+ .*\b\d+ (failed|errors?)\b.* in [\d.]+ ?s'
    matches:
      - '===== 1 failed, 9 passed in 0.31s ====='
    rejects:
      - '===== 9 passed, 1 xfailed in 0.31s ====='

  - id: pytest.passed
    role: passed
    pattern: '^=+ \d+ passed.* in [\d.]+ ?s'
    unless: '\d (failed|error)'
    matches:
      - '===== 9 passed, 1 xfailed in 0.31s ====='
    rejects:
      - '===== 9 passed, 1 error in 0.31s ====='

  - id: pytest.no-tests
    pattern: 'no tests ran in [\d.]+s|^ERROR: file or directory not found: |^No tests found, exiting with code 1'
    category: configure_error
    priority: 44
    blame: code
    advice:
      fix_configuration: 'The runner found no tests. Check its paths, its filters and the working directory.'
    matches:
      - '===== no tests ran in 0.01s ====='
    rejects:
      - '===== 9 passed in 0.01s ====='

  - id: pytest.conftest
    pattern: '^(ImportError|ConftestImportFailure) while loading conftest|^INTERNALERROR> \w+(\.\w+)*(Error|Exception): '
    category: unknown
    priority: 44
    blame: code
    matches:
      - 'ImportError while loading conftest ''/src/tests/conftest.py''.'
    rejects:
      - 'Loading conftest ''/src/tests/conftest.py'''
