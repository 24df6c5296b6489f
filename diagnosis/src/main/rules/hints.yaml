# The vocabulary of each kind of failure, for tools whose wording no other rule knows.
rules:
  - id: hints.disk
    role: hint
    pattern: '(?i)\b(out of|not enough|insufficient|lack of|low on|no more|no|too little|exhaust\w+)( free| available| enough)? (disk|storage|drive|scratch|temp\w*) ?(space|capacity|quota|left)|\b(out of|not enough|insufficient|no free|no more) (free )?(space|inodes|room on)|\b(disk|device|volume|file ?system|partition|drive|storage)( \S+)? (is |was |may be |might be |probably )?(full|exhausted)\b|\bENOSPC\b|DiskFull|NoSpaceLeft|StorageFull|disk ?pressure|free (disk )?space .*(below|less than|too low)|(needs?|requires?) .* (of )?(free|disk) space|curl: \(23\) Fail\w+ writing'
    unless: '{{harmless}}|(?i)heap|memory|errno=12'
    category: disk_full
    priority: 80
    matches:
      - 'as: There is not enough space in the file system.'
      - 'error: NoSpaceLeft'
    rejects:
      - 'Free disk space: 41 GB'

  - id: hints.memory
    role: hint
    pattern: '(?i)out.?of.?(\w+ )?memory|\b(not enough|insufficient|too much|lack of|low on|no more|exhaust\w+( all)?)( free| available| system| physical| virtual| heap)? (memory|RAM|heap)\b|\b(memory|heap|RAM)( \w+){0,3} (exhausted|exhaustion|exceeded|exceeds|overflow|limit (was |has been )?(reached|hit))|exceed\w+ .{0,40}\b(memory|heap|RAM)\b|\b(alloc|allocation|[mc]alloc|realloc|mmap)(\(\d?\))?:? (of .{1,30} )?(has )?(fail|error)|{{cannot}} (alloc\w*|reserve|commit|enlarge|grow|mmap) .{0,40}(memory|bytes|heap|region|buffer|[KMG]i?B\b)|\bOOM\b|\bENOMEM\b|bad_alloc|(No)?Memory(Error|Exception)|\bmax(imum)? heap size reached|0x8007000E'
    unless: '{{harmless}}|(?i)oom[-_.]\w|[/_]oom'
    category: out_of_memory
    priority: 78
    matches:
      - 'MEMORY ALLOC FAILED: mmap failed'
      - 'RuntimeError: Aborted(Cannot enlarge memory arrays to size 2147487744 bytes (OOM))'
    rejects:
      - 'Using 512 MB of memory for the cache'

  - id: hints.hardware
    role: hint
    pattern: '(?i)\b(hardware|ECC|parity|medium|machine check) (error|failure|fault|exception)|uncorrectable|\bbad (sector|block)s?\b|device (was |is |has been )?(lost|removed)|DEVICE_LOST|\bdisk I/?O error|cyclic redundancy check|I/O device error'
    unless: '{{harmless}}'
    category: hardware_fault
    priority: 77
    matches:
      - 'vkQueueSubmit: VK_ERROR_DEVICE_LOST'
    rejects:
      - 'Hardware acceleration is on'

  - id: hints.limit
    role: hint
    pattern: '(?i)resource temporarily unavailable|\bEAGAIN\b|{{cannot}} (create|start|spawn|launch) (a |an |new |worker |native |OS |another )*(threads?|process(es)?)\b.*(limit|errno.?11|resource)|{{cannot}} (create|start|spawn) (a |new |worker |native |OS )*threads?\b|too many (\w+ )?(files|processes|threads|handles|descriptors|watche[rs]+|sessions|tasks)|\b(quota|ulimit|rlimit)\b.{0,40}(exceeded|reached|exhausted|too low)|exceed\w* .{0,30}\b(quota|(size|log|file|process|thread|usage|storage) limit|limit of \d+ bytes|maximum (allowed )?size)|[a-z](Limit|Quota)Exceeded|(process|thread|pids?|descriptor|file|size|usage) limit (was |has been )?(reached|exceeded|hit)|(out of|no more|insufficient) (file )?(descriptors|handles|processes|threads|system resources|credits|minutes)'
    unless: '{{harmless}}|(?i)rate.?limit|time.?limit|deadline'
    category: resource_limit
    priority: 76
    matches:
      - 'cant create thread, errno=11'
      - 'Job''s log exceeded limit of 4194304 bytes.'
    rejects:
      - 'Running with a limit of 8 threads'

  - id: hints.compiler-crash
    role: hint
    pattern: '(?i)\bbug in (the )?(\w+ )?(compiler|linker|rustc|transpiler)|\b(compiler|linker|code ?gen\w*|front-?end|back-?end|type.?checker)( has| process)? (crash|panic|bug\b|internal error|segfault|terminated (abnormally|unexpectedly))|internal (\w+ )?(compiler|linker|codegen) (error|exception|failure)|(?-i:\bICE\b)|(compilation|compiler) (raised|threw|encountered) an? (internal|unhandled|unexpected) (error|exception)'
    unless: '{{harmless}}'
    category: compiler_crash
    priority: 74
    matches:
      - 'error: Internal error: unexpected node. This is a bug in the compiler'
    rejects:
      - 'Checking the compiler version'

  - id: hints.host-lost
    role: hint
    pattern: '(?i)\b(agent|runner|worker node|build (node|host|machine)|executor|slave|instance|VM)\b.{0,40}\b(went offline|is offline|disconnected|unregistered|was lost|stopped responding|(is |became )?(unresponsive|unreachable)|disappeared)|lost (contact|connection|communication) (with|to) (the )?(build )?(agent|runner|node|worker|slave|host|instance)|\b(missed|no) heartbeats?\b|\bNodeLost\b'
    unless: '{{harmless}}'
    category: host_lost
    priority: 73
    matches:
      - 'Agent unregistered while the build was running'
    rejects:
      - 'Connected to agent linux-3'

  - id: hints.network
    role: hint
    pattern: '(?i)\b(connection|socket|stream|handshake|transfer|tunnel)( to \S+| was| has been| is| got| attempt| unexpectedly| forcibly| prematurely)* (closed|reset|refused|aborted|dropped|lost|broken|interrupted|terminated|failed|failure|error|time[d ]*out)|{{cannot}} (connect|reach|establish (a |an )?(\w+ )?connection|open (a )?(TCP )?(connection|socket)|contact|resolve (the )?(host|address|proxy|name|DNS)|look ?up (host|address))|\bnetwork( is| was)? ?(error|failure|problem|issue|unreachable|down|timeout|request failed|connectivity)|\b(DNS|TLS|SSL|proxy|http/?2)[ :_]*(\w+ )?(error|fail|exception|timeout|alert)|(?-i:\[SSL: )|SSL routines|(host|server|registry|mirror|remote|peer)( \S+)? (is |was )?(unreachable|unavailable|not reachable|not responding|closed the connection|hung up)|error sending request|fetch failed|other side closed|empty reply from|unknown ?host|(?-i:(Socket|Connect|Connection|Http(Request)?|Network)(Timeout)?(Error|Exception|Closing|Refused|Reset))|\b(HTTP|status|response|code)\b\D{0,20}\b(50[0234]|52\d|429)\b|internal server error|bad gateway|service unavailable|rate.?limit|check your (internet|network|proxy)|(download|fetch|request|upload)\w* .{0,60}(timed? ?out|unexpected EOF|incomplete|truncated)|cannot be reached|(Get|Head|Post) "https?://\S+": |not match Content-Length|(host|server|\.\w+) didn''t respond|not enough bytes were received'
    unless: '{{harmless}}|HttpError\]?: (Not Found|Validation Failed|Unprocessable)'
    category: network_error
    priority: 70
    matches:
      - 'Connection closed before full header was received'
      - 'Failed to open TCP connection to cdn.example.org:443'
      - 'unexpected status code 502 from the mirror'
    rejects:
      - 'HttpError: Not Found'
      - 'Connection established'

  - id: hints.permission
    role: hint
    pattern: '(?i)\b(permission|access|authori[sz]ation)s? (is |was )?(denied|refused|error|failed)|PermissionError|AccessDenied|\b(unauthori[sz]ed|unauthenticated|forbidden)\b|not (authori[sz]ed|authenticated|logged in|permitted|writ(e)?able)|(insufficient|missing|lack\w*|no|not have( the)?( \w+)?) (write |read |push |admin |root )?(permissions?|privileges?|access rights|scopes?)\b|\b(authentication|login|auth) (has )?(failed|failure|required|error)|(invalid|bad|wrong|expired|incorrect|missing) (\w+ )?(credentials?|password|api.?key|(access|auth\w*|API) token)|\b(token|credentials?) (has |have |is |are )?(expired|invalid|revoked)|{{cannot}} (authenticate|log ?in)|(requires?|needs?|must (be|have|run as)) (root|sudo|administrator|elevat)|\b(HTTP|status|response|code)\b\D{0,20}\b40[13]\b|interaction is not allowed|not allowed to \w+|(doesn''t|does not|don''t|do not) have \S* ?(access|permissions?|rights)\b'
    unless: '{{harmless}}|^(find|du|grep|ls): '
    category: permission_denied
    priority: 66
    matches:
      - 'Error authenticating: invalid credentials for user ci'
    rejects:
      - 'Authenticated as ci'

  - id: hints.timeout
    role: hint
    pattern: '(?i)\btimed[ -]?out\b|\btime-?out (occurred|expired|reached|exceeded|elapsed|after|of \d|while|waiting|was (reached|hit))|(?-i:Timeout(Error|Exception|Expired))|deadline.?exceeded|(exceed\w*|reached|hit|over) .{0,30}(time-?out|time limit|deadline|(maximum|allowed|allotted) (\w+ )?(time|duration))|(did not|didn''t|failed to|not) (finish|complete|exit|respond|start|become \w+) (with)?in (\d|time|the|allowed)|(took|taking|ran|running for) too long|\bno (output|activity|progress) (for|in|during) |of inactivity|execution expired|(due to|because of) (a )?time-?out'
    unless: '{{harmless}}'
    category: timeout
    priority: 62
    matches:
      - 'The last command timed out.'
      - 'Process did not exit within allowed time'
    rejects:
      - 'Setting the timeout to 600 s'

  - id: hints.interrupted
    role: hint
    pattern: '(?i)\b(build|job|task|run|pipeline|step|operation|execution|session)( \S+)? (was |has been |got |is being )?(cancell?ed|interrupted|terminated|preempted)\b|(cancell?ed|aborted|interrupted|stopped|terminated) (by|at the request of) |(received|caught|got) (an? |signal:? )?(SIG(TERM|INT|HUP)|interrupt|terminat\w+|shutdown|stop request)|\(Interrupt\)|: Interrupt$|InterruptedException|context canceled'
    unless: '{{harmless}}|(?i)signal:? ?(SIG)?(SEGV|ABRT|TRAP|ILL|BUS|KILL|\d)|error|unexpectedly|abnormally'
    category: interrupted
    priority: 60
    matches:
      - 'Session terminated, killing shell'
    rejects:
      - 'Interrupt handlers installed'

  - id: hints.crash
    role: hint
    pattern: '(?i)segmentation (fault|violation)|\bsegfault|\bSIG(SEGV|ABRT|BUS|ILL|FPE|TRAP|SYS)\b|access violation|core dumped|dumped core|stack ?overflow\b|\b(has |process |program |unexpectedly )crashed|crashed (with|due|while|unexpectedly|during)|(terminated|exited|died|quit) (abnormally|unexpectedly)|(^|\d |\) )panic(\(.*\))?: |abort\(\) (called|has been)|illegal instruction|bad system call|null pointer dereference|(exited|terminated|died|killed) (with|by|on|from) (an? )?(unexpected |uncaught |fatal )?signal( code| number)?:? (4|5|6|7|8|11)\b'
    unless: '{{harmless}}|stackoverflow\.com'
    category: process_crash
    priority: 56
    matches:
      - 'FATAL: the indexer crashed due to a Segmentation fault!'
      - 'thread 4411 panic: index out of bounds'
    rejects:
      - 'See https://stackoverflow.com/q/1'

  - id: hints.link
    role: hint
    pattern: '(?i)\b(undefined|unresolved|duplicate|multiply.defined) (external )?(symbol|external)s?\b|\blink(er|ing)?( command| step)? (error|failed|failure)|error (while|during) linking|{{cannot}} link\b|symbols?(\(s\))? not found'
    unless: '{{harmless}}|(?i)(sym|hard|broken )link|https?:'
    category: link_error
    priority: 52
    matches:
      - 'Error: linking failed'
    rejects:
      - 'Linking target app'

  - id: hints.dependency
    role: hint
    pattern: '(?i){{cannot}} (resolve|satisfy|solve|find|locate|install|load|fetch) (the |a |an |all |any |some |required |matching |suitable |compatible )*(dependenc|requirement|package|module|version|gem|crate|artifact|plugin|chart|image|provider|recipe|release)|\b(dependenc\w+|requirements?|packages?|constraints?|request|keys)\b.{0,40}({{cannot}}|not) (be |have .* )?(met|satisfied|resolved|installed)|\b(unmet|unresolved|unsatisf\w+|missing|conflicting|incompatible|circular|broken|unknown) (peer |build |version )?(dependenc|requirement|package|constraint|module)|\b(version|dependency|package) (conflict|resolution (fail|error))|\bno (matching|compatible|suitable|such|installable|valid) (version|package|module|release|candidate|distribution|artifact)|\bno (solution (found|for)|provider of|ebuilds|results matching|versions? (of|match|found|available))|\b(package|module|dependency|artifact|gem|crate|plugin|chart|image|tag)( \S+)? (was |is )?(not found|not available|does not exist|not installed|has been (yanked|removed))|concretization failed|\block ?file\b.{0,50}(out.?of.?(date|sync)|outdated|mismatch|not up.to.date|needs|absent|missing)|\b(checksum|hash|integrity|digest|signature)( check| verification| validation)? (mismatch|fail|does not match|error)|requires the \S+ (package|module|gem)|ImportError|\b404:? \(?Not Found|can''t be installed|cannot be installed|no repository definition|matching keyid'
    unless: '{{harmless}}|package configuration file'
    category: dependency_error
    priority: 50
    matches:
      - 'The following dependencies couldn''t be met:'
      - 'Sorry, no solution found: there seems to be a problem with your request.'
      - 'error: Module not found "https://example.org/mod.ts".'
    rejects:
      - 'Resolving dependencies...'

  - id: hints.configure
    role: hint
    pattern: '(?i){{cannot}} (find|locate|detect|determine|configure) (the |a |an |any |valid |suitable |working |required |usable )*(\S+ )?(compiler|toolchain|SDK|JDK|NDK|interpreter|librar|headers?|executable|binary|program|installation|config|project)|\b(compiler|toolchain|SDK|JDK|NDK|interpreter|library|headers?|executable|program|tool|(config\w*|project|settings|manifest) file)( \S+)? (was |is |are |were )?(not found|not installed|missing|too old|not supported)|\bno (suitable |usable |working |valid |acceptable )?(\S+ )?(compiler|toolchain|interpreter|SDK|JDK|config\w*( file)?) (was )?(found|available|detected)|\b(version|python|node\S*|java|cmake|gcc|perl|ruby|go|rust\w*)\b.{0,30}\d.{0,20}\b(is )?required|\brequires? (at least )?(\S+ )?(version )?(>= ?)?v?\d+\.\d|\btoo old\b|(unsupported|incompatible) (\S+ )?(version|platform|architecture|compiler|operating system|OS)\b|(?-i:\b[A-Z]+_[A-Z_]+\b)\W? (environment variable |variable )?(is not|must be|needs to be|not|is un) ?(set|defined)|environment variable.{0,50}(not (set|defined|found)|required|missing|empty)|missing (required )?(environment variable|config|setting|option|argument|parameter)|(invalid|bad|malformed) (config\w*|setting|option|flag|preset|profile)|\bconfigur(e|ation)( step| script)? (has )?(error|failed)|Config\w*(Error|Exception)|ImproperlyConfigured|TOMLDecodeError|\bplease (install|set|configure)\b|(is|are) (it|they|\S+) installed\?|not (found )?in (your |the )?\$?PATH|package configuration file|problems were encountered while processing the POMs'
    unless: '{{harmless}}'
    category: configure_error
    priority: 46
    matches:
      - 'RuntimeError: Python version >= 3.7 required.'
      - 'Error: DEPLOY_TARGET is not set'
      - 'nasm/yasm not found or too old.'
    rejects:
      - 'Found compiler gcc 12.2'

  - id: hints.lint
    role: hint
    pattern: '(?i)\b(not|incorrectly|badly|improperly|un) ?(\w+ly )?(formatted|gofmt\W?e?d|sorted)\b|(would|should|must) be (re)?formatted|\b(style|lint\w*|format\w*|spelling|licen[cs]e|whitespace|static analysis) (check )?(errors?|violations?|issues?|problems?|offenses?|failed|failures?)\b|\b[1-9]\d* (violations?|offenses?|issues?(\(s\))?|problems?|misspellings?) (were )?(found|detected)|found [1-9]\d* (violations?|offenses?|issues?|problems?)|trailing whitespace|line too long|(uncommitted|unstaged) changes|working (tree|directory) is (dirty|not clean)|denied warnings?|warnings? (are |were |being )?treated as errors|too many warnings|\b[1-9]\d* (blocking )?findings\b|# reformat$|did not pass lint|failure\(s\), \d+ warning\(s\) on \d+ files'
    unless: '{{harmless}}|(?i)\b(no|0) \w+ (errors|violations|issues|problems)'
    category: lint_error
    priority: 42
    matches:
      - 'The following files are not gofmt-ed:'
      - '1 issue(s) found:'
    rejects:
      - 'All files are formatted'

  - id: hints.test
    role: hint
    pattern: '(?i)\b(tests?|specs?|testsuite|test (suite|case|run)s?|scenarios?|examples?|assertions?)(\(s\))?\b.{0,40}\b(failed|failures?|failing|did not (pass|behave))\b|\bfail(ed|ing) (tests?|specs?|scenarios?|assertions?)\b|assert(ion)?[ _]?(failed|failure|error)|\bexpected\b.{1,80}\b(but (got|was|found|received)|got|actual)\b|^# (FAIL|XPASS|ERROR): +[1-9]|\bfailures: [1-9]|(snapshot|golden|expected output)\b.{0,30}(mismatch|differ|not match)|output (differs|mismatch)|\bexpect\(.*\)\.(not\.)?to[A-Z]'
    unless: '{{harmless}}|(?i)\b(0|no) (tests? )?fail|fail\w*[:=] ?0|syntax|pars(e|ing)|token'
    category: test_failure
    priority: 40
    matches:
      - '1 of 8 tests did not behave as expected'
      - '77%: Checks: 9, Failures: 2, Errors: 0'
    rejects:
      - '40 tests run, 0 failed'

  - id: hints.compile
    role: hint
    pattern: '(?i)\b(syntax|parse|parsing|type|semantic) ?error\b.*\d|\d.*\b(syntax|parse) error|\bundeclared (identifier|variable|name|type)|\b(undefined|unknown|unbound|unresolved) (variable|identifier|method|function|type|name|constant|reference|import)\b|identifier .{0,40}(not found|undefined)|\btype mismatch|mismatched types|unexpected (token|end of (file|input))|(?-i:\.[a-z]\w{0,5}"?(:\d+[-.:\d]*:|\(\d+(, ?\d+)?\):?|, ?(line )?\d+:?) +([Ff]atal |[Ss]evere )?([Ee]rror|ERROR)\b)'
    unless: '{{harmless}}|^psql:|\bTypeError\b|\bJSON\b'
    category: compile_error
    priority: 44
    matches:
      - 'main.pas(5,3) Error: Identifier not found "foo"'
      - 'src/a.vala:3.5-3.9: error: The name `foo'' does not exist'
    rejects:
      - 'Checking syntax'

  - id: hints.downloading
    role: hint
    pattern: '(?i){{cannot}} (download|fetch|retrieve|clone|pull|upload)\b|\b(download|fetch|clone|upload)(ing)?( of \S+)? (has )?(failed|failure|error)|error (while )?(downloading|fetching|cloning|uploading)'
    unless: '{{harmless}}'
    category: network_error
    priority: 28
    matches:
      - 'Download failed.'
    rejects:
      - 'Downloading 12 files'

  - id: hints.compiling
    role: hint
    pattern: '(?i)\bcompil(ation|e|er|ing) (has )?(errors?|failed|aborted|failure)|{{cannot}} (compile|transpile)|error (while )?compiling|errors? during compilation|task \S*:compile\w+|do_compile\b'
    unless: '{{harmless}}'
    category: compile_error
    priority: 26
    matches:
      - 'gnatmake: "main.adb" compilation error'
    rejects:
      - 'Compiling 14 files'

  - id: hints.configuring
    role: hint
    pattern: '(?i)do_configure\b|problem occurred (configuring|evaluating)|\b(unknown|unrecognized|invalid|no such) (sub)?(command|task|target|goal|option|flag|argument|feature)\b|^usage: |\bis not installed|panicked at (.*[/ ])?build(/\w+)?\.rs:|^--- stderr$|failed to run custom build command|during initialization of VM|\binvalid (\w+ )?(project|manifest|workflow|pipeline)\b'
    unless: '{{harmless}}'
    category: configure_error
    priority: 24
    matches:
      - 'error: invalid command ''bdist_wheel'''
    rejects:
      - 'Configuring the project'

  - id: hints.installing
    role: hint
    pattern: '(?i){{cannot}} (install|resolve)\b|\binstall(ation|ing)?( of \S+)? failed|error (while )?installing'
    unless: '{{harmless}}'
    category: dependency_error
    priority: 22
    matches:
      - 'Error: installation of foo failed'
    rejects:
      - 'Installing 3 packages'

  - id: hints.lint-step
    role: hint
    pattern: '(?i)(\*\*\* \[(\S+ )?|failed for task \S*:|Failed at the \S+ |recipe\W+|Lifecycle script .)[\w:./-]*(lint|fmt|format|style|tidy|vet\b|spotless|spell)'
    unless: '{{harmless}}|\.(o|lo|obj|a|so)\]'
    category: lint_error
    priority: 20
    matches:
      - 'make: *** [Makefile:3: lint] Error 2'
    rejects:
      - 'make: *** [Makefile:3: all] Error 2'

  - id: hints.test-step
    role: hint
    pattern: '(?i)(\*\*\* \[(\S+ )?|failed for task \S*:|Failed at the \S+ |recipe\W+|Lifecycle script .)([\w:-]*[-_:])?(tests?|check|e2e)([-_:][\w-]+|-suite\.log)?[\]\x27` ]|npm ERR! Test failed|^\W*FAIL(ED)?\b[: ]+(test|spec)'
    unless: '{{harmless}}|Error 12[67]|No rule'
    category: test_failure
    priority: 18
    matches:
      - 'make[2]: *** [Makefile:1798: check-local] Error 1'
    rejects:
      - 'make: *** [Makefile:9: test_io.o] Error 1'

  - id: hints.certificate
    role: hint
    pattern: '{{untrusted}}'
    unless: '{{harmless}}'
    category: network_error
    priority: 71
    retryable: false
    advice:
      check_certificates: >-
        The server's certificate is not trusted, and a retry will not change that. Check its dates and the host's
        clock, and install the CA certificate of any proxy where this tool looks for it.
    matches:
      - 'level=error msg="x509: certificate signed by unknown authority"'
    rejects:
      - 'Loaded 140 certificates'

  - id: hints.policy
    role: hint
    pattern: '(?i)\b(PR|pull request|merge request|commit( message)?s?|branch name|milestone|labels?)\b.{0,60}\b(must|should|needs? to|required|is missing|does not (match|follow|have|contain|start)|doesn.t (match|follow|have|contain|start)|not allowed|too (long|large))|\b(missing|requires?|needs?|add|at least one|one of)\b.{0,40}\b(labels?|milestone|approvals?|sign-?off|linked issue)\b|do.not.merge|conventional commit|(?-i:\b(CLA|DCO)\b)'
    unless: '{{harmless}}'
    category: check_failed
    priority: 29
    matches:
      - 'This pull request must have a milestone.'
      - 'Error: the change needs one of these labels: bug, feature'
    rejects:
      - 'Checking the pull request'

  - id: hints.other-job
    role: hint
    pattern: '(?i)\b(required|needed|dependent|upstream|previous|some|one or more)( \w+){0,3} (jobs?|checks?|workflows?)\b.{0,30}\b(fail|did not (succeed|pass)|(was|were) cancel)'
    unless: '{{harmless}}'
    category: check_failed
    priority: 29
    blame: unknown
    advice:
      see_other_job: 'This job only reports on others. Look at the job that failed before it.'
    matches:
      - 'One or more required jobs failed'
    rejects:
      - 'All required jobs passed'

  - id: hints.changed-files
    role: hint
    pattern: '(?i)^diff (--git|-u)|^@@ -\d+|\b(files?|code|output|docs?|schema|snapshot)\b.{0,40}\b(out of (date|sync)|outdated|not up.to.date|stale|(has|have) changed|differs?)\b|\b(re-?)?run\b.{1,60}\band commit\b'
    unless: '{{harmless}}'
    category: lint_error
    priority: 27
    advice:
      commit_changes: >-
        A check found that files differ from what a formatter or generator makes of them. Run it and commit the
        result.
    matches:
      - 'The generated files have changed'
    rejects:
      - '0 files changed'

  - id: hints.links
    role: hint
    pattern: '(?i)\b(broken|dead|invalid|unresolved) (links?|anchors?|cross-references?)\b|\blinks? (is|are) (broken|dead)'
    unless: '{{harmless}}'
    category: docs_error
    priority: 27
    blame: unknown
    advice:
      fix_link: 'Correct or remove the link. If the site is only down, retry.'
    matches:
      - 'Found 3 dead links'
    rejects:
      - 'Checking 41 links'

  - id: hints.archive
    role: hint
    pattern: '(?i)\b(invalid|corrupt\w*|bad|truncated|not a)( \w+){0,2} (zip|tar|gzip|archive)\b'
    unless: '{{harmless}}'
    category: artifact_error
    priority: 25
    blame: unknown
    retryable: true
    advice:
      check_download: >-
        The archive is cut short, or is an error page. See that whatever made it passed, and download it again.
    matches:
      - 'Error: invalid or unsupported zip format'
    rejects:
      - 'Extracting the archive'

  - id: hints.deploying
    role: hint
    pattern: '(?i){{cannot}} (deploy|publish|release|push|roll ?out)\b|\b(deploy(ment)?|publish(ing)?|release|rollout)( \S+)? (has )?failed'
    unless: '{{harmless}}'
    category: deploy_error
    priority: 21
    matches:
      - 'Error: publishing failed'
    rejects:
      - 'Deploying to staging'

  - id: hints.finding
    role: hint
    pattern: '^(##\[error\])?\S+\.[a-z]\w{0,5}:\d+(:\d+)?[: ] ?\[?[A-Z]{1,5}\d{2,4}\b'
    unless: '{{harmless}}'
    category: lint_error
    priority: 21
    matches:
      - 'docs/a.py:38:PR09: the description should end with a full stop'
    rejects:
      - 'a.py:38: in main'

  - id: hints.git
    role: hint
    pattern: '^(fatal|error): .*\b(refs?|refspec|branch|commit|revision|pathspec|remote|submodule|merge|rebase|checkout|work ?tree)\b|\bgit(\.exe)?\W? failed with exit code'
    unless: '{{harmless}}'
    category: git_error
    priority: 14
    matches:
      - '##[error]The process ''/usr/bin/git'' failed with exit code 128'
    rejects:
      - 'fatal: no input'

  - id: hints.exception
    role: hint
    pattern: '^(##\[error\])?(Unhandled error: |Uncaught |Exception in thread |Caused by: )?([\w$]+(\.|::))*[A-Z]\w*(Error|Exception)( \[\w+\])?(:|$)|\[[A-Z]\w+Error\] |^(jq|yq|awk|sed): (error|parse error|-e expression)|^psql:\S+ ERROR: |^Traceback \(most recent|:\d+:in [`\x27].*\([A-Z][\w:]+\)$|Fatal error: +Uncaught |^\*\* \([A-Z][\w.]*\) '
    unless: '{{harmless}}'
    category: script_error
    priority: 12
    matches:
      - 'jq: error (at <stdin>:1): Cannot iterate over null (null)'
      - 'KeyError: ''name'''
      - 'java.lang.IllegalStateException: no input'
    rejects:
      - 'Error: no pages'

  - id: hints.missing-file
    role: hint
    pattern: '(?i)no such file or directory|cannot find (the (file|path) specified|path \S)|\b(file|directory|folder|path)( \S+)? (was |is )?(not found|does not exist)'
    unless: '{{harmless}}'
    category: script_error
    priority: 10
    blame: unknown
    advice:
      check_path: >-
        Check the path, the working directory, and that the step that makes the file ran before this one.
    matches:
      - 'Cannot find path ''D:\out\app.exe'' because it does not exist.'
      - 'cp: cannot stat ''out/app'': No such file or directory'
    rejects:
      - 'Found the file'

  - id: hints.in-policy-check
    role: step_hint
    pattern: '(?i)(^|[^a-z])(labels?|changelog|changesets?|semantic-pull-request|pull-request-title|pr-(title|check|lint|size)|commitlint|commit-(message|check)|cla|dco|milestone|sign-?off)($|[^a-z])'
    unless: 'actions/labeler|--label|changesets/action|changeset publish'
    category: check_failed
    priority: 19
    matches:
      - 'acme/require-labels@v5'
      - './ci/check-changelog.sh'
    rejects:
      - 'make relabel'

  - id: hints.in-gate
    role: step_hint
    pattern: '^(exit [1-9]|false)$|alls-green|(check|wait)-(all|required|for)-\w*(jobs|checks|status)'
    category: check_failed
    priority: 19
    blame: unknown
    advice:
      see_other_job: 'The step fails on purpose. Look at its condition, and at the jobs that this one waits for.'
    matches:
      - 'exit 1'
      - 'false'
    rejects:
      - 'make || exit 1'

  - id: hints.in-link-check
    role: step_hint
    pattern: '(?i)(^|[^a-z])(lychee|link-?check\w*|check-?links?|html-?proofer|htmltest|awesome_bot|linkinator|muffet)($|[^a-z])'
    category: docs_error
    priority: 19
    blame: unknown
    advice:
      fix_link: 'Correct or remove the link. If the site is only down, retry.'
    matches:
      - 'lycheeverse/lychee-action@v2'
    rejects:
      - 'make link'

  - id: hints.in-lint
    role: step_hint
    pattern: '(?i)(^|[^a-z])(\w*lint\w*|\w*fmt|format\w*|prettier|biome|ruff|black|isort|flake8|mypy|pyright|rubocop|clippy|vet|tidy|spotless\w*|checkstyle\w*|detekt|pre-commit|\w*spell\w*|typos|vale|shellcheck|reuse|code[-_]?(checks?|style|quality)|(type|svelte|astro)[- ]?check|run check|check[-_:]?types|phpstan|psalm|phpcs|knip|semgrep|sonar\w*|git diff)($|[^a-z])'
    unless: '--(\w+-)?format|--name-only'
    category: lint_error
    priority: 18
    matches:
      - 'npm run lint:css'
      - './gradlew spotlessCheck'
    rejects:
      - 'docker ps --format json'

  - id: hints.in-audit
    role: step_hint
    pattern: '(?i)(^|[^a-z])(dependabot|renovate|audit|dependency-review|govulncheck|trivy|snyk|osv-scanner|cargo[- ]deny)($|[^a-z])'
    category: dependency_error
    priority: 18
    blame: unknown
    matches:
      - 'github/dependabot-action@main'
    rejects:
      - 'make auditor'

  - id: hints.in-install
    role: step_hint
    pattern: '(?i)\b(npm|pnpm|yarn|bun|pip3?|poetry|pipenv|pdm|bundle|gem|composer|apt(-get)?|apk|dnf|yum|brew|conda|mamba|choco|pod|dotnet|nuget|uv|go mod|vcpkg|conan)( -\S+)* (install|ci|add|sync|restore|update|download)\b'
    unless: '&&|;'
    category: dependency_error
    priority: 16
    blame: unknown
    matches:
      - 'pnpm install --frozen-lockfile'
    rejects:
      - 'make install'

  - id: hints.in-tests
    role: step_hint
    pattern: '(?i)(^|[^a-z])(tests?|pytest|jest|vitest|mocha|rspec|phpunit|ctest|nextest|tox|nox|e2e|playwright|cypress|(unit|integration|smoke)-?tests?)($|[^a-z])|(?-i:[a-z]Tests?$)'
    unless: '\btest (-[a-z]|!|")|(?i)skip.?tests|-x test|compile|\.(o|obj)$'
    category: test_failure
    priority: 17
    matches:
      - 'npm run test:unit'
      - ':app:testDebugUnitTest'
    rejects:
      - 'if test -f a; then make; fi'
      - 'pip download latest'

  - id: hints.in-deploy
    role: step_hint
    pattern: '(?i)(^|[^a-z])(deploy\w*|publish|release|goreleaser|twine|helm (upgrade|install)|kubectl (apply|rollout)|terraform apply|docker push|gh-pages|netlify|vercel|wrangler|firebase)($|[^a-z])'
    unless: '(?i)(--|=|-c |--config\w* )release|\bbuild\b'
    category: deploy_error
    priority: 15
    matches:
      - 'actions/deploy-pages@v4'
      - 'npm publish'
    rejects:
      - 'cargo build --release'
      - 'make predeployed'

  - id: hints.in-docs
    role: step_hint
    pattern: '(?i)(^|[^a-z])(docs?|sphinx(-build)?|mkdocs|docusaurus|jekyll|hugo|doxygen|javadoc|typedoc|mdbook)($|[^a-z])'
    category: docs_error
    priority: 15
    matches:
      - 'make docs'
    rejects:
      - 'docker build .'

  - id: hints.in-compile
    role: step_hint
    pattern: '(?i)(^|[^a-z])(tsc|javac|webpack|(vite|next|ng|go|cargo|dotnet|swift) build|cargo check|msbuild)($|[^a-z])|:(compile|kapt|ksp)[A-Z]\w*$'
    category: compile_error
    priority: 13
    matches:
      - ':app:kaptKotlin'
      - 'cargo build --release'
    rejects:
      - 'docker build .'

  - id: hints.in-git
    role: step_hint
    pattern: '^git (push|pull|fetch|merge|rebase|checkout|clone|submodule|commit|tag|cherry-pick)\b|^actions/checkout@|/rebase@'
    category: git_error
    priority: 9
    matches:
      - 'git push origin main'
    rejects:
      - 'git-cliff'

  - id: hints.in-setup
    role: step_hint
    pattern: '^[\w.-]+/(setup-[\w.-]+|[\w.-]+-(setup|toolchain))(/\S+)?@'
    category: configure_error
    priority: 11
    matches:
      - 'actions/setup-node@v4'
    rejects:
      - './setup-env.sh'

  - id: hints.in-action
    role: step_hint
    pattern: '^[\w.-]+/[\w./-]+@\S+$|^\./\.github/actions/'
    category: action_error
    priority: 8
    matches:
      - 'acme/notify-action@v2'
    rejects:
      - 'npm view @acme/a@1'

  - id: hints.in-own-check
    role: step_hint
    pattern: '(?i)(^|[^a-z])(checks?|validat(e|ion|or)|verify|enforce|ensure)($|[^a-z])'
    unless: '(?i)\b(mvnw?|gradlew?|make|cargo|R CMD)\b.* (check|verify)( |$)|no-(check|verify)'
    category: check_failed
    priority: 7
    matches:
      - 'python scripts/validate.py'
      - 'python manage.py makemigrations --check'
    rejects:
      - './mvnw -B verify'
      - './checkout.sh'
