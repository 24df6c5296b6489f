# The operating system's error texts, as any tool may pass them on. The long `unless` that most rules share passes over
# warnings, retries, the names of failed tests and the texts of static assertions.
rules:
  - id: errno.no-space
    pattern: '(?i)no space left on device|\bENOSPC[:,]|(code|errno) ENOSPC\b|not enough space on the disk|database or disk is full|\bdisk (is )?full\b[.:)]|insufficient (disk )?space|not enough (free )?disk space|disk space monitor action is|no more space on|(ran|run|running) out of (disk|storage) space[.:]?$|error: out of disk ?space|write error\. Out of diskspace|not enough (storage|free) space|no space available|insufficient_storage|507 Insufficient Storage|Write failed because there is no free space'
    unless: '{{mention}}|{{logged}}|inotify|watch |semget|shmget'
    category: disk_full
    matches:
      - 'cp: error writing ''out/app.img'': No space left on device'
      - 'error MSB3021: Unable to copy file "a.dll". There is not enough space on the disk.'
      - 'ERROR: No new tasks can be executed since the disk space monitor action is "STOPTASKS"!'
      - 'fatal: sha1 file ''a.lock'' write error. Out of diskspace'
    rejects:
      - 'Error: ENOSPC: System limit for number of file watchers reached, watch ''/src'''
      - 'a.c:9:3: error: ''ENOSPC'' undeclared'

  # A program's own log may only be a test's chatter, so a failing test outranks it.
  - id: errno.no-space-logged
    pattern: '(?i)no space left on device'
    unless: '{{mention}}|inotify|watch |semget|shmget'
    category: disk_full
    priority: 49
    matches:
      - 'level=error msg="write /var/lib/a: no space left on device"'
    rejects:
      - 'inotify_add_watch: no space left on device'

  - id: errno.no-space-warning
    role: warning
    pattern: '(?i)\bwarn(ing)?[ \]:].*no space left on device'
    unless: 'inotify|watch '
    category: disk_full
    explains: [dependency_error, unknown, link_error, process_crash, compiler_crash, configure_error]
    matches:
      - 'npm WARN tar TAR_ENTRY_ERROR ENOSPC: no space left on device, write'
    rejects:
      - 'warning: inotify_add_watch failed: No space left on device'

  - id: errno.no-space-translated
    pattern: 'Auf dem Gerät ist kein Speicherplatz|Aucun espace disponible sur le|No queda espacio en el dispositivo|Não há espaço disponível no|Spazio esaurito sul device|Brak miejsca na urządzeniu|не осталось свободного места|设备上没有空间|デバイスに空き領域がありません|\[Errno 28\]|\(os error (28|112)\)|Sem espaço no dispositivo|Geen ruimte meer over|裝置上已無多餘空間|장치에 남은 공간이 없음|Na zařízení není volné místo|Enheten är full|Aygıt üzerinde boş yer yok'
    unless: '{{mention}}|inotify|watch'
    category: disk_full
    matches:
      - 'cp: Fehler beim Schreiben von ''a.img'': Auf dem Gerät ist kein Speicherplatz mehr verfügbar'
      - 'cp: Geen ruimte meer over op apparaat'
    rejects:
      - 'OSError: [Errno 28] inotify watch limit reached'

  - id: errno.quota
    pattern: '(?i)dis[kc] quota exceeded|\bEDQUOT: |\[Errno 122\]'
    unless: '{{mention}}|keyring|session key'
    category: disk_full
    retryable: false
    advice:
      raise_quota: >-
        The user's disk quota is used up, though the disk may have room. Delete files, or have the quota raised.
    matches:
      - 'OSError: [Errno 122] Disk quota exceeded: ''/home/ci/.cache/pip'''
    rejects:
      - 'unable to create session key: disk quota exceeded'

  - id: errno.keyring-quota
    pattern: '(session key|keyring).*disk quota exceeded'
    category: resource_limit
    advice:
      raise_limit: The kernel's key quota is used up, not the disk. Raise kernel.keys.maxkeys.
    matches:
      - 'could not create session key: disk quota exceeded'
    rejects:
      - 'cp: error writing ''a.tar'': Disk quota exceeded'

  - id: errno.file-watchers
    pattern: 'System limit for number of file watchers|inotify (watch|instance)e?s? (limit )?reached|limit \(\d+\) on the number of inotify|watch .*ENOSPC|inotify.*([Nn]o space left|[Tt]oo many open)|upper limit on inotify|OS file watch limit reached'
    unless: '{{mention}}'
    category: resource_limit
    priority: 82
    advice:
      raise_limit: >-
        The inotify limit is reached; the disk is not full. Raise fs.inotify.max_user_watches and
        max_user_instances, or turn off watch mode.
    matches:
      - 'Error: ENOSPC: System limit for number of file watchers reached, watch ''/src/a'''
      - 'OSError: [Errno 28] inotify watch limit reached'
    rejects:
      - 'Error: ENOSPC: no space left on device, write'

  - id: errno.ipc-limit
    pattern: '(semget|shmget).*No space left on device'
    category: resource_limit
    priority: 82
    advice:
      raise_limit: >-
        System V semaphores or segments have run out; the disk is not full. Remove stale ones with ipcrm, or
        raise the kernel's limit.
    matches:
      - 'semget: No space left on device'
    rejects:
      - 'write: No space left on device'

  - id: errno.shared-memory
    pattern: 'insufficient shared memory|out of shared memory|could not resize shared memory segment|/dev/shm.*No space left'
    category: resource_limit
    priority: 82
    advice:
      raise_limit: '/dev/shm is too small. In Docker, raise --shm-size.'
    matches:
      - 'ERROR: Unexpected bus error encountered in worker. This might be caused by insufficient shared memory (shm).'
    rejects:
      - 'checking for shared memory... yes'

  - id: errno.open-files
    pattern: '(?i)too many open files|\bE[MN]FILE\b[:,]|\[Errno 24\]|\(os error 24\)|Zu viele offene Dateien|Trop de fichiers ouverts'
    unless: '{{mention}}'
    category: resource_limit
    advice:
      raise_limit: The limit on open files is reached. Raise `ulimit -n`, or run fewer jobs at once.
    matches:
      - '/usr/bin/ld: cannot find libops.a: Too many open files'
    rejects:
      - 'WARNING: too many open files, retrying'

  - id: errno.processes
    pattern: '(?i)(fork|clone|spawn\w*|pthread_create|create (new |worker )?thread|thread creation failed|spawn thread|thread constructor failed|thread pool).*(Resource temporarily unavailable|\bEAGAIN\b)|fork: (retry: )?No child processes|\b(can''t|cannot) fork\b|can''t start new thread|failed to create new OS thread|unable to create (new )?native thread|BlockingIOError: \[Errno 11\] Resource|what\(\): +Resource temporarily unavailable|\bspawn(Sync)?( \S+)? EAGAIN|cannot (execute|run) .*Resource temporarily unavailable|ThreadPoolBuildError.*WouldBlock|can''t create Thread|unable to fork|error=11, Resource temporarily'
    unless: '(?i)\bwarning\b|allocate memory'
    category: resource_limit
    advice:
      raise_limit: >-
        No more processes or threads could be started. Raise the cgroup's pids.max or `ulimit -u`, or run fewer
        jobs at once.
    matches:
      - 'g++: fatal error: cannot execute ''cc1plus'': vfork: Resource temporarily unavailable'
      - 'java.lang.OutOfMemoryError: unable to create native thread: possibly out of memory or process/resource limits reached'
      - 'java.io.IOException: Cannot run program "git": error=11, Resource temporarily unavailable'
    rejects:
      - 'read: Resource temporarily unavailable'

  - id: errno.arguments
    pattern: '(?i)argument list too long|spawn\w* (\S+ )?E2BIG|The command line is too long|The filename or extension is too long'
    unless: '{{mention}}'
    category: resource_limit
    blame: code
    retryable: false
    advice:
      shorten_command: >-
        The command line is longer than the system allows. Pass the arguments in a response file, or build in a
        shorter path.
    matches:
      - 'make: /bin/sh: Argument list too long'
    rejects:
      - 'error: too many arguments in the argument list'

  - id: errno.name-too-long
    pattern: 'File ?name too long|ENAMETOOLONG: |PathTooLongException|exceeds the OS max path limit'
    unless: '{{mention}}'
    category: resource_limit
    priority: 62
    blame: unknown
    retryable: false
    advice:
      shorten_path: Build in a shorter path. On Windows, enable long paths and git's core.longpaths.
    matches:
      - 'error: unable to create file a/b/c.txt: Filename too long'
    rejects:
      - 'warning: could not open directory ''a/b'': Filename too long'

  - id: errno.file-size
    pattern: 'File size limit exceeded|: File too large|\bEFBIG: |CPU time limit exceeded'
    unless: '{{mention}}'
    category: resource_limit
    advice:
      raise_limit: A ulimit or the file system's own limit is reached. Check `ulimit -a`.
    matches:
      - 'make: *** [Makefile:4: image] File size limit exceeded (core dumped)'
    rejects:
      - 'warning: a.bin: File too large to be indexed'

  - id: errno.no-memory
    pattern: 'Cannot allocate memory|[:(] ?cannot allocate memory|\bENOMEM: |(code|errno|spawn|spawnSync \S+) ENOMEM\b|\[Errno 12\]|Nicht genügend Hauptspeicher|Ne peut allouer de la mémoire|No se pudo asignar memoria|无法分配内存|Невозможно выделить память|The paging file is too small|: [Mm]emory exhausted|: Out of memory\b'
    unless: '{{mention}}|static TLS block|\bERROR +\[?[a-z]\w*\.\w'
    category: out_of_memory
    priority: 78
    matches:
      - 'virtual memory exhausted: Cannot allocate memory'
      - '/usr/bin/ld: final link failed: memory exhausted'
    rejects:
      - 'ImportError: libgomp.so.1: cannot allocate memory in static TLS block'

  - id: errno.io-error
    pattern: 'Input/output error|\bEIO: i/o error|: input/output error|Structure needs cleaning|Stale (NFS )?file handle|Eingabe-/Ausgabefehler'
    unless: '{{mention}}|tty|/dev/pts|ioctl'
    category: hardware_fault
    priority: 74
    matches:
      - 'as: can''t close a.o: Input/output error'
    rejects:
      - 'stty: /dev/tty: Input/output error'

  - id: errno.read-only
    pattern: '(?i)read-only file system'
    unless: '{{mention}}|^sysctl'
    category: permission_denied
    priority: 62
    advice:
      check_mount: >-
        The file system is mounted read-only. If it should not be, look in the kernel's log for disk errors.
    matches:
      - 'mkdir: cannot create directory ''/opt/out'': Read-only file system'
    rejects:
      - 'sysctl: setting key "vm.swappiness": Read-only file system'

  - id: errno.permission
    pattern: '(^|[:(\]-] ?''?)[Pp]ermission denied|\bE(ACCES|PERM)[:,]|(code|spawn\w*( \S+)?) E(ACCES|PERM)\b|: [Oo]peration not permitted|\[Errno 1\] |Access (to the path .* )?is denied|AccessDeniedException|UnauthorizedAccessException|Keine Berechtigung|Permission non accordée|Permiso denegado|权限不够|Отказано в доступе|No permissions to creat\w+ new namespace|failed to map segment from shared object|Errno::E(ACCES|PERM)\b|is not writable\b|don''t have write permissions? for|Permissão negada|Permesso negato|Brak dostępu|許可がありません|Die Operation ist nicht erlaubt|insufficient permissions? for|UNPROTECTED PRIVATE KEY FILE|Could not create local repository at|Could not create parent directory for lock file|insufficient UIDs or GIDs available'
    unless: '{{mention}}|{{logged}}|^E  |^(find|du|grep|ls|sysctl|mesg|dmesg): |could not change directory'
    category: permission_denied
    priority: 56
    matches:
      - 'bash: line 1: /var/log/build.log: Permission denied'
      - 'npm ERR! code EACCES'
      - 'bwrap: No permissions to creating new namespace'
      - 'error: insufficient permission for adding an object to repository database .git/objects'
      - '[ERROR] Could not create local repository at /.m2/repository'
      - 'Error: potentially insufficient UIDs or GIDs available in user namespace'
    rejects:
      - 'find: ''/proc/1/fd'': Permission denied'

  - id: errno.permission-logged
    pattern: '[Pp]ermission denied'
    unless: '{{mention}}|^(find|du|grep|ls): |could not change directory'
    category: permission_denied
    priority: 36
    matches:
      - 'level=error msg=cannot open /var/log/app: permission denied'
    rejects:
      - 'du: cannot read directory ''/root'': Permission denied'

  - id: errno.wrong-architecture
    pattern: '(?i)exec format error|cannot execute binary file|Bad CPU type in executable'
    unless: '{{mention}}'
    category: configure_error
    priority: 52
    advice:
      match_architecture: >-
        The program is for another processor, or a script lacks its #! line. Check the image's platform.
    matches:
      - 'exec /bin/sh: exec format error'
    rejects:
      - 'warning: skipping the probe: exec format error'

  - id: errno.no-such-file
    pattern: 'No such file or directory|ENOENT: no such file|cannot find the (file|path) specified'
    unless: '{{mention}}|{{logged}}|^(rm|ls|cat|find|du|grep|stty|dpkg\S*): '
    category: unknown
    priority: 30
    matches:
      - 'cp: cannot stat ''out/app'': No such file or directory'
    rejects:
      - 'rm: cannot remove ''a.o'': No such file or directory'

  - id: errno.text-busy
    pattern: ': [Tt]ext file busy|\bETXTBSY\b|\bEBUSY: resource busy|because it is being used by another process'
    unless: '{{mention}}'
    category: unknown
    priority: 47
    blame: infrastructure
    retryable: true
    advice:
      rerun: >-
        Another process has the file open. Retry, and look for a leftover process or a missing dependency between
        steps.
    matches:
      - 'sh: 1: ./gen: Text file busy'
    rejects:
      - 'warning: ./gen: Text file busy, retrying'

  - id: errno.no-buffers
    pattern: 'No buffer space available|Cannot assign requested address|No locks available|Too many links'
    unless: '{{mention}}|{{logged}}'
    category: resource_limit
    priority: 56
    matches:
      - 'connect: No buffer space available'
    rejects:
      - 'DEBUG bind ::1: Cannot assign requested address'

  - id: errno.stack-limit
    pattern: 'The system is out of resources\.|^\[(ERROR|error)\] (.*: )?java\.lang\.StackOverflowError$|^> java\.lang\.StackOverflowError'
    category: resource_limit
    priority: 52
    blame: code
    advice:
      raise_limit: The compiler's stack overflowed. Raise -Xss, or split the deeply nested expression.
    matches:
      - 'The system is out of resources.'
    rejects:
      - 'Expected exception: java.lang.StackOverflowError'

  - id: errno.dash-write
    pattern: '(echo|printf): I/O error$'
    category: disk_full
    priority: 60
    matches:
      - './gen.sh: 4: echo: echo: I/O error'
    rejects:
      - 'echo "I/O error" >&2'

  - id: errno.kernel-table
    pattern: 'vm\.max_map_count \[\d+\] is too low|max (file descriptors|number of threads) \[\d+\] .*is too low|Out of system resources\.|could not find an available, non-overlapping IPv4 address pool|all predefined address pools have been fully subnetted|max depth exceeded|out of pty devices|RLIMIT_NPROC \d+ current'
    category: resource_limit
    priority: 78
    matches:
      - 'max virtual memory areas vm.max_map_count [65530] is too low, increase to at least [262144]'
    rejects:
      - 'vm.max_map_count = 262144'

  - id: errno.short-of-space
    pattern: ': Wrote only \d+ of \d+ bytes|[Ee]rror: No space left|more space needed on the \S+ filesystem|The table ''\S+'' is full|errors\.DiskFull: |Thin Pool has \d+ free data blocks|Not enough space to (create|write|extract|install)|there isn(’|'')t enough space|volume .* is out of space|not enough space in the file system|caused by lack of free disk space'
    unless: '{{mention}}|{{logged}}'
    category: disk_full
    priority: 66
    matches:
      - 'tar: a.bin: Wrote only 4096 of 10240 bytes'
      - 'note: build failure may have been caused by lack of free disk space'
    rejects:
      - 'WARNING: Not enough space to create the cache, skipping it'

  - id: errno.thread-refused
    pattern: '(pthread_create|clone3|(create|start|spawn) (a |new |worker )?thread|thread constructor).*(\bEPERM\b|[Oo]peration not permitted)|getaddrinfo\(\) thread failed to start'
    category: permission_denied
    priority: 85
    overrules: [out_of_memory, resource_limit, process_crash, network_error]
    advice:
      update_runtime: >-
        The container's seccomp profile refuses the clone3 call that newer C libraries start threads with. Update
        Docker or runc, and libseccomp, on the host.
    matches:
      - '[0.006s][warning][os,thread] Failed to start thread "GC Thread#0" - pthread_create failed (EPERM) for attributes: stacksize: 1024k'
      - 'runtime/cgo: pthread_create failed: Operation not permitted'
    rejects:
      - 'runtime/cgo: pthread_create failed: Resource temporarily unavailable'
