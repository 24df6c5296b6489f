# Clang and LLVM.
rules:
  - id: clang.killed
    pattern: 'error: unable to execute command: Killed|command failed (due to signal:? 9\b|with exit code 137)'
    category: out_of_memory
    priority: 73
    death: sigkill
    matches:
      - 'error: compile command failed due to signal 9 (use -v to see invocation)'
      - 'clang++: error: unable to execute command: Killed'
    rejects:
      - 'error: compile command failed due to signal 11 (use -v to see invocation)'

  - id: clang.crashed
    pattern: 'error: unable to execute command: (Segmentation fault|Abort|Bus error|Illegal instruction|Trace)|(frontend|compile) command failed (due to signal|with exit code (70|13[2-9]))'
    category: compiler_crash
    death: crash
    matches:
      - 'clang: error: clang frontend command failed with exit code 139 (use -v to see invocation)'
    rejects:
      - 'clang: error: linker command failed with exit code 1 (use -v to see invocation)'

  - id: clang.backend
    pattern: 'LLVM ERROR: |error in backend: |^UNREACHABLE executed at |^\S*(clang|llc|opt|lld)\S*: \S+:\d+: .*Assertion .* failed'
    category: compiler_crash
    matches:
      - 'fatal error: error in backend: Cannot select: intrinsic %llvm.x86.aesni'
    rejects:
      - 'gen: table.c:41: int main(): Assertion `n > 0'' failed.'

  - id: clang.stack-dump
    pattern: '^Stack dump:$'
    category: compiler_crash
    priority: 62
    death: crash
    matches:
      - 'Stack dump:'
    rejects:
      - 'Stack dump written to crash.txt'

  - id: clang.tidy
    pattern: '^{{file}}:\d+:\d+: (error|warning): .*\[(?P<symbol>[\w.,-]+),-warnings-as-errors\]'
    category: lint_error
    priority: 52
    matches:
      - 'a.cc:3:5: error: use nullptr [modernize-use-nullptr,-warnings-as-errors]'
    rejects:
      - 'a.cc:3:5: warning: use nullptr [modernize-use-nullptr]'

  - id: clang.format
    pattern: '^{{file}}:\d+:\d+: error: code should be clang-formatted'
    category: lint_error
    priority: 52
    advice:
      format: Run the formatter and commit what it changes.
    matches:
      - 'a.cc:3:5: error: code should be clang-formatted [-Wclang-format-violations]'
    rejects:
      - 'a.cc:3:5: warning: code should be clang-formatted [-Wclang-format-violations]'

  - id: clang.link-failed
    role: echo
    pattern: 'error: linker command failed '
    matches:
      - 'clang: error: linker command failed with exit code 1 (use -v to see invocation)'
    rejects:
      - 'clang: warning: -lm: ''linker'' input unused'

  - id: clang.terminated
    pattern: 'error: unable to execute command: Terminated'
    category: interrupted
    priority: 71
    death: sigterm
    matches:
      - 'clang++: error: unable to execute command: Terminated'
    rejects:
      - 'clang: error: unable to execute command: Executable "ld" doesn''t exist!'

  - id: clang.output-failed
    pattern: 'IO failure on output stream\.?$'
    category: disk_full
    priority: 72
    matches:
      - 'fatal error: error in backend: IO failure on output stream.'
    rejects:
      - 'LLVM ERROR: IO failure on output stream: Broken pipe'

  - id: clang.linker-bus-error
    pattern: 'error: unable to execute command: Bus error'
    followed_by: 'linker command failed due to signal'
    within: 1
    category: disk_full
    priority: 71
    death: crash
    advice:
      free_disk: A linker gets a bus error when the disk has no room for the output that it has mapped. Free space there.
    matches:
      - |
        clang: error: unable to execute command: Bus error (core dumped)
        clang: error: linker command failed due to signal (use -v to see invocation)
    rejects:
      - |
        clang: error: unable to execute command: Bus error (core dumped)
        clang: error: clang frontend command failed due to signal (use -v to see invocation)
