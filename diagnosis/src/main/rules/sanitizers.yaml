# The compilers' sanitizers, and Valgrind.
rules:
  - id: sanitizers.memory
    pattern: 'Sanitizer: (out of memory|out-of-memory|allocator is out of memory|hard rss limit)|libFuzzer: out-of-memory'
    category: out_of_memory
    priority: 81
    matches:
      - '==7==ERROR: libFuzzer: out-of-memory (used: 2100Mb; limit: 2048Mb)'
    rejects:
      - '==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x60'

  - id: sanitizers.report
    pattern: '(ERROR|WARNING|FATAL): (?:(?:Address|HWAddress|Memory|Thread|UndefinedBehavior|Leak)Sanitizer|libFuzzer): (?P<kind>[A-Za-z -]+?)( on | \(|:|$| 0x)'
    category: process_crash
    priority: 63
    retryable: false
    advice:
      read_report: 'Read the sanitizer''s stack traces under this line: {kind}.'
    matches:
      - '==16351==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x602000000013 at pc 0x562c0698127e'
      - 'WARNING: ThreadSanitizer: data race (pid=9)'
    rejects:
      - '-- AddressSanitizer: enabled'

  - id: sanitizers.undefined-behaviour
    pattern: '^{{file}}:\d+:\d+: runtime error: '
    category: process_crash
    priority: 51
    retryable: false
    matches:
      - 'sum.c:2:35: runtime error: signed integer overflow: 2147483647 + 1 cannot be represented in type ''int'''
    rejects:
      - 'panic: runtime error: index out of range'

  - id: sanitizers.valgrind
    pattern: '^==\d+== (Invalid (read|write|free)|Conditional jump or move depends|.* are definitely lost in|ERROR SUMMARY: [1-9])'
    category: test_failure
    priority: 48
    matches:
      - '==41== Invalid read of size 4'
    rejects:
      - '==41== ERROR SUMMARY: 0 errors from 0 contexts'

  - id: sanitizers.cannot-start
    pattern: 'Sanitizer:? (unexpected memory mapping|can ?not mmap the shadow|encountered an incompatible memory layout|CHECK failed: .*(personality|ADDR_NO_RANDOMIZE))|Shadow memory range interleaves|ReserveShadowMemoryRange failed|LeakSanitizer has encountered a fatal error'
    category: process_crash
    priority: 82
    overrules: [test_failure, process_crash, out_of_memory, configure_error]
    blame: infrastructure
    retryable: false
    advice:
      fix_host: >-
        The sanitizer cannot run on this host, so it has found nothing. Set vm.mmap_rnd_bits to 28 or use a newer
        compiler, lift `ulimit -v`, and allow ptrace in containers.
    matches:
      - 'FATAL: ThreadSanitizer: unexpected memory mapping 0x5b27c41d9000-0x5b27c41e3000'
      - '==9==LeakSanitizer has encountered a fatal error.'
    rejects:
      - 'WARNING: ThreadSanitizer: data race (pid=9)'

  - id: sanitizers.not-loaded
    pattern: 'ASan runtime does not come first in initial library list'
    category: configure_error
    priority: 66
    overrules: [test_failure]
    advice:
      preload_runtime: >-
        The sanitizer did not start. Link its runtime into the program, or put it first in LD_PRELOAD.
    matches:
      - '==9==ASan runtime does not come first in initial library list; you should either link runtime to your application or manually preload it with LD_PRELOAD.'
    rejects:
      - 'ASan runtime is linked statically'
