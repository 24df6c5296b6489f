# Node.js, TypeScript and the bundlers.
rules:
  - id: node.heap
    pattern: 'JavaScript heap out of memory|Allocation failed - process out of memory|ERR_WORKER_OUT_OF_MEMORY|Fatal (JavaScript|process) (out of memory|OOM)|Fatal JavaScript invalid (size|array length)|Fatal process out of memory'
    category: out_of_memory
    blame: unknown
    advice:
      raise_heap: Node reached its own heap limit. Raise it with NODE_OPTIONS=--max-old-space-size=MEGABYTES.
    matches:
      - 'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory'
      - '# Fatal JavaScript invalid size error 169220804'
    rejects:
      - 'JavaScript heap size limit: 4096 MB'

  - id: node.worker-vanished
    pattern: 'The build failed because the process exited too early|Error: Worker exited unexpectedly|Jest worker encountered \d+ child process exceptions|Worker (process )?exited (unexpectedly|before finishing task)|Call retries were exceeded|Issues checking service (aborted|interrupted)|Error: Channel closed|RpcExitError|Nx Daemon .*(was terminated|closed the connection)|Daemon process terminated and closed'
    category: out_of_memory
    priority: 63
    death: vanished
    process: node
    matches:
      - 'The build failed because the process exited too early. This probably means the system ran out of memory.'
      - 'Error: Call retries were exceeded'
    rejects:
      - 'Worker exited with code 0'

  - id: node.module-missing
    pattern: 'Error( \[\w+\])?: Cannot find (module|package) ''(?P<package>[^'']+)''|was compiled against a different Node\.js version|Error \[ERR_(REQUIRE_ESM|PACKAGE_PATH_NOT_EXPORTED)\]'
    category: dependency_error
    priority: 47
    advice:
      install_module: Add the module to package.json, or correct the path; Linux tells upper from lower case.
    matches:
      - 'Error: Cannot find module ''left-pad'''
    rejects:
      - 'warning: optional dependency fsevents was skipped'

  - id: node.openssl
    pattern: 'digital envelope routines::unsupported|ERR_OSSL_EVP_UNSUPPORTED'
    category: configure_error
    priority: 52
    advice:
      update_bundler: >-
        This bundler needs a hash that Node 17 dropped. Update it, or set NODE_OPTIONS=--openssl-legacy-provider.
    matches:
      - 'Error: error:0308010C:digital envelope routines::unsupported'
    rejects:
      - 'NODE_OPTIONS=--openssl-legacy-provider'

  - id: node.typescript
    pattern: '\b(error|ERROR) (?P<symbol>TS\d{4,5}): |^TS\d{4,5}: |^Type error: |\berror NG\d{4}: '
    category: compile_error
    matches:
      - 'src/a.ts(41,29): error TS2345: Argument of type ''string'' is not assignable to parameter of type ''number''.'
    rejects:
      - 'Found 0 errors. Watching for file changes.'

  - id: node.typescript-exception
    pattern: '^(RangeError|TypeError): '
    followed_by: '^at .*/typescript/lib/(_?tsc|typescript)\.js:'
    within: 1
    category: compiler_crash
    priority: 60
    matches:
      - |
        RangeError: Maximum call stack size exceeded
            at instantiateType (/app/node_modules/typescript/lib/tsc.js:58211:29)
    rejects:
      - |
        RangeError: Maximum call stack size exceeded
            at walk (/app/gen.js:9:3)

  - id: node.typescript-crash
    pattern: '^Error: Debug Failure\.'
    category: compiler_crash
    matches:
      - 'Error: Debug Failure. False expression.'
    rejects:
      - 'Error: Debug mode is off.'

  - id: node.bundler
    pattern: '^Module (not found|parse failed|build failed)\b|^(✘|X) \[ERROR\] |Rollup failed to resolve import|RollupError: |^\[!\] (\(.*\) )?\w*Error: |Parse error at \S+:\d+|^ParseError: |^Could not resolve "\S+" from "|^(\S+ \(\d+:\d+\): )?"\S+" is not exported by "'
    unless: '_API_TOKEN|Cloudflare API'
    category: compile_error
    priority: 49
    matches:
      - 'Module not found: Error: Can''t resolve ''./Button'' in ''/src'''
      - 'Could not resolve "./gone.js" from "a.js"'
    rejects:
      - '▲ [WARNING] Duplicate key "a" in object literal'

  - id: node.webpack
    pattern: '^ERROR in \S'
    category: compile_error
    priority: 47
    matches:
      - 'ERROR in ./src/index.js 3:0-31'
    rejects:
      - 'WARNING in ./src/index.js 3:0-31'

  - id: node.stylesheet
    pattern: '^(Error|Syntax error): '
    followed_by: '^(on line \d+(:\d+)? of \S+|\S+\.s[ac]ss \d+:\d+ )'
    within: 6
    category: compile_error
    priority: 48
    matches:
      - |
        Error: Undefined variable: "$gap".
                on line 9 of a.scss
    rejects:
      - |
        Error: no input
            at main (gen.js:9:3)

  - id: node.stylesheet-error
    pattern: '\b(SassError|CssSyntaxError|Sass::SyntaxError): '
    category: compile_error
    priority: 48
    matches:
      - 'SassError: Undefined variable.'
    rejects:
      - 'SassWarning: Deprecated division.'

  - id: node.exception
    pattern: '^(Uncaught )?(TypeError|ReferenceError|RangeError|SyntaxError)( \[\w+\])?: '
    followed_by: '^at \S.*(:\d+:\d+|<anonymous>)\)?( \{)?$'
    within: 4
    category: unknown
    priority: 34
    blame: code
    matches:
      - |
        TypeError: Cannot read properties of undefined (reading 'map')
        at main (/src/gen.js:9:3)
    rejects:
      - |
        TypeError: unsupported operand type(s) for +: 'int' and 'str'
        make: *** [gen] Error 1

  - id: node.gyp
    pattern: 'gyp ERR! (find (Python|VS) \S|stack Error: (not found: |Could not find any|Can''t find Python))'
    category: configure_error
    priority: 48
    advice:
      install_tool: node-gyp needs Python, make and a C++ compiler. Install them in the build's image.
    matches:
      - 'gyp ERR! stack Error: not found: make'
    rejects:
      - 'gyp info find Python using Python version 3.11.2'

  - id: node.size-budget
    pattern: '[Ss]ize limit has exceeded|exceeded maximum budget|^FAIL .* > maxSize'
    unless: '(?i)warning'
    category: lint_error
    priority: 48
    advice:
      shrink_bundle: The bundle is over its size budget. Shrink it, or raise the budget.
    matches:
      - 'Package size limit has exceeded by 934 B'
    rejects:
      - 'Warning: bundle initial exceeded maximum budget.'

  - id: node.task-failed
    role: echo
    pattern: '^Failed to compile\.|^error during build:|'' errored after \d|^Aborted due to warnings|^Warning: Task ".*" failed|gyp ERR! (build error|not ok|stack Error: `\S+` failed)|ERROR +run failed: command|^ERROR: ".*" exited with \d|^(x|✗) Build failed in \d'
    matches:
      - 'Failed to compile.'
    rejects:
      - 'Compiled with warnings.'

  - id: node.syntax
    pattern: '^(?P<file>\S+\.(coffee|ls|[cm]?jsx?|tsx?|vue|svelte)):\d+:\d+: ERROR: |^\[vite[:\w-]*\] .*(Failed|Unexpected|Could not)|^Error: src/\S+:\d+:\d+ - error'
    category: compile_error
    priority: 49
    matches:
      - '/src/a.ts:3:9: ERROR: Expected ";" but found "b"'
    rejects:
      - '/src/a.ts:3:9: WARNING: Comparison with -0'

  - id: node.prerender
    pattern: '^Error occurred prerendering page '
    category: unknown
    priority: 44
    blame: code
    matches:
      - 'Error occurred prerendering page "/about". Read more in the documentation.'
    rejects:
      - 'Generating static pages (9/9)'

  - id: node.native-crash
    pattern: '^# Fatal error in .*line \d+|^FATAL ERROR: v8::|node\[\d+\]: \S+:\d+:.*Assertion .* failed'
    category: process_crash
    priority: 58
    death: crash
    process: node
    matches:
      - '# Fatal error in , line 0'
    rejects:
      - '# Fatal errors are reported to crash.txt'

  - id: node.typescript-config
    pattern: '\berror TS(18003|5\d{3}|6053|6046): '
    category: configure_error
    priority: 51
    blame: code
    matches:
      - 'error TS18003: No inputs were found in config file ''/src/tsconfig.json''.'
    rejects:
      - 'a.ts(1,7): error TS2322: Type ''string'' is not assignable to type ''number''.'

  - id: node.vite-parse
    pattern: '^\S+ \(\d+:\d+\): \S'
    after: '^error during build:$'
    within: 1
    category: compile_error
    priority: 49
    matches:
      - |
        error during build:
        a.js (1:6): Expression expected
    rejects:
      - 'a.js (1:6): Expression expected'

  - id: node.syntax-error
    pattern: '^SyntaxError( \[\w+\])?: (Unexpected (token|identifier|string|number|reserved word|strict mode|end of input)|Invalid (or unexpected token|regular expression|left-hand side)|missing \) after|Cannot use |Identifier .* has already|The requested module|Named export|await is only valid|\S+\.([cm]?[jt]sx?|vue): )'
    unless: '\bJSON\b'
    category: compile_error
    priority: 48
    advice:
      fix_code: >-
        Fix the syntax. If it is valid, this version of Node is too old for it, or the file is loaded as the wrong
        kind of module.
    matches:
      - 'SyntaxError: Unexpected token ''export'''
      - 'SyntaxError: Cannot use import statement outside a module'
    rejects:
      - 'SyntaxError: invalid syntax'
      - 'SyntaxError: Unexpected token < in JSON at position 0'

  - id: node.esbuild-vanished
    pattern: '(Error:|\]) The service (was stopped|is no longer running)'
    category: out_of_memory
    priority: 63
    death: vanished
    process: esbuild
    matches:
      - '[vite:esbuild-transpile] The service was stopped'
      - 'Error: The service is no longer running'
    rejects:
      - 'The service was stopped by the operator'

  - id: node.no-threads
    pattern: 'uv_thread_create\(.*failed'
    category: resource_limit
    advice:
      raise_limit: >-
        Node could not start a thread. Raise the cgroup's pids.max or `ulimit -u`. If Node never starts in this image,
        an old Docker is refusing clone3: update it.
    matches:
      - 'node[4]: node_platform.cc:68: Assertion `(0) == (uv_thread_create(t.get(), start, this))'' failed.'
    rejects:
      - 'undefined reference to uv_thread_create'
