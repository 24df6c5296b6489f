# Shells, and the small tools that scripts are made of.
rules:
  - id: shell.job-killed
    pattern: ':? +(?P<pid>\d+) {{killed}}(: 9)?( +(\w+=\S* +)*(\S*/)?(?P<process>[\w.+-]+)( |$)| |$)'
    unless: 'Xvfb|\b(sleep|tail|redis-server|mongod|mysqld|postgres|memcached|dockerd|nginx|\w+driver|port-forward|http\.server)\b'
    category: out_of_memory
    priority: 72
    death: sigkill
    matches:
      - './build.sh: line 9:  3127 Killed                  ./node_modules/.bin/webpack --mode production'
      - 'link.sh: line 93: 41766 Killed                  ${LD} -r -o ${1}'
    rejects:
      - 'run.sh: line 4: 77 Killed   Xvfb :99'

  # Scripts kill their background servers when they are done, so any real error outranks this.
  - id: shell.helper-killed
    pattern: ': +(?P<pid>\d+) Killed +(\S*/)?(?P<process>[\w.+-]+)'
    category: out_of_memory
    priority: 42
    death: sigkill
    matches:
      - './test.sh: line 14:   311 Killed                  redis-server --port 6390'
    rejects:
      - './test.sh: line 14:   311 Terminated              redis-server'

  - id: shell.killed
    pattern: '^{{killed}}(: 9)?$|[^ A-Za-z/:_-]Killed$|\.\.\. Killed$|^zsh: killed |terminated by signal SIGKILL|[\]|>:] +Killed$'
    unless: '\*\*\* \[|(?i:status|state|mutant\S*): '
    category: out_of_memory
    priority: 72
    death: sigkill
    matches:
      - 'Killed'
      - 'tests/test_big.py ....Killed'
      - '670.1/670.2 MB 41.0 MB/s eta 0:00:01Killed'
      - 'Semantic Analysis [1519/1781] Killed'
      - 'Step #1: Killed'
    rejects:
      - 'Killed 3 stale workers'
      - 'make: *** [Makefile:9: all] Killed'

  - id: shell.job-crashed
    pattern: ':? +(?P<pid>\d+) (Segmentation fault|Bus error|Illegal instruction|Floating point exception|Trace/(BPT|breakpoint) trap|Speicherzugriffsfehler|Erreur de segmentation)(: \d+)? *(\([^)]+\))? *((\S*/)?(?P<process>[\w.+-]+))?'
    category: process_crash
    death: crash
    matches:
      - './ci/test.sh: line 9:  3127 Segmentation fault      (core dumped) python -m pytest'
    rejects:
      - './ci/test.sh: line 9:  3127 Killed      python -m pytest'

  - id: shell.crashed
    pattern: '(^|[^ A-Za-z]|\.\.\. )(Segmentation fault|Bus error|Illegal instruction|Floating point exception|Trace/(BPT|breakpoint) trap|Speicherzugriffsfehler|Erreur de segmentation|段错误)(: \d+)?( \([^)]+\))?$|qemu: uncaught target signal (4|6|7|11) |^(Violación de segmento|Ошибка сегментирования|Falha de segmentação|Errore di segmentazione|Naruszenie ochrony pamięci|Ungültiger Maschinenbefehl|Instruction non permise)( \(|$)'
    category: process_crash
    death: crash
    matches:
      - 'Segmentation fault (core dumped)'
      - 'Ошибка сегментирования (стек памяти сброшен на диск)'
    rejects:
      - 'Segmentation fault handler installed'

  # An abort usually follows a message that gives the reason.
  - id: shell.aborted
    pattern: '(^|\d )(Aborted +\(core dumped\)|Abort trap: 6)|^Aborted$|line \d+: +\d+ Aborted'
    category: process_crash
    priority: 48
    death: crash
    matches:
      - 'Aborted (core dumped)'
    rejects:
      - 'Aborted by admin'

  - id: shell.terminated
    pattern: '^Terminated(: 15)?$|line \d+: +(?P<pid>\d+) Terminated'
    category: interrupted
    priority: 44
    death: sigterm
    matches:
      - './build.sh: line 3: 812 Terminated   make -j8'
    rejects:
      - 'Terminated 3 idle workers'

  - id: shell.control-c
    pattern: '^\^C|\^C$'
    category: interrupted
    priority: 68
    matches:
      - '^C'
      - 'Building [==>   ] 81/240: syn, tokio^C'
    rejects:
      - 'Press ^C to stop the server'

  - id: shell.not-found
    pattern: '(^|: )(?P<symbol>[^\s:]+): (command not found|Kommando nicht gefunden|commande introuvable)|sh: (\d+: |line \d+: )?(eval: |exec: )?[^\s:]+: not found$|command not found: \S|is not recognized as (an internal or external command|the name of a cmdlet|a name of a cmdlet)|^(/usr/bin/)?env: .*: No |executable file not found in [$%]PATH'
    category: configure_error
    priority: 46
    advice:
      install_tool: A program is missing. Install it in the build's image, or correct PATH.
    matches:
      - './ci.sh: line 4: protoc: command not found'
      - 'sh: 1: tsc: not found'
    rejects:
      - 'checking for protoc... not found'

  - id: shell.no-script
    pattern: ': line \d+: .*: (No such file or directory|cannot execute: required file not found)$|: bad interpreter: |: \d+: (cd: can''t cd to|cannot open) |^(ba)?sh: .*: No such file or directory$'
    category: configure_error
    priority: 44
    advice:
      check_path: >-
        Check the path and the working directory. A script with Windows line ends fails in the same way.
    matches:
      - 'ci.sh: line 78: test/run.sh: No such file or directory'
    rejects:
      - 'ls: cannot access ''out'': No such file or directory'

  - id: shell.syntax
    pattern: 'line \d+: (syntax error(:| near)|unexpected EOF while looking)|: \d+: (Syntax error: |Bad substitution)'
    category: compile_error
    priority: 46
    matches:
      - 'bash: -c: line 2: syntax error: unexpected end of file'
    rejects:
      - 'a.c:2: syntax error before ''int'''

  - id: shell.unset
    pattern: '(?P<symbol>\w+): (unbound variable|parameter (null or )?not set)$|set: Illegal option -o pipefail'
    category: configure_error
    priority: 46
    advice:
      fix_configuration: 'Set the variable for this job, or correct the script''s shell options.'
    matches:
      - 'bash: line 1: DEPLOY_ENV: unbound variable'
    rejects:
      - '+ set -o nounset'

  - id: shell.sudo
    pattern: '^sudo: (a (terminal|password) is required|no tty present)|is not in the sudoers file|are you root\?|must be run as root|requires superuser privilege'
    category: permission_denied
    matches:
      - 'sudo: a password is required'
    rejects:
      - 'sudo: unable to resolve host ci-4'

  - id: shell.timeout
    pattern: '^timeout: (sending signal|the monitored command)'
    category: timeout
    priority: 76
    matches:
      - 'timeout: sending signal TERM to command ''make'''
    rejects:
      - 'timeout: 300'

  - id: shell.child-killed
    pattern: '^xargs: (\S*/)?(?P<process>\S+): terminated by signal 9$|^Command terminated by signal 9$'
    category: out_of_memory
    priority: 70
    death: sigkill
    matches:
      - 'xargs: clang-tidy: terminated by signal 9'
    rejects:
      - 'xargs: clang-tidy: terminated by signal 11'

  - id: shell.archive
    pattern: '^gzip: .*: (not in gzip format|unexpected end of file)|^tar: (Unexpected EOF in archive|This does not look like a tar)|End-of-central-directory signature not found|^xz: .*(Unexpected end of input|File format not recognized)'
    category: dependency_error
    priority: 40
    blame: unknown
    retryable: true
    advice:
      check_download: >-
        The archive is cut short, or is an error page. Download it again, and make the download fail on HTTP
        errors.
    matches:
      - 'gzip: stdin: not in gzip format'
    rejects:
      - 'gzip: a.tar.gz already exists'

  - id: shell.checksum
    pattern: 'computed checksums? did NOT match|(?i)\b(sha-?\d+|md5)(sum)? (checksum |hash )?(mismatch|did not match|does not match)|checksum (mismatch|verification failed)|does not match previously recorded value|(invalid|bad|wrong) (checksum|sha-?256)|HASH mismatch|has wrong (sha256 )?hash'
    category: dependency_error
    priority: 48
    blame: unknown
    advice:
      check_checksum: >-
        The download is not what was recorded. Clear the cache and retry; if it recurs, find out why the file
        changed.
    matches:
      - 'sha256sum: WARNING: 1 computed checksum did NOT match'
      - 'error: revision 1a2b for tag 1.0 does not match previously recorded value 3c4d'
    rejects:
      - 'a.tgz: OK'

  - id: shell.bad-flag
    pattern: '^flag provided but not defined: |: (unrecognized|invalid|illegal|unknown) (option|flag)\b|error: unrecognized arguments: |^[Uu]nknown (option|flag|argument):? '
    unless: '{{mention}}'
    category: configure_error
    priority: 40
    advice:
      check_arguments: The program does not know this option. Check its version.
    matches:
      - 'pytest: error: unrecognized arguments: --cov'
    rejects:
      - 'cc1: warning: unrecognized option ''-Wfoo'''

  - id: shell.tar-gave-up
    role: echo
    pattern: '^tar: (Error is not recoverable|Exiting with failure|Child returned status)'
    matches:
      - 'tar: Error is not recoverable: exiting now'
    rejects:
      - 'tar: Removing leading `/'' from member names'

  - id: shell.ssh-closed
    pattern: '^Connection to \S+ closed by remote host|packet_write_wait: .*Broken pipe|^Timeout, server \S+ not responding'
    category: host_lost
    priority: 52
    death: vanished
    matches:
      - 'Connection to 10.0.0.7 closed by remote host.'
    rejects:
      - 'Connection to 10.0.0.7 closed.'

  - id: shell.rsync
    pattern: '^rsync( error)?: (connection unexpectedly closed|error in (socket IO|rsync protocol)|timeout in data)'
    category: network_error
    priority: 50
    matches:
      - 'rsync: connection unexpectedly closed (0 bytes received so far) [sender]'
    rejects:
      - 'rsync: [sender] link_stat "out" failed: No such file or directory (2)'

  - id: shell.timeout-kill
    pattern: '\d Killed +(\S*/)?timeout .*(-s ?(SIG)?(KILL|9)|--signal[= ](SIG)?(KILL|9)|-k ?\d|--kill-after)'
    category: timeout
    priority: 76
    matches:
      - './ci.sh: line 9:  4410 Killed                  timeout -s KILL 30m make check'
    rejects:
      - './ci.sh: line 9:  4410 Killed                  timeout 30m make check'

  - id: shell.compiler-crashed
    pattern: '^(Segmentation fault|Illegal instruction|Aborted)( \(core dumped\))?$'
    after: '^(\S*/)?(nvcc|hipcc) .*-c '
    category: compiler_crash
    priority: 66
    death: crash
    within: 2
    matches:
      - |
        /usr/local/cuda/bin/nvcc -c k.cu -o k.cu.o
        Segmentation fault (core dumped)
    rejects:
      - |
        ./gen -c tables.cfg
        Segmentation fault (core dumped)

  - id: shell.not-executable
    pattern: '(sh|line \d+|: \d+): \./[\w./-]*(gradlew|mvnw|configure|\.sh): Permission denied$'
    category: permission_denied
    priority: 57
    blame: code
    advice:
      make_executable: 'The script is not executable. Run `git update-index --chmod=+x` on it, and commit that.'
    matches:
      - 'bash: line 1: ./gradlew: Permission denied'
    rejects:
      - 'build.sh: line 4: /var/log/build.log: Permission denied'
