# Azure Pipelines, CircleCI, Buildkite, TeamCity, AppVeyor, Bitbucket and the clouds' builders.
rules:
  - id: ci.timeout
    pattern: 'ran longer than the maximum time of \d+|The task has timed out|Build execution time has reached the maximum|BUILD_TIMED_OUT|[Bb]uild (has )?timed out|has been running for more than \d+ minutes\. Terminating|Exceeded (build|step) time limit|^Execution timeout|(?i)^(error: )?job (timed out|exceeded (its|the) time)|Process did not finish before \S+ timeout|The job timed out after|\.drv'' timed out after \d+ seconds|failed to finish within "|exceeded (the )?maximum (allowed )?(runtime|build time)|The build .* has been running for more than|Command did not finish within the time limit|Build exceeded maximum'
    category: timeout
    priority: 77
    matches:
      - '##[error]The job running on agent Hosted 2 ran longer than the maximum time of 60 minutes.'
      - 'error: building of ''/nix/store/a.drv'' timed out after 3600 seconds of silence'
      - 'Process did not finish before 2h0m0s timeout'
    rejects:
      - 'Build timeout set to 60 minutes'

  - id: ci.silent
    pattern: 'Too long with no output \(exceeded|Build killed with signal TERM after \d+ minutes of inactivity|command timed out: \d+ seconds (without output|elapsed)|Job seems to be stuck here, killed'
    category: timeout
    priority: 77
    advice:
      find_hang: >-
        The step printed nothing for too long. See whether it hangs; if it is only quiet, make it print progress.
    matches:
      - 'Too long with no output (exceeded 10m0s): context deadline exceeded'
      - 'Job seems to be stuck here, killed. (after 5400 seconds of inactivity)'
    rejects:
      - 'no_output_timeout: 10m'

  - id: ci.cancelled
    pattern: 'Received cancellation signal, interrupting|^Build (was )?cancell?ed\b|The build was canceled by|Build canceled with comment|Stopping build on agent\. Reason: stop build|failed to solve: Canceled: context canceled|^Job was cancell?ed|Entrypoint received interrupt'
    category: interrupted
    priority: 75
    matches:
      - '# Received cancellation signal, interrupting'
      - 'ERROR: failed to solve: Canceled: context canceled'
    rejects:
      - 'Build cancellation is enabled for this branch'

  - id: ci.agent-lost
    pattern: 'We stopped hearing from agent|[Ee]xited with status -1 \(agent lost\)'
    category: host_lost
    priority: 75
    overrules: [timeout]
    death: vanished
    matches:
      - '##[error]We stopped hearing from agent pool-7. Verify the agent machine is running.'
    rejects:
      - 'Exited with status 1'

  - id: ci.memory-limit
    pattern: 'Container ''.*'' exceeded memory limit|Your build has exceeded the memory limit|Received "killed" signal'
    category: out_of_memory
    priority: 79
    death: sigkill
    matches:
      - 'Container ''Build'' exceeded memory limit.'
    rejects:
      - 'Container ''Build'' has a memory limit of 4096 MB.'

  - id: ci.preempted
    pattern: '(?i)spot (instance )?(interruption|termination)|instance (was|is being|has been) (preempted|reclaimed)|The system (is going down|will (power off|reboot)) (for|now|at)|The agent (has )?received a shutdown signal|Jenkins is (going to shut down|shutting down)|[Aa]gent is (stopping|shutting down)|Host EC2 \(instance .*\) terminated|Your Spot Task was interrupted'
    unless: '{{chatter}}|(?i)handler|notice period|^(●|✕|not ok)'
    category: interrupted
    priority: 78
    blame: infrastructure
    advice:
      rerun: The machine was taken away. Run the build again.
    matches:
      - 'Broadcast message: The system is going down for poweroff NOW!'
      - 'The agent has received a shutdown signal.'
    rejects:
      - 'Requesting a spot instance of type c6i.large'

  - id: ci.step-failed
    role: echo
    pattern: '(Bash|PowerShell|Cmd\.exe) exited with code ''?[1-9]|^Exited with code (exit status )?[1-9]|The command exited with status [1-9]|Process exited with code [1-9]'
    matches:
      - '##[error]Bash exited with code ''2''.'
    rejects:
      - 'Process exited with code 0'

  - id: ci.job-failed
    role: failed
    priority: 90
    pattern: '^Finished .{10,40} with status ''?(FAILURE|ERROR|UNKNOWN) |Phase complete: [A-Z_]+ State: (FAILED|FAULT|TIMED_OUT|STOPPED|CLIENT_ERROR)$'
    matches:
      - "Finished 2026-03-01 08:44:55 with status FAILURE 'Exit code 1 (Step: Build)'"
      - '[Container] 2026/03/01 10:30:45 Phase complete: BUILD State: FAILED'
    rejects:
      - "Finished 2026-03-01 08:44:55 with status NORMAL 'Success'"

  - id: ci.teamcity-passed
    role: passed
    priority: 90
    pattern: '^Finished .{10,40} with status ''?NORMAL '
    matches:
      - "Finished 2026-03-01 08:44:55 with status NORMAL 'Tests passed: 5'"
    rejects:
      - "Finished 2026-03-01 08:44:55 with status UNKNOWN 'Canceled'"

  # CodeBuild uploads artifacts after a failed build too.
  - id: ci.codebuild-passed
    role: passed
    priority: 90
    pattern: 'Phase complete: UPLOAD_ARTIFACTS State: SUCCEEDED$'
    after: 'Phase complete: BUILD State: SUCCEEDED$'
    within: 100000
    matches:
      - |
        [Container] 2026/03/01 10:30:45 Phase complete: BUILD State: SUCCEEDED
        [Container] 2026/03/01 10:30:47 Phase complete: UPLOAD_ARTIFACTS State: SUCCEEDED
    rejects:
      - '[Container] 2026/03/01 10:30:47 Phase complete: UPLOAD_ARTIFACTS State: SUCCEEDED'

  # CircleCI keeps a log for each step.
  - id: ci.circleci-passed
    role: passed
    pattern: '^CircleCI received exit code 0$'
    matches:
      - 'CircleCI received exit code 0'
    rejects:
      - 'CircleCI received exit code 1'

  - id: ci.cloud-build-timeout
    pattern: '^ERROR: context deadline exceeded$'
    after: '^TIMEOUT$'
    category: timeout
    priority: 77
    matches:
      - |
        TIMEOUT
        ERROR: context deadline exceeded
    rejects:
      - 'ERROR: context deadline exceeded'
