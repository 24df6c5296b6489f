rules:
  - id: jenkins.timeout
    pattern: '^(Cancelling nested steps due to timeout|Timeout has been exceeded|Build timed out \(after )'
    category: timeout
    priority: 77
    matches:
      - 'Cancelling nested steps due to timeout'
    rejects:
      - 'Timeout set to expire in 1 hr 0 min'

  - id: jenkins.aborted-by
    pattern: '^Aborted by \S|^Superseded by '
    category: interrupted
    priority: 76
    matches:
      - 'Aborted by release-admin'
    rejects:
      - 'Started by user release-admin'

  - id: jenkins.aborted
    pattern: '^(Build was aborted|Sending interrupt signal to process|Finished: ABORTED)$'
    category: interrupted
    priority: 63
    matches:
      - 'Finished: ABORTED'
    rejects:
      - 'Finished: FAILURE'

  - id: jenkins.agent-lost
    pattern: 'hudson\.remoting\.(ChannelClosed|RequestAborted)Exception|Agent went offline during the build|Agent was removed|AgentOfflineException|Unexpected termination of the channel|seems to be removed or offline|Backing channel .* is disconnected|^FATAL: command execution failed$'
    category: host_lost
    priority: 71
    death: vanished
    matches:
      - 'FATAL: hudson.remoting.ChannelClosedException: Channel "agent-3": Remote call failed'
      - 'FATAL: command execution failed'
    rejects:
      - 'Agent successfully connected and online'

  - id: jenkins.wrapper-lost
    pattern: 'wrapper script does not seem to be touching the log file|process apparently never started in'
    category: host_lost
    priority: 62
    death: vanished
    matches:
      - 'wrapper script does not seem to be touching the log file in /ws@tmp/durable-1a2b3c4d'
    rejects:
      - 'Resuming build after a restart; the wrapper script is still running'

  - id: jenkins.pipeline
    pattern: 'No such DSL method ''|^WorkflowScript: \d+: |groovy\.lang\.MissingPropertyException|Could not find credentials entry with ID'
    category: configure_error
    blame: code
    matches:
      - 'java.lang.NoSuchMethodError: No such DSL method ''deploy'' found among steps'
    rejects:
      - 'java.lang.NoSuchMethodError: org.example.Sum.add(II)I'

  - id: jenkins.step-failed
    role: echo
    pattern: '^(ERROR: )?script returned exit code \d|^Build step ''.*'' marked build as failure'
    matches:
      - 'ERROR: script returned exit code 2'
    rejects:
      - 'Build step ''Publish JUnit test result report'' changed build result to SUCCESS'

  - id: jenkins.failed
    role: failed
    priority: 90
    pattern: '^Finished: (FAILURE|UNSTABLE)$'
    matches:
      - 'Finished: FAILURE'
    rejects:
      - 'Finished: ABORTED'

  - id: jenkins.passed
    role: passed
    pattern: '^Finished: SUCCESS$'
    matches:
      - 'Finished: SUCCESS'
    rejects:
      - 'Finished: NOT_BUILT'

  - id: jenkins.agent-unreachable
    pattern: '^Could not connect to \S+ to send interrupt signal'
    category: host_lost
    priority: 78
    overrules: [timeout, interrupted]
    death: vanished
    advice:
      check_host: >-
        The agent was gone before the time ran out. See why its host or its connection went down, and run the build
        again.
    matches:
      - 'Could not connect to linux-7 to send interrupt signal to process'
    rejects:
      - 'Sending interrupt signal to process'

  - id: jenkins.silent-until-timeout
    pattern: '^Cannot contact \S+: |seems to be removed or offline|was marked offline: '
    followed_by: '^(Cancelling nested steps due to timeout|Timeout has been exceeded|Build timed out)'
    within: 2
    category: host_lost
    priority: 78
    overrules: [timeout, interrupted]
    death: vanished
    advice:
      check_host: >-
        The agent was gone before the time ran out. See why its host or its connection went down, and run the build
        again.
    matches:
      - |
        Cannot contact linux-7: java.lang.InterruptedException
        Cancelling nested steps due to timeout
    rejects:
      - |
        Cannot contact linux-7: java.lang.InterruptedException
        [INFO] Compiling
        [INFO] Testing
        Cancelling nested steps due to timeout
