# dnf, apk, pacman, Homebrew, conda, Conan, vcpkg and Nix.
rules:
  - id: packages.dnf-missing
    pattern: '^Error: Unable to find a match|^No match for argument: |nothing provides \S+.* needed by|^error: Failed (build )?dependencies|^Error: Package: |Problem( \d+)?: (conflicting requests|package .* (requires|conflicts with) )|^No package \S+ available\.$'
    category: dependency_error
    matches:
      - 'Error: Unable to find a match: libfoo-devel'
      - 'Problem: conflicting requests'
    rejects:
      - 'Package gcc-12 is already installed.'

  - id: packages.dnf-network
    pattern: 'Failed to download metadata for repo|Curl error \(\d+\): |Cannot find a valid baseurl for repo|Cannot retrieve (metalink|repository metadata)|Could not retrieve mirrorlist'
    category: network_error
    matches:
      - 'Error: Failed to download metadata for repo ''appstream'''
    rejects:
      - 'Last metadata expiration check: 0:01:02 ago'

  - id: packages.dnf-space
    pattern: 'needs \d+[KMG]B (more space )?on the \S+ filesystem'
    category: disk_full
    matches:
      - 'installing package gcc needs 120MB on the / filesystem'
    rejects:
      - 'Installed size: 120 M'

  - id: packages.apk-missing
    pattern: '^ERROR: (unable to select packages|unsatisfiable constraints)|^error: target not found: '
    category: dependency_error
    matches:
      - 'ERROR: unable to select packages:'
    rejects:
      - 'OK: 41 MiB in 30 packages'

  - id: packages.apk-network
    role: warning
    pattern: '^(WARNING|ERROR): .*(temporary error \(try again later\)|DNS lookup error|network error \(check)'
    category: network_error
    explains: [dependency_error]
    matches:
      - 'WARNING: Ignoring https://mirror.example.org/main: temporary error (try again later)'
    rejects:
      - 'WARNING: opening /var/cache/apk: No such file or directory'

  - id: packages.brew
    pattern: '^Error: (No available formula|No formulae found|The `brew link` step did not|\S+ has been disabled because|\S+ \S+ is already installed)'
    category: dependency_error
    priority: 48
    blame: unknown
    matches:
      - 'Error: No available formula with the name "foo".'
    rejects:
      - 'Warning: cmake 3.28 is already installed and up-to-date.'

  - id: packages.conda-solve
    pattern: '^(PackagesNotFoundError|ResolvePackageNotFound|UnsatisfiableError|LibMambaUnsatisfiableError)\b|Could not solve for environment specs|^Encountered problems while solving'
    category: dependency_error
    matches:
      - 'PackagesNotFoundError: The following packages are not available from current channels:'
    rejects:
      - 'Solving environment: done'

  - id: packages.conda-network
    pattern: '^CondaHTTPError: HTTP (000|5|429)|^CondaSSLError|Download error \(\d+\) '
    category: network_error
    matches:
      - 'CondaHTTPError: HTTP 000 CONNECTION FAILED for url <https://mirror.example.org/repodata.json>'
    rejects:
      - 'CondaHTTPError: HTTP 404 NOT FOUND for url <https://mirror.example.org/a.json>'

  - id: packages.conda-retry
    role: ignore
    pattern: '^Solving environment: .*failed with .* ([Rr]etrying|will retry)'
    matches:
      - 'Solving environment: failed with initial frozen solve. Retrying with flexible solve.'
    rejects:
      - 'Solving environment: failed'

  - id: packages.conan
    pattern: '^ERROR: (Missing (prebuilt package|binary)|Package ''.*'' not resolved|Unable to find ''.*'' in remotes|Version conflict|Conflict in )|Checksum mismatch!|File does not have the expected hash|does not match expected value$|Nothing (R)?PROVIDES '''
    category: dependency_error
    matches:
      - 'ERROR: Missing prebuilt package for ''zlib/1.3'''
      - 'ERROR: Nothing PROVIDES ''libfoo'''
    rejects:
      - 'WARN: Missing binary for zlib/1.3, building it'

  - id: packages.vcpkg
    pattern: '[Ee]rror: ([Bb]uilding (package )?\S+ failed with|no version database entry for)'
    category: dependency_error
    priority: 42
    matches:
      - 'error: building openssl:x64-linux failed with: BUILD_FAILED'
    rejects:
      - 'Building openssl:x64-linux...'

  - id: packages.builder-failed
    role: echo
    pattern: 'builder for ''.*'' failed|dependencies of derivation .* failed to build|^error: Bad exit status from |^==> ERROR: A failure occurred in|^ERROR: Task \(.*\) failed with exit code'
    matches:
      - 'error: Bad exit status from /var/tmp/rpm-tmp.aB3 (%build)'
    rejects:
      - 'Executing(%build): /bin/sh -e /var/tmp/rpm-tmp.aB3'

  - id: packages.bitbake-killed
    pattern: '^WARNING: .*exit (code )?137 from '
    category: out_of_memory
    priority: 58
    death: sigkill
    matches:
      - 'WARNING: exit code 137 from a shell command.'
    rejects:
      - 'WARNING: exit code 1 from a shell command.'
