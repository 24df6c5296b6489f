# Terraform, Ansible, cloud clients and databases.
rules:
  - id: deploy.terraform-config
    tool: terraform
    pattern: 'Error: (Unsupported (argument|attribute|block type|Terraform Core version)|Missing required argument|Reference to undeclared|No value for required variable|Invalid (reference|value|function argument|index|count argument|for_each)|Cycle: |Module not installed|Backend initialization required)'
    category: configure_error
    blame: code
    matches:
      - '│ Error: Unsupported argument'
    rejects:
      - '│ Warning: Argument is deprecated'
      - 'Error: Invalid value for ''--jobs'''

  - id: deploy.terraform-provider
    pattern: 'Error: (Failed to (query available provider packages|install provider|download module)|Inconsistent dependency lock file|Incompatible provider version)'
    category: dependency_error
    matches:
      - '│ Error: Failed to query available provider packages'
    rejects:
      - '- Installing hashicorp/aws v5.31.0...'

  - id: deploy.terraform-lock
    pattern: 'Error acquiring the state lock'
    category: deploy_error
    priority: 50
    blame: infrastructure
    retryable: true
    advice:
      wait_for_lock: Another run holds the state's lock. Wait for it, or release the lock if that run is dead.
    matches:
      - '│ Error: Error acquiring the state lock'
    rejects:
      - 'Acquiring state lock. This may take a few moments...'

  - id: deploy.cloud-denied
    pattern: '\((AccessDenied\w*|ExpiredToken\w*|InvalidClientTokenId|InvalidAccessKeyId|UnauthorizedOperation)\)|is not authorized to perform: |Unable to locate credentials|PERMISSION_DENIED: |\bAuthorizationFailed\b|AccessDenied: '
    unless: '{{mention}}'
    category: permission_denied
    priority: 58
    advice:
      check_credentials: >-
        The server refused the credentials. Check that the token is set for this job, has not expired and has the
        needed scope.
    matches:
      - 'An error occurred (AccessDenied) when calling the PutObject operation: Access Denied'
    rejects:
      - 'An error occurred (NoSuchKey) when calling the GetObject operation'

  - id: deploy.ansible-unreachable
    pattern: '^fatal: \[.*\]: UNREACHABLE!'
    category: network_error
    matches:
      - 'fatal: [web1]: UNREACHABLE! => {"changed": false}'
    rejects:
      - 'web1 : ok=4 changed=0 unreachable=0 failed=0'

  - id: deploy.ansible-task
    pattern: '^(fatal: \[.*\]: FAILED!|failed: \[.*\] .*=> )'
    category: deploy_error
    priority: 45
    pick: last
    matches:
      - 'fatal: [web1]: FAILED! => {"changed": false, "msg": "no such service"}'
    rejects:
      - 'FAILED - RETRYING: [web1]: Wait for the service (9 retries left).'

  - id: deploy.database-login
    pattern: 'password authentication failed for user|Access denied for user '''
    category: permission_denied
    priority: 47
    matches:
      - 'ERROR 1045 (28000): Access denied for user ''ci''@''localhost'''
    rejects:
      - 'ERROR 1049 (42000): Unknown database ''ci'''

  - id: deploy.database-connections
    pattern: 'too many clients already|Too many connections|remaining connection slots are reserved'
    unless: '{{mention}}'
    category: resource_limit
    priority: 52
    advice:
      raise_limit: 'Use smaller connection pools or fewer workers, or raise the database''s max_connections.'
    matches:
      - 'FATAL:  sorry, too many clients already'
    rejects:
      - 'WARNING: Too many connections, retrying'

  - id: deploy.terraform-plugin-vanished
    pattern: 'Error: Plugin did not respond'
    category: process_crash
    priority: 50
    death: vanished
    matches:
      - '│ Error: Plugin did not respond'
    rejects:
      - '│ Error: Plugin reinitialization required'

  - id: deploy.version-exists
    pattern: '(?i)cannot publish over (the )?(previously published|existing) version|EPUBLISHCONFLICT|\b400\b.*File already exists|crate (version )?\S+ (is )?already (exists|uploaded)|Repushing of gem versions is not allowed|does not allow updating assets|tag \S+ already exists.*immutable|"code": ?"already_exists"|409 \(Conflict - The feed already'
    unless: '{{mention}}'
    category: deploy_error
    priority: 63
    overrules: [permission_denied, network_error]
    blame: code
    retryable: false
    advice:
      raise_version: 'This version has been published before. Raise the version, or skip what already exists.'
    matches:
      - 'npm error 403 403 Forbidden - PUT https://registry.example.org/a - You cannot publish over the previously published versions: 1.0.0.'
      - 'error: crate sum@1.0.0 already exists on the index'
    rejects:
      - 'File already exists, skipping it'

  - id: deploy.rejected
    pattern: '(?i)^(\W*error\W+)(deploy(ment)? (has )?failed|failed to (create (a )?deployment|deploy|publish))|\b(CREATE|UPDATE)_FAILED\b|^⨯ release failed|^│ Error: (creating|updating|deleting) '
    unless: '{{mention}}'
    category: deploy_error
    priority: 41
    matches:
      - '##[error]Deployment failed, try again later.'
      - '│ Error: creating S3 Bucket (site): BucketAlreadyExists'
    rejects:
      - 'Deployment finished'

  - id: deploy.no-credentials
    pattern: 'Username and password required|Cannot perform an interactive login from a non TTY|Credentials could not be loaded|Could not load credentials from any providers|Could not assume role with OIDC|must specify exactly one of "workload_identity_provider"|Trusted publishing exchange failure|\b(ENOGHTOKEN|ENONPMTOKEN|EINVALID(GH|NPM)TOKEN)\b|set (the|a) \w+_TOKEN environment variable|Token required (because|-)|Parameter token or opts\.auth is required|Input required and not supplied: \S*(token|password|secret|key)'
    unless: '{{mention}}'
    category: permission_denied
    priority: 58
    advice:
      set_secret: >-
        The job has no credentials for this. Check the secret's name, and that the job may read it: pull requests from
        forks and bots get no secrets.
    matches:
      - '✘ [ERROR] It''s necessary to set a CLOUDFLARE_API_TOKEN environment variable for wrangler to work.'
      - '##[error]Username and password required'
      - '##[error]Input required and not supplied: github-token'
    rejects:
      - 'Login Succeeded'

  - id: deploy.ignored-task
    role: recovery
    pattern: '^\.\.\.ignoring$'
    matches:
      - '...ignoring'
    rejects:
      - 'ignoring a.txt'
