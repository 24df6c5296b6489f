rules:
  - id: gitlab.timeout
    pattern: 'execution took longer than \S+|script timeout( context)?: context deadline exceeded|job script timeout exceeded|step_\w+ could not run to completion because the timeout was exceeded'
    category: timeout
    priority: 77
    matches:
      - 'ERROR: Job failed: execution took longer than 1h0m0s seconds'
      - 'ERROR: Job failed: script timeout: context deadline exceeded'
      - 'WARNING: step_script could not run to completion because the timeout was exceeded.'
    rejects:
      - 'Job timeout is 1h0m0s'
      - 'WARNING: after_script could not run to completion because the timeout was exceeded.'

  - id: gitlab.cancelled
    pattern: '^(ERROR|WARNING): (Job failed: canceled|script canceled externally)'
    category: interrupted
    priority: 76
    matches:
      - 'ERROR: Job failed: canceled'
    rejects:
      - 'ERROR: Job failed: exit code 1'

  - id: gitlab.runner-stopped
    pattern: 'Job failed.*: aborted: (terminated|interrupt)'
    category: interrupted
    priority: 78
    blame: infrastructure
    matches:
      - 'ERROR: Job failed (system failure): aborted: terminated'
    rejects:
      - 'ERROR: Job failed (system failure): prepare environment: exit status 1'

  - id: gitlab.pod-evicted
    pattern: 'Job failed.*pod "[^"]+" is (disrupted|being deleted)'
    category: host_lost
    priority: 79
    advice:
      rerun: >-
        The cluster took the job's pod away, as it does when a node is drained or reclaimed. Run the job again, and keep
        long jobs off nodes that may be.
    matches:
      - 'ERROR: Job failed (system failure): pod "ci/runner-ab" is disrupted: reason "EvictionByEvictionAPI", message "Eviction API: evicting"'
      - 'ERROR: Job failed (system failure): pod "ci/runner-ab" is being deleted'
    rejects:
      - 'pod "web-1" is being deleted'

  - id: gitlab.image-pull
    pattern: 'Job failed.*(image pull failed|failed to pull image)'
    category: dependency_error
    priority: 47
    blame: unknown
    advice:
      check_image: The runner could not pull the job's image. Check its name and tag, and the runner's login to the registry.
    matches:
      - 'ERROR: Job failed: prepare environment: waiting for pod running: pulling image "gcc:99": image pull failed: Back-off pulling image "gcc:99".'
    rejects:
      - 'WARNING: Failed to pull image with policy "always": trying the next policy'

  - id: gitlab.pod-lost
    pattern: 'Job failed \(system failure\): pods? "[^"]+" (not found|status is "Failed")'
    category: host_lost
    priority: 64
    death: vanished
    matches:
      - 'ERROR: Job failed (system failure): pods "runner-ab-project-7" not found'
    rejects:
      - 'Waiting for pod ci/runner-ab-project-7 to be running, status is Pending'

  - id: gitlab.system-failure
    pattern: 'Job failed \(system failure\)'
    category: unknown
    priority: 41
    blame: infrastructure
    retryable: true
    advice:
      check_runner: >-
        The runner failed, not the job's script. Run the job again, and read the runner's own log if it recurs.
    matches:
      - 'ERROR: Job failed (system failure): prepare environment: exit status 1'
    rejects:
      - 'ERROR: Job failed: exit code 1'

  - id: gitlab.failed
    role: failed
    priority: 90
    pattern: '^ERROR: Job failed: (command terminated with )?exit (code|status) (?P<exit_code>\d+)'
    matches:
      - 'ERROR: Job failed: exit code 1'
    rejects:
      - 'WARNING: after_script failed, but job will continue unaffected: exit code 1'

  - id: gitlab.passed
    role: passed
    pattern: '^Job succeeded$'
    matches:
      - 'Job succeeded'
    rejects:
      - 'Job succeeded earlier; running it again'
