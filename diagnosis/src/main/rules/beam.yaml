# Erlang and Elixir.
rules:
  - id: beam.erlang
    pattern: '^(?P<file>\S+\.[ehxy]rl):\d+(:\d+)?: \S'
    unless: 'Warning: '
    category: compile_error
    priority: 47
    matches:
      - 'src/sum.erl:9: variable ''N'' is unbound'
    rejects:
      - 'src/sum.erl:9: Warning: variable ''N'' is unused'

  - id: beam.elixir
    pattern: '^\*\* \((Compile|Syntax|TokenMissing|MismatchedDelimiter)Error\)|Compilation failed due to warnings'
    category: compile_error
    matches:
      - '** (CompileError) lib/sum.ex:9: undefined function add/2'
    rejects:
      - '** (ArgumentError) argument error'

  - id: beam.exunit
    pattern: '^\d+\) (?P<test>(test|doctest|property) .+ \([A-Z][\w.]+\))$'
    category: test_failure
    signature: '{test}'
    matches:
      - '1) test adds two numbers (SumTest)'
    rejects:
      - '* test adds two numbers (0.02ms)'

  - id: beam.common-test
    pattern: '^(?P<test>\w+:\w+) failed on line \d+$|_SUITE:\w+ failed$|\.\.\.\*(failed|timed out)\*|^%%% \w+_SUITE ==> .*FAILED'
    category: test_failure
    matches:
      - 'sum_SUITE:adds failed on line 19'
    rejects:
      - '%%% sum_SUITE ==> adds: OK'

  - id: beam.dependencies
    pattern: '^\*\* \(Mix\) (Can''t continue due to errors on dependencies|Hex dependency resolution failed|No (matching version|package with name))|^===> (Package not found|Failed to fetch and copy dep)|^Failed to use "'
    category: dependency_error
    matches:
      - '** (Mix) Can''t continue due to errors on dependencies'
    rejects:
      - '** (Mix) The task "pack" could not be found'

  - id: beam.format
    pattern: 'mix format failed due to --check-formatted|^┃ \[[CRFWD]\] [↑↗→↘↓]'
    category: lint_error
    matches:
      - '** (Mix) mix format failed due to --check-formatted.'
    rejects:
      - 'mix format --check-formatted'

  - id: beam.out-of-memory
    pattern: '_alloc: Cannot (re)?allocate \d+ bytes'
    category: out_of_memory
    matches:
      - 'eheap_alloc: Cannot allocate 1318267840 bytes of memory (of type "heap").'
    rejects:
      - 'eheap_alloc: 1318267840 bytes in use'

  - id: beam.crashed
    pattern: '[Ii]nit terminating in do_boot|^Kernel pid terminated|^System process <[\d.]+> terminated'
    category: process_crash
    priority: 48
    advice:
      read_trace: 'Read the stack trace under this line, down to the first frame in the project''s own code.'
    matches:
      - 'init terminating in do_boot ({undef,[{sum,start,[],[]}]})'
    rejects:
      - 'Kernel poll is enabled'

  - id: beam.exception
    pattern: '^\*\* \([A-Z][\w.]*\) |^escript: exception '
    category: unknown
    priority: 36
    blame: code
    matches:
      - '** (ArgumentError) argument error'
    rejects:
      - '** Generic server sum started'

  - id: beam.dialyzer
    pattern: '^(Total errors: [1-9]\d*, Skipped|===> Warnings occurred running dialyzer)'
    category: lint_error
    priority: 43
    matches:
      - 'Total errors: 2, Skipped: 0'
    rejects:
      - 'Total errors: 0, Skipped: 0'

  - id: beam.diagnostic
    pattern: '^error: '
    followed_by: '^└─ (?P<file>\S+\.exs?):\d+'
    within: 8
    category: compile_error
    priority: 51
    matches:
      - |
        error: undefined variable "n"
          └─ lib/sum.ex:9:5: Sum.add/2
    rejects:
      - |
        warning: variable "n" is unused
          └─ lib/sum.ex:9:5: Sum.add/2

  - id: beam.compilation-failed
    pattern: '^== Compilation error (in|on) file'
    category: compile_error
    priority: 35
    matches:
      - '== Compilation error in file lib/sum.ex =='
    rejects:
      - 'Compiling 3 files (.ex)'
