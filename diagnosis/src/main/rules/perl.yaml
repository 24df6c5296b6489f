# Perl, its installers, and the Test Anything Protocol.
rules:
  - id: perl.module-missing
    pattern: 'Can''t locate (?P<package>\S+\.pm) in @INC'
    category: dependency_error
    priority: 51
    advice:
      install_module: Install {package}, or declare it as a prerequisite.
    matches:
      - 'Can''t locate No/Pe.pm in @INC (you may need to install the No::Pe module)'
    rejects:
      - 'Can''t locate object method "new" via package "Sum" at gen.pl line 3.'

  - id: perl.syntax
    pattern: '^(syntax error at \S+ line \d|Global symbol ".*" requires explicit package|Bareword ".*" not allowed|Missing right curly)'
    category: compile_error
    priority: 49
    matches:
      - 'syntax error at lib/A.pm line 9, near "}"'
    rejects:
      - 'lib/A.pm syntax OK'
      - 'syntax error at or near "FROM"'

  - id: perl.test
    pattern: '^# +Failed test\b'
    unless: '\(TODO\)'
    category: test_failure
    matches:
      - '#   Failed test ''adds'''
    rejects:
      - '#   Failed (TODO) test ''adds'''

  - id: perl.tap
    pattern: '^not ok \d+ ?(?P<test>.*)'
    unless: '(?i)# *(TODO|SKIP)'
    category: test_failure
    signature: '{test}'
    matches:
      - 'not ok 1 - adds'
    rejects:
      - 'not ok 2 - subtracts # SKIP no database'

  - id: perl.harness
    pattern: 'Dubious, test returned \d|^# Looks like (you failed|your test (exited|died))|Failed \d+/\d+ subtests|^Bail out!'
    category: test_failure
    priority: 46
    matches:
      - 't/sum.t ..... Dubious, test returned 1 (wstat 256, 0x100)'
    rejects:
      - 't/sum.t ..... ok'

  - id: perl.automake
    pattern: '^(FAIL|XPASS): (?P<test>\S+)($| \d+ | \(|: \w+\.Test\w+$)'
    category: test_failure
    priority: 46
    matches:
      - 'FAIL: test-sum'
    rejects:
      - '# FAIL:  0'
      - 'FAIL: the image is too large'

  - id: perl.critic
    pattern: 'at line \d+, column \d+\..*\(Severity: \d\)'
    category: lint_error
    priority: 48
    matches:
      - 'Code before strictures are enabled at line 3, column 1.  See page 429 of PBP.  (Severity: 5)'
    rejects:
      - 'lib/A.pm source OK'

  - id: perl.cpanm
    pattern: '^! (Installing \S+ failed|Couldn''t find module or a distribution|Installing the dependencies failed|Configure failed for)'
    category: dependency_error
    priority: 46
    matches:
      - '! Installing DBD::Pg failed. See build.log for details.'
    rejects:
      - 'Successfully installed DBD-Pg-3.18'

  - id: perl.died
    pattern: '^(Can''t (locate object method|call method|open|use)|Undefined subroutine|Died) .*at \S+ line \d+'
    category: unknown
    priority: 32
    blame: code
    matches:
      - 'Undefined subroutine &main::sum called at gen.pl line 3.'
    rejects:
      - 'Use of uninitialized value $n at gen.pl line 3.'

  - id: perl.gave-up
    role: echo
    pattern: '^BEGIN failed--compilation aborted|^Compilation failed in require|^Result: FAIL$'
    matches:
      - 'Result: FAIL'
    rejects:
      - 'Result: PASS'

  - id: perl.passed
    role: passed
    pattern: '^Result: PASS$'
    matches:
      - 'Result: PASS'
    rejects:
      - 'Result: NOTESTS'
