rules:
  - id: go.killed
    pattern: '/(?P<process>compile|link|asm|cgo|vet|gcc|g\+\+): signal: killed'
    category: out_of_memory
    priority: 73
    death: sigkill
    matches:
      - 'example.org/a: /usr/local/go/pkg/tool/linux_amd64/compile: signal: killed'
    rejects:
      - 'example.org/a: /usr/local/go/pkg/tool/linux_amd64/compile: signal: segmentation fault'

  - id: go.error
    pattern: '^(vet: )?(?P<file>\S+\.go):\d+:\d+: \S'
    category: compile_error
    priority: 49
    matches:
      - './main.go:9:2: undefined: render'
    rejects:
      - 'main_test.go:9: got 1, want 2'

  - id: go.error-old
    pattern: '^(?P<file>\S+\.go):\d+: (undefined: |syntax error|cannot use |imported and not used|\S+ declared and not used|(too many|not enough) arguments)'
    category: compile_error
    priority: 49
    matches:
      - 'main.go:9: undefined: render'
    rejects:
      - 'sum_test.go:9: got 1, want 2'

  - id: go.lint
    pattern: '^(::error.*::|##\[error\])?(?P<file>\S+\.go):\d+(:\d+)?: .* \((?P<symbol>errcheck|govet|staticcheck|unused|gosimple|ineffassign|revive|gofmt|gofumpt|goimports|gosec|gocritic|misspell|lll|gocyclo|golint|unparam|stylecheck|gci|[a-z]+lint|[a-z]+check|(SA|ST|S|U)\d{4})\)$|\.go:\d+:\d+: (exported \w+ \S+ should have|.* (format %\w has arg|passes lock by value|copies lock value|call has arguments but no formatting)|unreachable code|struct field tag)|\.go:\d+:\d+: (self-assignment of|the cancel function .* (is not used|should be called)|.* struct literal uses unkeyed fields|loop variable \w+ captured by|.* call has (possible \w+ )?formatting directive)'
    category: lint_error
    matches:
      - 'api/h.go:41:12: Error return value of `w.Write` is not checked (errcheck)'
      - 'main.go:2:18: self-assignment of x'
    rejects:
      - 'api/h.go:41:12: undefined: render'

  - id: go.test
    pattern: '^--- FAIL: (?P<test>\S+)'
    category: test_failure
    signature: '{test}'
    matches:
      - '--- FAIL: TestSum (0.03s)'
    rejects:
      - '--- PASS: TestSum (0.03s)'

  - id: go.subtest
    pattern: '^--- FAIL: (?P<test>[^\s/]+/\S+)'
    category: test_failure
    priority: 51
    signature: '{test}'
    matches:
      - '--- FAIL: TestSum/negative (0.00s)'
    rejects:
      - '--- FAIL: TestSum (0.00s)'

  - id: go.ginkgo
    tool: ginkgo
    pattern: '^(• (Failure|\[FAILED\])|\[FAILED\] |\[Fail\] )'
    category: test_failure
    priority: 49
    matches:
      - '• Failure [0.012 seconds]'
    rejects:
      - '• [SLOW TEST:5.012 seconds]'
      - '[FAILED] Failed to start OpenSSH server.'

  - id: go.race
    pattern: '^WARNING: DATA RACE$'
    category: test_failure
    priority: 52
    retryable: true
    advice:
      fix_race: Two goroutines touch the same memory with no synchronisation. Their stacks follow this line.
    matches:
      - 'WARNING: DATA RACE'
    rejects:
      - 'go test -race ./...'

  - id: go.test-timeout
    pattern: '^panic: test timed out after |^\*\*\* Test killed.*ran too long|^\[TIMEDOUT\] |A suite timeout occurred'
    category: timeout
    matches:
      - 'panic: test timed out after 10m0s'
      - '[TIMEDOUT] A suite timeout occurred'
    rejects:
      - 'panic: test helper called twice'

  - id: go.panic
    pattern: '^panic: \S'
    category: process_crash
    priority: 49
    death: crash
    advice:
      read_trace: 'Read the stack trace under this line, down to the first frame in the project''s own code.'
    matches:
      - 'panic: runtime error: index out of range [3] with length 3'
    rejects:
      - '--- PASS: TestPanic (0.00s)'

  - id: go.fatal
    pattern: '^fatal error: (all goroutines are asleep|concurrent map|unexpected signal|stack overflow|fault)|^SIG(SEGV|ILL|BUS|ABRT): [a-z]'
    category: process_crash
    priority: 55
    death: crash
    advice:
      read_trace: 'Read the stack trace under this line, down to the first frame in the project''s own code.'
    matches:
      - 'fatal error: concurrent map writes'
    rejects:
      - 'fatal error: runtime: out of memory'

  - id: go.checksum
    pattern: 'verifying \S+( go\.mod)?: checksum mismatch'
    category: dependency_error
    priority: 52
    blame: unknown
    advice:
      check_checksum: >-
        The download is not what was recorded. Clear the cache and retry; if it recurs, find out why the file
        changed.
    matches:
      - 'verifying example.org/a@v1.4.1: checksum mismatch'
    rejects:
      - 'all modules verified'

  - id: go.module
    pattern: 'missing go\.sum entry|no required module provides package|cannot find (module providing )?package |go: updates to go\.mod needed|: (invalid version: )?unknown revision |inconsistent vendoring|module declares its path as|go\.mod requires go >=|requires go >= |^package \S+ is not in (GOROOT|std)|no matching versions for query|^package \S+: unrecognized import path|: reading https?://\S+: (404|410) |ambiguous import: found package|go: .*: invalid (pseudo-)?version|module \S+ found \(.*\), but does not contain package|^go: \S+ \(replaced by .*no such file'
    category: dependency_error
    priority: 51
    advice:
      tidy_modules: >-
        Run `go mod tidy` and commit the result; check the module's path and the Go version that it needs.
    matches:
      - 'main.go:4:2: no required module provides package example.org/a; to add it:'
      - 'main.go:4:2: ambiguous import: found package example.org/a in multiple modules:'
      - 'go: example.org/a@v0.0.0 (replaced by ../a): reading ../a/go.mod: open /a/go.mod: no such file or directory'
    rejects:
      - 'go: finding module for package example.org/a'

  - id: go.proxy
    pattern: '(^go: |\.go:\d+:\d+: ).*(dial tcp|i/o timeout|handshake timeout|connection reset|unexpected EOF|stream error|: (50[0234]|429) )'
    category: network_error
    matches:
      - 'go: example.org/a@v1.0.0: Get "https://proxy.example.org/a.mod": dial tcp 10.0.0.1:443: i/o timeout'
    rejects:
      - 'go: downloading example.org/a v1.0.0'

  - id: go.import-cycle
    pattern: 'import cycle not allowed|build constraints exclude all Go files'
    category: compile_error
    matches:
      - 'imports example.org/a: import cycle not allowed'
    rejects:
      - 'go: warning: "./..." matched no packages'

  - id: go.package-failed
    role: echo
    pattern: '^FAIL\s+\S+\s+([\d.]+s|\[(build|setup) failed\])|^FAIL$'
    matches:
      - 'FAIL	example.org/a	0.031s'
    rejects:
      - 'ok  	example.org/fail	0.031s'

  - id: go.test-passed
    role: recovery
    pattern: '^--- PASS: |^ok  \s*\S+\s+([\d.]+s|\(cached\))'
    clears: [network_error, permission_denied, unknown, disk_full, resource_limit, out_of_memory]
    matches:
      - 'ok  	example.org/a	0.204s'
    rejects:
      - '?   	example.org/a	[no test files]'

  - id: go.toolchain
    pattern: '^go: (cannot find main module|go\.mod file not found|errors parsing go\.mod)|^go\.mod:\d+: (invalid go version|unknown directive)|cgo: C compiler ".*" not found|error obtaining VCS status|compile: version ".*" does not match go tool|^(go: )?no Go files in /'
    category: configure_error
    priority: 51
    matches:
      - 'go: go.mod file not found in current directory or any parent directory'
      - 'no Go files in /src/demo'
    rejects:
      - 'go: creating new go.mod: module example.org/a'

  - id: go.lint-timeout
    pattern: 'Timeout exceeded: try increasing it by passing --timeout'
    category: timeout
    priority: 60
    matches:
      - 'level=error msg="Timeout exceeded: try increasing it by passing --timeout option"'
    rejects:
      - 'level=info msg="Execution took 41.2s"'

  - id: go.compiler-panic
    pattern: '^(panic|fatal error): \S'
    followed_by: '^cmd/(compile|link)/internal/'
    unless: 'out of memory|allocate memory'
    category: compiler_crash
    priority: 70
    within: 12
    matches:
      - |
        panic: runtime error: index out of range

        goroutine 1 [running]:
        cmd/compile/internal/ssa.Compile(0xc0)
    rejects:
      - |
        panic: runtime error: index out of range

        goroutine 1 [running]:
        main.main()

  - id: go.link
    pattern: '^(\S*/)?link: .*(invalid reference to|duplicated definition of|fingerprint mismatch)|relocation target \S+ not defined|function main is undeclared in the main package'
    category: link_error
    matches:
      - 'link: example.org/ast: invalid reference to encoding/json.safeSet'
    rejects:
      - 'link: running gcc failed: exit status 1'

  - id: go.tests-passed
    role: passed
    pattern: '^ok  \s*\S+\s+([\d.]+s|\(cached\))'
    priority: 30
    matches:
      - 'ok  	example.org/a	0.204s'
    rejects:
      - 'ok 1 - adds'

  - id: go.vet
    pattern: '^(?P<file>\S+\.go):\d+:\d+: \S'
    after: '^# \[\S+\]$'
    within: 1
    category: lint_error
    priority: 50
    matches:
      - |
        # [example.org/demo]
        ./main.go:2:18: result of errors.New call not used
    rejects:
      - |
        # example.org/demo
        ./main.go:2:18: undefined: f

  - id: go.refused
    pattern: '\breading https?://\S+: 40[13] '
    category: permission_denied
    priority: 58
    matches:
      - 'main.go:2:8: example.org/z@v1.0.0: reading https://proxy.example.org/z/@v/v1.0.0.zip: 403 Forbidden'
    rejects:
      - 'go: example.org/z@v1.0.0: reading https://proxy.example.org/z/@v/v1.0.0.zip: 404 Not Found'

  - id: go.signal-panic
    pattern: '^panic: \S'
    followed_by: '^\[signal SIG'
    within: 2
    category: process_crash
    priority: 55
    death: crash
    advice:
      read_trace: 'Read the stack trace under this line, down to the first frame in the project''s own code.'
    matches:
      - |
        panic: runtime error: invalid memory address or nil pointer dereference
        [signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=0x52e362]
    rejects:
      - |
        panic: no such table
        goroutine 1 [running]:

  - id: go.golangci-lint
    tool: golangci-lint
    pattern: '^(?P<file>\S+\.go):\d+(:\d+)?: .* \((?P<symbol>[a-z][a-z0-9_]+)\)$'
    unless: '\(typecheck\)$'
    category: lint_error
    matches:
      - |
        + golangci-lint run
        api/h.go:41:2: import "log" is not allowed (depguard)
    rejects:
      - 'api/h.go:41:2: too many return values (int)'

  - id: go.hung-test
    pattern: '^panic: test timed out after '
    followed_by: '^(?P<test>(Test|Example|Fuzz)\S*) \(\d'
    within: 2
    category: timeout
    priority: 71
    signature: '{test}'
    advice:
      find_slow_test: >-
        See in the stacks below what {test} waits for. If it is only slow, raise `go test -timeout`.
    matches:
      - |
        panic: test timed out after 10m0s
        running tests:
        TestDrain (10m0s)
    rejects:
      - |
        panic: test timed out after 10m0s
        goroutine 1 [running]:
