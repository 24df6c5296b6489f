rules:
  - id: git.transfer
    pattern: 'error: RPC failed|fatal: (early EOF|[Tt]he remote end hung up|fetch-pack: invalid index-pack)|unexpected disconnect while reading sideband|fatal: unable to (access|connect to|look up) |^ssh: (connect to host|Could not resolve hostname)|(kex|ssh)_exchange_identification: |client_loop: send disconnect'
    category: network_error
    matches:
      - 'error: RPC failed; curl 56 Recv failure: Connection reset by peer'
      - 'fatal: unable to access ''https://git.example.org/a.git/'': Could not resolve host: git.example.org'
    rejects:
      - 'fatal: repository ''https://git.example.org/a'' not found'

  - id: git.authentication
    pattern: 'Permission denied \((publickey|password)|fatal: (Authentication failed|could not read (Username|Password))|Host key verification failed|remote: (Permission to .* denied|HTTP Basic: Access denied|Invalid username or|Write access to)|unable to access .* error: 40[13]|protected branch hook declined'
    category: permission_denied
    priority: 62
    advice:
      check_credentials: >-
        The server refused the credentials. Check that the key or token is set for this job, has not expired and has the
        needed scope.
    matches:
      - 'git@git.example.org: Permission denied (publickey).'
    rejects:
      - 'fatal: unable to access ''https://git.example.org/a'': The requested URL returned error: 503'

  - id: git.ownership
    pattern: 'fatal: (detected dubious ownership|unsafe repository)'
    category: permission_denied
    advice:
      trust_directory: Another user owns the checkout. Change its owner, or add it to git's safe.directory.
    matches:
      - 'fatal: detected dubious ownership in repository at ''/src'''
    rejects:
      - 'git config --global --add safe.directory /src'

  - id: git.missing
    pattern: 'fatal: (repository ''.*'' (not found|does not exist)|reference is not a tree|[Cc]ouldn''t find remote ref|Remote branch \S+ not found|remote error: upload-pack: not our ref|No url found for submodule)|did not match any file\(s\) known to git|but it did not contain [0-9a-f]{7}|Server does not allow request for unadvertised object|Unable to find revision \w+ in branch'
    category: dependency_error
    priority: 48
    advice:
      check_revision: >-
        The repository or revision is not there. It may be private, never pushed, or overwritten by a forced
        push.
    matches:
      - 'fatal: couldn''t find remote ref refs/pull/7/merge'
      - 'ERROR: zlib-1.3-r0 do_fetch: Fetcher failure: Unable to find revision 6be03c71 in branch master even from upstream'
    rejects:
      - 'warning: Could not find remote branch v9 to clone.'

  - id: git.lfs-quota
    pattern: 'This repository (is over its data quota|exceeded its LFS budget)'
    category: resource_limit
    retryable: false
    advice:
      raise_quota: 'The repository''s LFS quota is used up. Buy more, or cache the LFS objects between runs.'
    matches:
      - 'batch response: This repository is over its data quota.'
    rejects:
      - 'Downloading LFS objects: 100% (9/9), 41 MB'

  - id: git.conflict
    pattern: '^CONFLICT \(|^error: (patch failed: |.*: patch does not apply)|^Hunk #\d+ FAILED|^error: could not apply [0-9a-f]{7}|^Automatic merge failed'
    category: git_error
    priority: 46
    blame: code
    retryable: false
    advice:
      rebase: Rebase the change or the patch on the current sources.
    matches:
      - 'CONFLICT (content): Merge conflict in src/a.c'
    rejects:
      - 'Hunk #1 succeeded at 41 (offset 2 lines).'

  - id: git.stale-lock
    pattern: 'Unable to create ''.*\.lock'': File exists'
    category: git_error
    priority: 46
    blame: infrastructure
    advice:
      clean_workspace: An earlier git process left its lock. Clean the workspace.
    matches:
      - 'fatal: Unable to create ''/ws/.git/index.lock'': File exists.'
    rejects:
      - 'Removing /ws/.git/index.lock'

  # Version probes print these in every build from a source archive or a shallow clone.
  - id: git.probe
    role: ignore
    pattern: '^fatal: (No names found, cannot describe|[Nn]ot a git repository|No tags can describe|no tag exactly matches|ref HEAD is not a symbolic ref)'
    matches:
      - 'fatal: not a git repository (or any of the parent directories): .git'
    rejects:
      - 'fatal: not a valid object name: ''main'''

  - id: git.identity
    pattern: '^Author identity unknown|^fatal: (unable to auto-detect email|empty ident name|no email was given)'
    category: configure_error
    priority: 46
    matches:
      - 'Author identity unknown'
    rejects:
      - 'Author: A <a@example.org>'

  - id: git.push-rejected
    pattern: '^! \[(remote )?rejected\] |cannot lock ref \S+ is at \w+ but expected'
    category: git_error
    priority: 46
    advice:
      rebase: >-
        The server refused the push. If the branch has moved, fetch and rebase before pushing, and let one job push at
        a time.
    matches:
      - '! [rejected]        main -> main (fetch first)'
      - 'error: cannot lock ref ''refs/heads/main'': is at 52c473c but expected a39ec9e'
    rejects:
      - '* [new branch]      main -> main'

  - id: git.history
    pattern: '^fatal: (bad (revision|object)|ambiguous argument .*unknown revision|Invalid (revision range|symmetric difference)|\S+: no merge base|[Nn]ot a valid (object|commit) name|refusing to merge unrelated|You are not currently on a branch|tag \S+ already exists)|^error: src refspec \S+ does not match'
    category: git_error
    priority: 36
    matches:
      - 'fatal: bad revision ''origin/main...HEAD'''
      - 'fatal: main...HEAD: no merge base'
    rejects:
      - 'fatal: bad config line 3'

  - id: git.nothing-to-commit
    pattern: '^nothing to commit\b'
    followed_by: 'Process completed with exit code 1\.|^ERROR: Job failed|"git commit.* exited with 1'
    within: 1
    category: git_error
    priority: 40
    blame: code
    advice:
      skip_commit: 'git commit fails when nothing is staged. Run it only if `git diff --cached --quiet` fails.'
    matches:
      - |
        nothing to commit, working tree clean
        ##[error]Process completed with exit code 1.
    rejects:
      - 'nothing to commit, working tree clean'
