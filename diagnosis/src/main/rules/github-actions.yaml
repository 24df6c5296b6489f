rules:
  - id: github-actions.timeout
    pattern: 'has exceeded the maximum execution time of|The action (.* )?has timed out'
    category: timeout
    priority: 77
    matches:
      - '##[error]The job running on runner ci-4 has exceeded the maximum execution time of 360 minutes.'
    rejects:
      - 'timeout-minutes: 360'

  - id: github-actions.shutdown
    pattern: 'The runner has received a shutdown signal'
    category: interrupted
    priority: 78
    blame: infrastructure
    advice:
      rerun: The runner was shut down, as happens when a spot instance is reclaimed. Run the job again.
    matches:
      - '##[error]The runner has received a shutdown signal. This can happen when the runner service is stopped.'
    rejects:
      - 'Runner connect success, listening for jobs'

  - id: github-actions.superseded
    pattern: 'Canceling since a higher priority waiting request|The run was canceled by|The (job|strategy configuration) was canceled because'
    category: interrupted
    priority: 76
    matches:
      - 'Canceling since a higher priority waiting request for ''ci-main'' exists'
    rejects:
      - 'cancel-in-progress: true'

  - id: github-actions.cancelled
    pattern: '(^|\[error\]|Error: )The [Oo]peration (was|will be) canceled|Job is cancelled during initialize'
    category: interrupted
    priority: 65
    matches:
      - '##[error]The operation was canceled.'
      - '[2025-01-02 03:04:06Z ERR  JobRunner] Job is cancelled during initialize.'
    rejects:
      - 'System.OperationCanceledException: The operation was canceled.'

  - id: github-actions.runner-lost
    pattern: 'runner.* lost communication with the server|did not respond to a cancell?ation request'
    category: host_lost
    priority: 75
    overrules: [timeout]
    death: vanished
    matches:
      - 'The self-hosted runner: ci-4 lost communication with the server.'
      - 'Runner linux-3 did not respond to a cancelation request with 00:05:00.'
    rejects:
      - 'Runner reconnected to the server.'

  - id: github-actions.disk-low
    role: warning
    pattern: 'You are running out of disk space|Free disk space on \S+ is lower than 5%; Currently used: (99|100)'
    category: disk_full
    explains: [process_crash, compiler_crash, link_error, compile_error, unknown, out_of_memory, dependency_error, host_lost, interrupted]
    matches:
      - '##[warning]You are running out of disk space. The runner will stop working when the machine runs out of disk space. Free space left: 0 MB'
    rejects:
      - '##[warning]Free disk space on / is lower than 5%; Currently used: 95.20%'

  - id: github-actions.token
    pattern: 'Resource not accessible by (integration|personal access token)|GitHub Actions is not permitted to|refusing to allow an? [\w ]+ to create or update workflow|Unable to get ACTIONS_ID_TOKEN_REQUEST'
    unless: '{{mention}}'
    category: permission_denied
    priority: 62
    blame: code
    advice:
      grant_permission: >-
        The job's token lacks a permission. Add it under `permissions:`; pull requests from forks get read access
        only.
    matches:
      - 'RequestError [HttpError]: Resource not accessible by integration'
    rejects:
      - 'GITHUB_TOKEN Permissions'

  - id: github-actions.workflow
    pattern: 'Input required and not supplied: |Unable to resolve action |Can''t find ''action\.ya?ml''|The version ''.*'' with architecture ''.*'' was not found|Unable to locate executable file: |automatically failed because it uses a deprecated version|Dependencies lock file is not found|Some specified paths were not resolved|The template is not valid|Unable to process file command|No pnpm version is specified|Multiple versions of pnpm specified'
    unless: '{{mention}}'
    category: configure_error
    blame: code
    advice:
      fix_workflow: 'Correct the step in the workflow''s file: its action, version or inputs.'
    matches:
      - '##[error]Input required and not supplied: path'
    rejects:
      - '##[warning]Unexpected input(s) ''tokn'', valid inputs are [''token'']'

  - id: github-actions.storage-quota
    pattern: 'Artifact storage quota has been hit'
    category: resource_limit
    advice:
      raise_quota: >-
        Delete old artifacts or keep them for fewer days. The quota takes some hours to be counted again.
    matches:
      - 'Error: Failed to CreateArtifact: Artifact storage quota has been hit.'
    rejects:
      - 'Artifact storage is 41% used.'

  - id: github-actions.step-failed
    role: failed
    pattern: 'Process completed with exit code (?P<exit_code>[1-9]\d*)'
    matches:
      - '##[error]Process completed with exit code 2.'
    rejects:
      - 'Process completed with exit code 0.'

  - id: github-actions.artifact
    pattern: 'Unable to (download artifact\(s\)|find any artifacts?)|Artifact not found for name|No files were found with the provided path|an artifact with this name already exists|\]no (matching workflow run|artifacts) found|Failed to restore cache entry\. Exiting'
    unless: '{{mention}}'
    category: artifact_error
    priority: 45
    advice:
      check_artifact: 'Check the artifact''s name and path, and that the step or job that makes it ran and passed.'
    matches:
      - '##[error]Unable to download artifact(s): Artifact not found for name: dist'
    rejects:
      - '##[warning]No files were found with the provided path: dist. No artifacts will be uploaded.'

  - id: github-actions.code-scanning
    pattern: 'CodeQL detected code written in .* but (could not|not any)|No source code was seen during the build|Code Scanning could not process the submitted SARIF|We were unable to automatically build your code|(Advanced|Code) Security must be enabled'
    unless: '{{mention}}'
    category: configure_error
    priority: 45
    advice:
      fix_workflow: 'Check the scan''s languages, its build step, and the repository''s code scanning settings.'
    matches:
      - '##[error]No source code was seen during the build.'
    rejects:
      - 'CodeQL scanned 41 out of 41 files'

  - id: github-actions.dependabot
    pattern: '^\| (\S+ +\| )?(?P<symbol>[a-z]+(_[a-z]+)+) +\|'
    after: 'Dependabot encountered \S+ error'
    within: 12
    category: dependency_error
    priority: 61
    blame: unknown
    advice:
      update_by_hand: >-
        Dependabot could not make the update ({symbol}). Update the package, and whatever pins it, by hand.
    matches:
      - |
        Dependabot encountered '1' error(s) during execution, please check the logs for more details.
        +---+
        | security_update_not_possible |
    rejects:
      - '| security_update_not_possible |'
