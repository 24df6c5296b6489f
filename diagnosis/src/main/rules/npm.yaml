# npm, Yarn and pnpm.
rules:
  - id: npm.conflict
    pattern: '^npm (ERR!|error) (code )?(ERESOLVE|EPEERINVALID)|ERR_PNPM_PEER_DEP_ISSUES'
    category: dependency_error
    advice:
      align_peers: >-
        Two packages want different versions of a peer. Update the one that lags; --legacy-peer-deps only hides
        it.
    matches:
      - 'npm error code ERESOLVE'
    rejects:
      - 'npm warn ERESOLVE overriding peer dependency'

  - id: npm.missing
    pattern: '^npm (ERR!|error) (404 .*(Not [Ff]ound|is not in)|notarget No (matching|compatible)|code ETARGET)|Couldn''t find (any versions for|package) "|ERR_PNPM_(NO_MATCHING_VERSION|FETCH_404)|^error .*(404 Not Found|: Not found)|YN00(35|82): |: No candidates found$|Unsupported URL Type "|^npm (ERR!|error) missing: \S+, required by'
    category: dependency_error
    matches:
      - 'npm ERR! notarget No matching version found for gridview@^9.0.0.'
      - 'npm ERR! Unsupported URL Type "workspace:": workspace:*'
      - 'npm ERR! missing: spawn-wrap@^1.0.1, required by nyc@3.2.2'
    rejects:
      - 'npm WARN notarget Unsupported engine for gridview@9.0.0'

  - id: npm.lockfile
    pattern: '`npm ci` (command )?can only install|Your lockfile needs to be updated|The lockfile would have been modified|ERR_PNPM_(OUTDATED_LOCKFILE|LOCKFILE_CONFIG_MISMATCH)|code EINTEGRITY|Integrity check failed for|^npm (ERR!|error) (Missing: \S+ from lock file|Invalid: lock file)|ERR_PNPM_NO_LOCKFILE'
    category: dependency_error
    advice:
      update_lockfile: The lock file does not match. Regenerate it and commit it.
    matches:
      - 'npm error `npm ci` can only install packages when your package.json and package-lock.json are in sync.'
      - 'npm error The `npm ci` command can only install with an existing package-lock.json or'
    rejects:
      - 'npm WARN old lockfile The package-lock.json file was created with an old version of npm'

  - id: npm.engine
    pattern: '^error .*The engine "\w+" is incompatible|^npm (ERR!|error) code (EBADENGINE|EBADPLATFORM|ENOTSUP)|ERR_PNPM_UNSUPPORTED_ENGINE'
    category: dependency_error
    advice:
      match_node: Use a version of Node that the package supports.
    matches:
      - 'error vite@5.0.0: The engine "node" is incompatible with this module.'
    rejects:
      - 'npm WARN EBADENGINE Unsupported engine'

  - id: npm.network
    pattern: '^npm (ERR!|error) (code (ECONNRESET|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ERR_SOCKET_TIMEOUT|E50\d|E429|EIDLETIMEOUT)|network )|^error .*(ESOCKETTIMEDOUT|ETIMEDOUT|ECONNRESET|EAI_AGAIN|ENOTFOUND|Request failed \\?"5)|ERR_PNPM_(META_FETCH_FAIL|FETCH_5)'
    category: network_error
    matches:
      - 'npm ERR! code ECONNRESET'
    rejects:
      - 'npm ERR! code ELIFECYCLE'

  - id: npm.refused
    pattern: '^npm (ERR!|error) code (E401|E403|ENEEDAUTH|EOTP)|ERR_PNPM_FETCH_40[13]'
    category: permission_denied
    advice:
      check_credentials: >-
        The server refused the credentials. Check that the token is set for this job, has not expired and has the
        needed scope.
    matches:
      - 'npm ERR! code E401'
    rejects:
      - 'npm ERR! code E404'

  - id: npm.manifest
    pattern: '^npm (ERR!|error) ([Mm]issing script: |code EJSONPARSE|enoent .*package\.json)|^error Command ".*" not found|ERR_PNPM_NO_SCRIPT'
    category: configure_error
    priority: 48
    blame: code
    matches:
      - 'npm error Missing script: "build"'
    rejects:
      - 'npm WARN enoent ENOENT: no such file, open ''/src/package.json'''

  - id: npm.audit
    pattern: '^# npm audit report|=== npm audit security report ==='
    category: dependency_error
    priority: 38
    advice:
      update_dependencies: Update the packages that the audit lists.
    matches:
      - '# npm audit report'
    rejects:
      - 'Run `npm audit` for details.'

  - id: npm.warning
    role: ignore
    pattern: '^npm (WARN|warn|notice) |^info There appears to be trouble with your network|^npm (ERR!|error)$'
    unless: 'ENOSPC'
    matches:
      - 'npm WARN deprecated inflight@1.0.6: leaks until out of memory'
    rejects:
      - 'npm WARN tar ENOSPC: no space left on device, write'

  - id: npm.script-failed
    role: echo
    pattern: '^npm (ERR!|error) (code (ELIFECYCLE|\d+)|Test failed|Exit status|Failed at the|Lifecycle script|command failed)|^ELIFECYCLE |ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL|^lerna ERR! |^npm (ERR!|error) (code (EUSAGE|E404)|A complete log of this run)'
    priority: 35
    matches:
      - 'npm ERR! code ELIFECYCLE'
      - 'npm error code EUSAGE'
    rejects:
      - 'npm ERR! code ERESOLVE'

  - id: npm.installed
    role: recovery
    pattern: '^added \d+ packages?\b'
    clears: [network_error, dependency_error, compile_error, link_error, configure_error, unknown, permission_denied]
    matches:
      - 'added 812 packages in 9s'
    rejects:
      - 'removed 8 packages in 1s'

  - id: npm.publish-refused
    pattern: '\b404 (Not Found )?- PUT |\bPUT \S+ - Not found|Couldn''t publish package: .*: Not found'
    category: permission_denied
    priority: 62
    overrules: [dependency_error]
    advice:
      check_credentials: >-
        The registry answers 404 to a publisher that it does not accept. Check that the token is set, has not expired
        and may publish to this scope.
    matches:
      - 'npm error 404 Not Found - PUT https://registry.example.org/@acme%2ftokens - Not found'
    rejects:
      - 'npm error 404 Not Found - GET https://registry.example.org/gone - Not found'

  - id: npm.pnpm
    pattern: '\bERR_PNPM_(?P<symbol>[A-Z_]+)\b'
    unless: 'RECURSIVE_|{{mention}}'
    category: dependency_error
    priority: 40
    matches:
      - 'ERR_PNPM_PATCH_NOT_APPLIED  The following patches were not applied: a@1'
    rejects:
      - 'ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command failed'
