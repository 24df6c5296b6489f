rules:
  - id: python.syntax
    pattern: '^(E +)?(IndentationError: |TabError: |SyntaxError: (invalid (syntax|decimal|character|non-printable)|unterminated |EOL while|unexpected (EOF|character)|Missing parentheses in call|f-string|.* was never closed|unmatched |expected ))|^E +SyntaxError: |^Error compiling Cython file'
    category: compile_error
    priority: 48
    matches:
      - 'SyntaxError: invalid syntax'
    rejects:
      - 'a.py:3: SyntaxWarning: invalid escape sequence'
      - 'SyntaxError: Unexpected token ''export'''

  - id: python.module-missing
    pattern: '^(ModuleNotFoundError|ImportError): (No module named|cannot import name) ''?(?P<package>[\w.]+)|: No module named \w+$|DistributionNotFound: |pkg_resources\.\w*VersionConflict|numpy\.dtype size changed'
    category: dependency_error
    priority: 48
    advice:
      install_module: Install the module in the build's environment, or pin the version that still has the name.
    matches:
      - 'ModuleNotFoundError: No module named ''yaml'''
    rejects:
      - 'ImportWarning: can''t resolve package from __spec__'

  - id: python.out-of-memory
    pattern: '^(E +)?(\S+\._?Array)?MemoryError(:|$)|DefaultCPUAllocator: (can''t allocate|not enough) memory'
    category: out_of_memory
    priority: 78
    matches:
      - 'numpy.core._exceptions._ArrayMemoryError: Unable to allocate 74.5 GiB for an array'
    rejects:
      - 'except MemoryError:'

  - id: python.crashed
    pattern: 'Fatal Python error: (Segmentation fault|Aborted|Bus error|Illegal instruction|Floating)|Windows fatal exception: access violation'
    category: process_crash
    priority: 62
    death: crash
    process: python
    advice:
      debug_crash: >-
        The interpreter crashed, most likely in a native extension. The traceback under this line shows the call.
    matches:
      - 'tests/test_a.py ..Fatal Python error: Segmentation fault'
    rejects:
      - 'Fatal Python error: init_fs_encoding: failed to get the Python codec'

  - id: python.worker-killed
    pattern: 'DataLoader worker \(pid (?P<pid>\d+)\) is killed by signal: Killed|exit codes of the workers are \{SIGKILL'
    category: out_of_memory
    priority: 70
    death: sigkill
    process: python
    matches:
      - 'RuntimeError: DataLoader worker (pid 812) is killed by signal: Killed.'
    rejects:
      - 'RuntimeError: DataLoader worker (pid 812) is killed by signal: Bus error.'

  - id: python.worker-vanished
    pattern: 'BrokenProcessPool: |TerminatedWorkerError: |node down: Not properly terminated|[Ww]orker ''?gw\d+''? crashed while running|DataLoader worker \(pid\(s\) [\d, ]+\) exited unexpectedly|DeadKernelError: |WorkerLostError: |Kernel died while waiting'
    category: process_crash
    priority: 56
    death: vanished
    process: python
    blame: unknown
    advice:
      find_cause: >-
        A worker died without a word. Run the same work in one process, and look for a kill in the kernel's log.
    matches:
      - '[gw1] node down: Not properly terminated'
      - 'nbclient.exceptions.DeadKernelError: Kernel died'
    rejects:
      - '[gw1] linux -- Python 3.11.4 /usr/bin/python3'

  - id: python.interrupted
    pattern: '^KeyboardInterrupt$|^!+ KeyboardInterrupt !+$|^ERROR: Operation cancelled by user'
    category: interrupted
    priority: 66
    matches:
      - 'KeyboardInterrupt'
    rejects:
      - 'except KeyboardInterrupt:'

  - id: python.timeout
    pattern: '^subprocess\.TimeoutExpired: |^Timeout \(\d+:\d\d:\d\d\)!$|CellTimeoutError:'
    category: timeout
    priority: 52
    matches:
      - 'subprocess.TimeoutExpired: Command ''[''make'']'' timed out after 600 seconds'
      - 'Timeout (0:05:00)!'
    rejects:
      - 'except subprocess.TimeoutExpired:'

  - id: python.network
    pattern: '^(requests\.exceptions\.(ConnectionError|\w*Timeout|SSLError|ProxyError|ChunkedEncodingError)|urllib\d?\.(error\.)?URLError|http\.client\.(IncompleteRead|RemoteDisconnected))\b|^urllib3\.exceptions\.(ProtocolError|MaxRetryError|\w*TimeoutError|NewConnectionError|SSLError)|^httpx\.(Connect|Read|RemoteProtocol)\w+|^socket\.timeout: |^botocore\.exceptions\.(EndpointConnection|ConnectTimeout|ReadTimeout)Error|ContentTooShortError:'
    category: network_error
    priority: 49
    matches:
      - 'urllib.error.URLError: <urlopen error [Errno 110] Connection timed out>'
      - 'urllib3.exceptions.ProtocolError: (''Connection broken: IncompleteRead(412 bytes read)'')'
    rejects:
      - 'urllib.error.HTTPError: HTTP Error 404: Not Found'

  - id: python.exception
    pattern: '^([a-z_]\w*\.)*[A-Z]\w*(Error|Exception|Exist|Configured)(: |$)'
    unless: 'CalledProcessError|^(java|javax|org|com)\.'
    after: '^File ".*", line \d+'
    within: 6
    category: unknown
    priority: 38
    pick: last
    blame: code
    matches:
      - |
        File "gen.py", line 3, in <module>
            rows[key]
        KeyError: 'name'
    rejects:
      - |
        File "gen.py", line 3, in <module>
        subprocess.CalledProcessError: Command 'make' failed

  - id: python.unittest
    pattern: '^(FAIL|ERROR): (?P<test>\S+.*)'
    after: '^={60,}$'
    within: 1
    category: test_failure
    signature: '{test}'
    matches:
      - |
        ======================================================================
        FAIL: test_adds (tests.SumTest)
    rejects:
      - 'ERROR: no such option'

  - id: python.doctest
    pattern: '^Failed example:$'
    category: test_failure
    priority: 47
    matches:
      - 'Failed example:'
    rejects:
      - '9 passed and 0 failed.'

  - id: python.child-failed
    role: echo
    pattern: 'CalledProcessError: Command .* returned non-zero|^error: command ''.*'' failed with exit|^RuntimeError: Error (compiling objects for|building) extension|InvocationError|^FAILED \((failures|errors)=|^ERROR: +\S+: commands failed'
    matches:
      - 'subprocess.CalledProcessError: Command ''[''cmake'', ''--build'', ''.'']'' returned non-zero exit status 2.'
    rejects:
      - 'OK (skipped=2)'

  - id: python.interpreter
    pattern: 'InterpreterNotFound: |^pyenv: version .* is not installed|error: externally-managed-environment'
    category: configure_error
    priority: 49
    matches:
      - 'ERROR: InterpreterNotFound: python3.7'
    rejects:
      - 'pyenv: version 3.11.4 is now the default'

  - id: python.interpreter-error
    pattern: '^\S*python[\d.]*: can''t open file |^django\.\S+(Error|Exception|Configured): |^SystemCheckError: '
    category: unknown
    priority: 37
    blame: code
    matches:
      - 'python3: can''t open file ''/src/gen.py'': [Errno 2] No such file'
    rejects:
      - 'System check identified no issues (0 silenced).'

  - id: python.nose
    pattern: '\) \.\.\. (FAIL|ERROR)$'
    category: test_failure
    priority: 45
    matches:
      - 'test_adds (tests.SumTest) ... FAIL'
    rejects:
      - 'test_adds (tests.SumTest) ... ok'

  - id: python.cython
    pattern: '^(?P<file>\S+\.(pyx|pxd|pxi)):\d+:\d+: \S'
    category: compile_error
    matches:
      - 'yaml/_yaml.pyx:12:4: undeclared name not builtin: long'
    rejects:
      - 'warning: yaml/_yaml.pyx:12:4: Unreachable code'

  - id: python.other-syntax
    pattern: '^SyntaxError: '
    after: '^File ".*", line \d+$'
    within: 3
    category: compile_error
    priority: 48
    matches:
      - |
        File "a.py", line 3
        return 1
        ^^^^^^^^
        SyntaxError: 'return' outside function
    rejects:
      - |
        /src/a.js:3
        SyntaxError: Unexpected token '}'
