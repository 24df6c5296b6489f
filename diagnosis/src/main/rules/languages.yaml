# Dart, OCaml, Julia, Lua, Zig, Nim, D, Crystal, Elm and Protocol Buffers.
rules:
  - id: languages.dart
    pattern: '^(?P<file>\S+\.dart):\d+:\d+: Error: '
    category: compile_error
    priority: 49
    matches:
      - 'lib/a.dart:9:3: Error: Method not found: ''render''.'
    rejects:
      - 'lib/a.dart:9:3: Warning: Operand of null-aware operation is never null.'

  - id: languages.dart-analyzer
    pattern: '^(error|warning) [•-] .*\.dart:\d+:\d+'
    category: lint_error
    priority: 49
    matches:
      - 'error • Undefined name ''n'' • lib/a.dart:9:3 • undefined_identifier'
    rejects:
      - 'info • Unused import • lib/a.dart:1:8 • unused_import'

  - id: languages.dart-test
    pattern: '^\d\d:\d\d \+\d+( ~\d+)? -\d+: (?P<test>.+) \[E\]$'
    category: test_failure
    signature: '{test}'
    matches:
      - '00:02 +3 -1: sum adds [E]'
    rejects:
      - '00:02 +3: All tests passed!'

  - id: languages.ocaml
    pattern: '^File "(?P<file>[^"]+)", lines? [\d-]+, characters [\d-]+:$'
    followed_by: '^Error( \(.*\))?: '
    within: 8
    category: compile_error
    matches:
      - |
        File "sum.ml", line 9, characters 2-8:
        Error: Unbound value render
    rejects:
      - |
        File "sum.ml", line 9, characters 2-8:
        Warning 26: unused variable n.

  - id: languages.opam
    pattern: '^\[ERROR\] (Package conflict|No package named|No solution for)'
    category: dependency_error
    matches:
      - '[ERROR] Package conflict!'
    rejects:
      - '[WARNING] Running as root is not recommended'

  - id: languages.julia-test
    pattern: '(Test Failed|Error During Test) at (?P<file>\S+\.jl):\d+'
    category: test_failure
    matches:
      - 'sums: Test Failed at /src/test/runtests.jl:9'
    rejects:
      - 'Test Summary: | Pass  Total'

  - id: languages.julia-resolve
    pattern: 'Unsatisfiable requirements detected for package|ArgumentError: Package \w+ not found'
    category: dependency_error
    matches:
      - 'ERROR: Unsatisfiable requirements detected for package Plots [91a5bcdd]:'
    rejects:
      - 'Resolving package versions...'

  - id: languages.julia
    pattern: '^ERROR: (LoadError|UndefVarError|MethodError): '
    unless: 'Some tests did not pass'
    category: unknown
    priority: 39
    blame: code
    matches:
      - 'ERROR: LoadError: UndefVarError: `n` not defined'
    rejects:
      - 'ERROR: LoadError: Some tests did not pass: 8 passed, 1 failed'

  - id: languages.lua
    pattern: '^\S*(lua: |luac: |luajit: |lua5\.\d: )(?P<file>\S+):\d+: '
    category: unknown
    priority: 42
    blame: code
    matches:
      - 'lua: sum.lua:9: attempt to index a nil value (global ''n'')'
    rejects:
      - 'Lua 5.4.6  Copyright (C) 1994-2023'

  - id: languages.lua-test
    pattern: '^(Failure|Error) (→|->) (?P<file>\S+\.lua) @ \d+|^\[ +(FAILED|ERROR) +\] \S+\.lua'
    category: test_failure
    matches:
      - 'Failure → spec/sum_spec.lua @ 9'
    rejects:
      - 'Pending → spec/sum_spec.lua @ 9'

  - id: languages.luacheck
    pattern: '^(?P<file>\S+\.lua):\d+:\d+: (\([EW]\d+\) |unused |accessing undefined|setting non-standard|line (is too long|contains))'
    category: lint_error
    priority: 47
    matches:
      - 'sum.lua:9:7: unused variable ''n'''
    rejects:
      - 'Checking sum.lua   OK'

  - id: languages.nim-d
    pattern: '^(?P<file>\S+\.(nim|di?))\(\d+(, ?\d+)?\):? Error: '
    category: compile_error
    matches:
      - 'sum.nim(9, 3) Error: undeclared identifier: ''n'''
    rejects:
      - 'sum.nim(9, 3) Warning: imported and not used: ''os'''

  - id: languages.elm
    pattern: '^-- [A-Z ]{6,} -{3,} (?P<file>\S+\.elm)$'
    category: compile_error
    matches:
      - '-- TYPE MISMATCH ---------- src/Main.elm'
    rejects:
      - '-- Compiling ---------- src/Main.elm'

  - id: languages.protobuf
    pattern: '^(?P<file>\S+\.proto):\d+:\d+: ?\S'
    unless: '(?i)warning'
    category: compile_error
    priority: 48
    matches:
      - 'api/a.proto:9:3: "Stamp" is not defined.'
    rejects:
      - 'api/a.proto:9:3: warning: Import b.proto is unused.'

  - id: languages.solidity
    pattern: '^(ParserError|DeclarationError|TypeError|CompilerError): |^Error \(\d+\): '
    followed_by: '^--> (?P<file>\S+\.sol):\d+'
    within: 1
    category: compile_error
    priority: 48
    matches:
      - |
        DeclarationError: Undeclared identifier.
         --> contracts/A.sol:9:5:
    rejects:
      - |
        TypeError: n is not a function
            at main (deploy.js:9:5)

  - id: languages.hardware-description
    pattern: '^%Error(-\w+)?: |^ERROR: \[(Synth|VRFC|Place|Route|DRC) '
    category: compile_error
    priority: 49
    matches:
      - '%Error: top.v:9:3: Can''t find definition of variable: ''clk'''
    rejects:
      - '%Warning-UNUSED: top.v:9:3: Signal is not used: ''clk'''

  - id: languages.licence
    pattern: '(?i)license checkout failed|failed to (check ?out|obtain) (a |the )?license|Licensed number of users already reached'
    category: resource_limit
    priority: 60
    retryable: true
    advice:
      free_licence: No licence could be had. Retry when a seat is free, and check the licence server.
    matches:
      - 'Error: License checkout failed.'
    rejects:
      - 'License checkout succeeded.'

  - id: languages.dart-heap
    pattern: 'Exhausted heap space, trying to allocate'
    category: out_of_memory
    blame: unknown
    advice:
      raise_heap: 'The Dart VM reached its own heap limit. Raise --old_gen_heap_size.'
    matches:
      - 'Exhausted heap space, trying to allocate 34359738384 bytes.'
    rejects:
      - 'Scavenge freed heap space, 4096 bytes'

  - id: languages.robot
    pattern: '^(?P<test>\S.*?) +\| FAIL \|$'
    category: test_failure
    matches:
      - 'Login Works          | FAIL |'
    rejects:
      - 'Login Works          | PASS |'
