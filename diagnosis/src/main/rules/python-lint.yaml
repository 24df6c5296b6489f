# flake8, Ruff, Pylint, mypy, Pyright, Black, isort and pre-commit.
rules:
  - id: python-lint.code
    pattern: '^(?P<file>\S+\.(pyi?|ipynb)):\d+:\d+: \[?(?P<symbol>[A-Z]{1,4}\d\d\d\d?)\b'
    category: lint_error
    priority: 49
    matches:
      - 'app/a.py:1:1: F401 ''os'' imported but unused'
    rejects:
      - 'app/a.py:1:1: note: see the documentation'

  - id: python-lint.ruff
    pattern: '^(?P<symbol>[FEWIBDS]\d\d\d|(UP|RUF|SIM|PLR|PLC|PLW|ARG|ANN|RET|PTH|TID|TRY|PERF)\d+|invalid-syntax:) \S'
    followed_by: '^--> (?P<file>\S+\.pyi?):\d+:\d+$'
    within: 1
    category: lint_error
    priority: 49
    matches:
      - |
        F401 [*] `os` imported but unused
         --> app/a.py:1:8
      - |
        invalid-syntax: Expected an identifier
         --> a.py:1:5
    rejects:
      - |
        E501 is ignored in this project
        All checks passed!

  - id: python-lint.pylint
    pattern: '^\*{13} Module (?P<package>\S+)'
    category: lint_error
    priority: 48
    matches:
      - '************* Module app.a'
    rejects:
      - 'Your code has been rated at 10.00/10'

  - id: python-lint.types
    pattern: '^(?P<file>\S+\.pyi?):\d+(:\d+)?(:| -) error: '
    category: lint_error
    priority: 51
    matches:
      - 'app/a.py:9: error: Incompatible return value type (got "int", expected "str")  [return-value]'
    rejects:
      - 'app/a.py:9: note: Revealed type is "int"'

  - id: python-lint.format
    pattern: '^[Ww]ould reformat:? (?P<file>\S+)|^ERROR: \S+ Imports are incorrectly sorted|^error: cannot format \S+: '
    category: lint_error
    advice:
      format: Run the formatter and commit what it changes.
    matches:
      - 'would reformat /src/app/a.py'
      - 'error: cannot format a.py: Cannot parse: 1:4'
    rejects:
      - '9 files would be left unchanged.'

  - id: python-lint.hook
    pattern: '^(?P<symbol>\S.*?)\.{3,}Failed$'
    category: lint_error
    priority: 47
    matches:
      - 'trim trailing whitespace.................................................Failed'
    rejects:
      - 'black....................................................................Passed'

  - id: python-lint.bandit
    pattern: '^>> Issue: \[(?P<symbol>B\d+)'
    category: lint_error
    matches:
      - '>> Issue: [B602:subprocess_popen_with_shell_equals_true] subprocess call with shell=True'
    rejects:
      - 'No issues identified.'

  - id: python-lint.crashed
    pattern: 'error: INTERNAL ERROR -- Please try using mypy'
    category: compiler_crash
    priority: 60
    matches:
      - 'a.py:3: error: INTERNAL ERROR -- Please try using mypy master on GitHub:'
    rejects:
      - 'a.py:3: error: Name "INTERNAL" is not defined'
