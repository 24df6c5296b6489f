# The C and C++ runtimes and the dynamic loader.
rules:
  - id: runtime.bad-alloc
    pattern: '(instance of|of type|what\(\):|exception:?|[Ee]rror:) +''?(std::bad_alloc|St9bad_alloc)|^(\S+: )?std::bad_alloc$'
    unless: '{{mention}}'
    category: out_of_memory
    matches:
      - 'terminate called after throwing an instance of ''std::bad_alloc'''
      - 'std::bad_alloc'
    rejects:
      - 'void* grow() throw(std::bad_alloc)'

  - id: runtime.out-of-memory
    pattern: '(?i)(^|error:? |fatal:? |: )(ran )?out of memory($|[.!,:;]| \(| allocating| when| while)|\bx?malloc failed|failed to allocate \d+ bytes|\bx(re|m|c)alloc: .*cannot allocate|error: OutOfMemory$|\bOut_of_memory\b|heap initialization failed|\bran out of memory|\bnot enough memory( resources)?($|[.:,]| (to|for|are) )|insufficient memory (to|for) |(cannot|could not|couldn''t|unable to|failed to) allocate (enough )?memory|memory allocation (failed|failure|error)|\bout of memory \(needed|Array buffer allocation failed|Failed to reserve virtual memory|^(ERROR: )?OutOfMemoryError\(\)|^allocation failed$|can''t allocate region'
    unless: '{{mention}}|{{logged}}|(?i)probably|possibl[ey]|perhaps|\b(may|might|if) '
    category: out_of_memory
    priority: 77
    matches:
      - 'cc1plus: out of memory allocating 65536 bytes after a total of 19210240 bytes'
      - 'Out of memory!'
      - './gen.sh: xrealloc: cannot allocate 18446744071562067968 bytes'
      - 'error: OutOfMemory'
      - 'GC heap initialization failed with error 0x8007000E'
      - 'ERROR: OutOfMemoryError()'
      - 'allocation failed'
      - 'LLVM ERROR: out of memory'
      - 'ptxas fatal   : Memory allocation failure'
      - 'fatal error: runtime: out of memory'
      - 'a.rb:3:in `*'': failed to allocate memory (NoMemoryError)'
    rejects:
      - 'Testing out of memory handling'

  - id: runtime.terminate
    pattern: 'terminate called (after throwing|without an active|recursively)|terminating (with|due to) uncaught exception|^pure virtual method called'
    category: process_crash
    priority: 55
    death: crash
    matches:
      - 'terminate called after throwing an instance of ''std::out_of_range'''
    rejects:
      - 'a.cc:9:3: note: ''terminate'' is called if this throws'

  - id: runtime.heap-corruption
    pattern: '^(\*\*\* Error in .*: )?(double free or corruption|(free|malloc|realloc|munmap_chunk|malloc_consolidate)\(\): (invalid|corrupted|double free|unaligned|memory corr)|corrupted (double-linked list|size vs))|\*\*\* (stack smashing|buffer overflow) detected|^(free|malloc|realloc)\(\): \w|^Fatal glibc error: |pointer being freed was not allocated'
    category: process_crash
    priority: 62
    death: crash
    matches:
      - 'free(): double free detected in tcache 2'
      - 'malloc(): unsorted double linked list corrupted'
    rejects:
      - 'a.c:9:3: warning: double free of ''p'''

  - id: runtime.assertion
    pattern: '^(?P<process>[^\s:]+): \S+:\d+: .*Assertion .* failed\.$|^Assertion failed: .*, (function|file) '
    category: process_crash
    priority: 53
    death: crash
    matches:
      - 'gen: table.c:41: int main(): Assertion `n > 0'' failed.'
    rejects:
      - 'Assertions: 41 passed'

  - id: runtime.library-missing
    pattern: 'error while loading shared libraries: (?P<package>[^\s:]+)|\.so[.\d]*: cannot open shared object file|dyld(\[\d+\])?: Library not loaded|Error loading shared library |DLL load failed'
    unless: '{{mention}}|cannot be preloaded|Could not load dynamic library'
    category: dependency_error
    priority: 54
    blame: unknown
    advice:
      install_library: >-
        A shared library is missing at run time. Install its package, or add its folder to the library path.
    matches:
      - './protoc: error while loading shared libraries: libssl.so.1.1: cannot open shared object file: No such file or directory'
    rejects:
      - 'ERROR: ld.so: object ''a.so'' from LD_PRELOAD cannot be preloaded (cannot open shared object file): ignored.'

  - id: runtime.library-too-old
    pattern: 'version [`''](?P<symbol>(GLIBC|GLIBCXX|CXXABI|OPENSSL)_[\w.]+)'' not found'
    category: dependency_error
    priority: 54
    blame: unknown
    advice:
      match_libraries: >-
        The program needs {symbol}, which this system's libraries lack. Use a newer image, or build on an older
        one.
    matches:
      - 'node: /lib64/libc.so.6: version `GLIBC_2.28'' not found (required by node)'
    rejects:
      - '0000 DF *UND* GLIBC_2.28 fcntl64'

  - id: runtime.symbol-missing
    pattern: '(symbol lookup error: .*|\.so[.\d]*: )undefined symbol: (?P<symbol>\S+)|dyld(\[\d+\])?: [Ss]ymbol not found'
    category: link_error
    matches:
      - 'ImportError: _ext.so: undefined symbol: _ZN3foo3barEv'
    rejects:
      - 'ld.lld: error: undefined symbol: deflate'

  - id: runtime.check-failed
    pattern: '^F\d{4} [\d:.]+ +\d+ {{file}}:\d+\] Check failed: '
    category: process_crash
    priority: 53
    death: crash
    matches:
      - 'F0301 12:00:00.000000  4411 pool.cc:41] Check failed: n > 0 (0 vs. 0)'
    rejects:
      - 'I0301 12:00:00.000000  4411 pool.cc:41] Check passed'
