# rustc, cargo, Clippy and rustfmt.
rules:
  - id: rust.error
    pattern: '(^|: )error\[(?P<symbol>E\d{4})\]: '
    category: compile_error
    advice:
      fix_code: 'Fix the errors in order, from the first. `rustc --explain {symbol}` describes this one.'
    matches:
      - 'error[E0308]: mismatched types'
    rejects:
      - 'For more information about this error, try `rustc --explain E0308`.'

  - id: rust.error-without-code
    pattern: '^error: '
    unless: '^error: `\w+` should be `'
    followed_by: '^--> (?P<file>\S+\.rs):\d+:\d+'
    within: 1
    category: compile_error
    priority: 49
    matches:
      - |
        error: cannot find macro `foo` in this scope
         --> src/main.rs:1:23
    rejects:
      - |
        error: could not compile `app`
        warning: build failed
      - |
        error: `teh` should be `the`
        --> README.md:1:1

  - id: rust.lint
    pattern: '^error: '
    unless: 'could not compile|aborting due to'
    followed_by: 'rust-clippy/\S+#(?P<symbol>\w+)|implied by `(-D |#\[deny\()warnings'
    within: 16
    category: lint_error
    priority: 51
    advice:
      fix_lint: 'Fix the lint, or allow it. A new toolchain can bring new lints: pin its version.'
    matches:
      - |
        error: unneeded `return` statement
         --> src/a.rs:2:5
          = note: `-D clippy::needless-return` implied by `-D warnings`
    rejects:
      - |
        error: expected `;`
         --> src/a.rs:2:5

  - id: rust.format
    pattern: '^Diff in (?P<file>\S+?)( at line |:)\d+'
    category: lint_error
    advice:
      format: Run the formatter and commit what it changes.
    matches:
      - 'Diff in /src/main.rs at line 3:'
    rejects:
      - 'Formatting /src/main.rs'

  - id: rust.internal-error
    pattern: '^error: internal compiler error|^thread ''(rustc|<unnamed>)''.* panicked at .*(compiler/rustc_|librustc)|^thread ''rustc''.* (panicked|has overflowed)|the compiler unexpectedly panicked'
    category: compiler_crash
    priority: 71
    advice:
      change_compiler: rustc itself failed. Run `cargo clean`, then try another toolchain.
    matches:
      - 'error: internal compiler error: unexpected panic'
    rejects:
      - 'thread ''main'' panicked at build.rs:2:5:'

  - id: rust.killed
    pattern: 'process didn''t exit successfully: `(\S*/)?(?P<process>[^\s`/]+)[ `].*\(signal: 9'
    category: out_of_memory
    priority: 73
    death: sigkill
    matches:
      - 'process didn''t exit successfully: `rustc --crate-name app src/main.rs` (signal: 9, SIGKILL: kill)'
    rejects:
      - 'process didn''t exit successfully: `rustc --crate-name app` (exit status: 9)'

  - id: rust.crashed
    pattern: 'process didn''t exit successfully: `\S*rustc .*\(signal: (4|7|11),|rustc interrupted by SIG'
    category: compiler_crash
    death: crash
    process: rustc
    matches:
      - 'process didn''t exit successfully: `rustc --crate-name app` (signal: 11, SIGSEGV: invalid memory reference)'
    rejects:
      - 'process didn''t exit successfully: `target/debug/deps/a-1f` (signal: 11, SIGSEGV)'

  - id: rust.allocation
    pattern: '^memory allocation of \d+ bytes failed'
    category: out_of_memory
    matches:
      - 'memory allocation of 4294967296 bytes failed'
    rejects:
      - 'test memory allocation of 0 bytes ... ok'

  - id: rust.stack-overflow
    pattern: '^thread ''.*'' .*has overflowed its stack'
    category: process_crash
    priority: 61
    death: crash
    matches:
      - 'thread ''parse::deep'' has overflowed its stack'
    rejects:
      - 'test parse::deep_stack ... ok'

  - id: rust.test
    pattern: '^test (?P<test>.+) \.\.\. FAILED$|^(TRY \d+ )?FAIL \[ *[\d.]+s\] '
    category: test_failure
    matches:
      - 'test sum::adds ... FAILED'
    rejects:
      - 'test sum::adds ... ok'

  # The failed test's panic says more than the line that lists it.
  - id: rust.test-panic
    pattern: '^thread ''.*'' .*panicked at |^Error: \S'
    after: '^---- (?P<test>.+) stdout ----$'
    within: 50
    category: test_failure
    priority: 51
    signature: '{test}'
    matches:
      - |
        ---- sum::adds stdout ----

        thread 'sum::adds' (16460) panicked at m.rs:1:16:
    rejects:
      - 'thread ''main'' panicked at build.rs:2:5:'

  - id: rust.test-timeout
    pattern: '^TIMEOUT \[ *[\d.]+s\] '
    category: timeout
    priority: 56
    matches:
      - 'TIMEOUT [  60.003s] app sum::drains'
    rejects:
      - 'SLOW [> 60.000s] app sum::drains'

  - id: rust.panic
    pattern: '^thread ''.*'' (\(\d+\) )?panicked at '
    category: process_crash
    priority: 44
    advice:
      read_trace: 'Read the message under this line, and run it again with RUST_BACKTRACE=1.'
    matches:
      - 'thread ''main'' panicked at src/main.rs:2:5:'
    rejects:
      - 'note: run with `RUST_BACKTRACE=1` to see where the thread panicked'

  - id: rust.system-library
    pattern: 'Could not find directory of OpenSSL installation|The system library `.*` required by crate|Unable to find libclang|^error: linker `.*` not found|The pkg-config command could not be found|Could not find `protoc`|target may not be installed|is not installed for the toolchain|Failed to find tool\. Is `|^is `\w+` not installed\?|failed to find tool "|Could not run `"?pkg-config|pkg-config has not been configured to support cross|Failed to run `\W*pkg-config'
    category: configure_error
    priority: 52
    advice:
      install_package: Install the system package or toolchain component that the line names.
    matches:
      - 'error: linker `cc` not found'
      - 'error occurred: Failed to find tool. Is `aarch64-linux-gnu-gcc` installed?'
    rejects:
      - 'error: linking with `cc` failed: exit status: 1'

  - id: rust.resolve
    pattern: '^error: (failed to select a version|no matching package (named|found)|the lock file .* needs to be updated|checksum for .* changed|cyclic package dependency)|requires rustc \d|rustc \S+ is not supported by the following|feature `edition20\d\d` is required|^error: \d+ vulnerabilit|^error: cannot (create|update) the lock file .* because --(locked|frozen)'
    category: dependency_error
    matches:
      - 'error: failed to select a version for the requirement `log = "^9"`'
      - 'error: cannot create the lock file /src/Cargo.lock because --locked was passed to prevent this'
    rejects:
      - 'Locking 41 packages to latest compatible versions'

  - id: rust.fetch
    pattern: '^error: failed to (get `|download|load source for dependency|fetch)'
    category: dependency_error
    priority: 43
    matches:
      - 'error: failed to get `log` as a dependency of package `app v0.1.0`'
    rejects:
      - 'warning: failed to get the last commit'

  - id: rust.manifest
    pattern: '^error: (failed to (parse|load) (manifest|lock file)|could not find `Cargo\.toml`|no such (sub)?command)|^error: (the package .* does not contain th\w+ features?|none of the selected packages contains|package ID specification .* did not match|no (bin|example|test) target named)'
    category: configure_error
    priority: 47
    blame: code
    matches:
      - 'error: failed to parse manifest at `/src/Cargo.toml`'
      - 'error: the package ''demo'' does not contain this feature: z'
    rejects:
      - 'warning: unused manifest key: package.edtion'

  - id: rust.network
    pattern: '^\[(6|7|16|18|28|35|52|55|56|92)\] (Could|Timeout|SSL|Failure|Failed|Error in|Transferred|Server returned|Stream error)|^failed to get successful HTTP response from .* got (5|429)|^network failure seems to have happened|^error: could not download file from'
    category: network_error
    matches:
      - '[6] Couldn''t resolve host name (Could not resolve host: index.example.org)'
    rejects:
      - '[6/41] Compiling log'
      - '[6] Server listening on port 3000'

  - id: rust.retry
    role: ignore
    pattern: '^warning: spurious network error'
    matches:
      - 'warning: spurious network error (3 tries remaining): [28] Timeout was reached'
    rejects:
      - 'error: failed to download from `https://index.example.org/log`'

  - id: rust.link-failed
    pattern: '^error: linking with `.*` failed'
    category: link_error
    priority: 41
    matches:
      - 'error: linking with `cc` failed: exit status: 1'
    rejects:
      - 'warning: linker stderr: ignoring duplicate libraries'

  - id: rust.gave-up
    role: echo
    pattern: '^error: ([Cc]ould not compile|aborting due to|failed to run custom build command|(doc)?test (run )?failed|failed to compile|build failed)|^test result: FAILED'
    matches:
      - 'error: could not compile `app` (lib) due to 1 previous error'
    rejects:
      - 'warning: `app` (lib) generated 1 warning'

  - id: rust.tests-passed
    role: recovery
    pattern: '^test result: ok\. '
    clears: [network_error, permission_denied, unknown, disk_full, resource_limit, out_of_memory, process_crash]
    matches:
      - 'test result: ok. 4 passed; 0 failed'
    rejects:
      - 'test result: FAILED. 3 passed; 1 failed'

  - id: rust.passed
    role: passed
    pattern: '^Finished \S+ (profile )?\[.*\] target\(s\) in '
    unless: '^Finished `?(test|bench)\b'
    matches:
      - 'Finished `dev` profile [unoptimized + debuginfo] target(s) in 0.5s'
    rejects:
      - 'Finished `test` profile [unoptimized + debuginfo] target(s) in 0.5s'

  - id: rust.deny
    pattern: '^error\[(vulnerability|rejected|banned|unmaintained|yanked|unlicensed|duplicate)\]: '
    category: dependency_error
    priority: 51
    advice:
      update_dependencies: Update the packages that the audit lists.
    matches:
      - 'error[vulnerability]: Potential segfault in the time crate'
    rejects:
      - 'warning[duplicate]: found 2 duplicate entries for crate ''syn'''

  - id: rust.terminated
    pattern: 'process didn''t exit successfully: `(\S*/)?(?P<process>[^\s`/]+)[ `].*\(signal: 15'
    category: interrupted
    priority: 60
    death: sigterm
    matches:
      - 'process didn''t exit successfully: `rustc lib.rs` (signal: 15, SIGTERM: termination signal)'
    rejects:
      - 'process didn''t exit successfully: `rustc lib.rs` (exit status: 15)'

  - id: rust.suite-passed
    role: passed
    pattern: '^test result: ok\. \d+ passed'
    priority: 30
    matches:
      - 'test result: ok. 4 passed; 0 failed'
    rejects:
      - 'test result: FAILED. 3 passed; 1 failed'

  - id: rust.build-script
    pattern: '^thread ''.*'' (\(\d+\) )?panicked at '
    after: 'failed to run custom build command for `(?P<package>[\w-]+)'
    within: 2000
    category: unknown
    priority: 45
    matches:
      - |
        error: failed to run custom build command for `demo v0.1.0`
          thread 'main' (8143) panicked at build.rs:1:37:
    rejects:
      - 'thread ''main'' panicked at src/main.rs:1:37:'

  - id: rust.manifest-syntax
    pattern: '^error: '
    followed_by: '^--> (?P<file>\S*Cargo\.toml):\d+'
    within: 1
    category: configure_error
    priority: 50
    blame: code
    matches:
      - |
        error: unclosed table, expected `]`
         --> Cargo.toml:5:14
    rejects:
      - |
        error: expected `;`
         --> src/main.rs:5:14
