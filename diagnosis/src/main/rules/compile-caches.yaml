# ccache, sccache and distcc.
rules:
  - id: compile-caches.server-vanished
    pattern: 'sccache: (error|caused by): .*(error reading compile response from server|Failed to read response header)'
    category: out_of_memory
    priority: 60
    death: vanished
    process: sccache
    matches:
      - 'sccache: caused by: error reading compile response from server'
    rejects:
      - 'sccache: Starting the server...'

  - id: compile-caches.server
    pattern: 'sccache: error: (Server startup failed|Timed out waiting for server startup)'
    category: configure_error
    priority: 52
    blame: infrastructure
    retryable: true
    matches:
      - 'sccache: error: Server startup failed: cache storage failed to read'
    rejects:
      - 'sccache: Listening on port 4226'

  - id: compile-caches.fallback
    role: ignore
    pattern: '^distcc\[\d+\] .*(running locally instead|ERROR: (nonblocking connect|failed to connect))'
    matches:
      - 'distcc[812] ERROR: nonblocking connect to 10.0.0.7:3632 failed: Connection refused'
    rejects:
      - 'distcc[812] ERROR: compile a.c on localhost failed'
