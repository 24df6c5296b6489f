rules:
  - id: docker.rate-limit
    pattern: 'toomanyrequests: |reached your (unauthenticated )?pull rate limit'
    category: network_error
    priority: 64
    overrules: [permission_denied, dependency_error]
    advice:
      authenticate: The registry limits anonymous pulls. Log in, or pull through a mirror.
    matches:
      - 'toomanyrequests: You have reached your pull rate limit.'
    rejects:
      - 'ratelimit-remaining: 76;w=21600'

  - id: docker.no-image
    pattern: 'manifest (for \S+ not found|unknown)|pull access denied for|no match(ing manifest)? for (platform|\S+ in the manifest)|failed to resolve (source metadata|reference).*: not found'
    category: dependency_error
    priority: 57
    advice:
      check_image: Check the image's name, tag and platform, and log in if it is private.
    matches:
      - 'Error response from daemon: manifest for app:9 not found: manifest unknown'
    rejects:
      - 'Unable to find image ''app:9'' locally'

  - id: docker.denied
    pattern: 'denied: requested access to the resource is denied|unauthorized: (authentication required|incorrect username)|no basic auth credentials|denied: (permission_denied|access forbidden|installation not allowed)'
    category: permission_denied
    advice:
      check_credentials: >-
        The server refused the credentials. Check that the token is set for this job, has not expired and has the
        needed scope.
    matches:
      - 'denied: requested access to the resource is denied'
    rejects:
      - 'Login Succeeded'

  - id: docker.socket
    pattern: 'permission denied while trying to connect to the [Dd]ocker'
    category: permission_denied
    priority: 62
    advice:
      fix_permissions: Add the build's user to the docker group, or use a rootless daemon.
    matches:
      - 'Got permission denied while trying to connect to the Docker daemon socket at unix:///var/run/docker.sock'
    rejects:
      - 'Cannot connect to the Docker daemon at unix:///var/run/docker.sock.'

  - id: docker.no-daemon
    pattern: 'Cannot connect to the Docker daemon|Could not find a valid Docker environment'
    category: configure_error
    priority: 56
    blame: infrastructure
    retryable: true
    advice:
      start_docker: Start the Docker daemon, or correct DOCKER_HOST.
    matches:
      - 'Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?'
    rejects:
      - 'Sending build context to Docker daemon  2.048kB'

  - id: docker.registry
    pattern: '(Error response from daemon|failed to (solve|do request|copy|fetch|authorize)|error pulling image).*(i/o timeout|handshake timeout|connection re(set|fused)|no such host|Client\.Timeout|unexpected EOF|50[0234] [A-Z]|429 Too Many|deadline exceeded)|received unexpected HTTP status: 5'
    category: network_error
    matches:
      - 'Error response from daemon: Get "https://registry.example.org/v2/": net/http: TLS handshake timeout'
    rejects:
      - 'Error response from daemon: manifest for app:9 not found'

  - id: docker.dockerfile
    pattern: '[Dd]ockerfile parse error|(COPY|ADD) failed: |failed to (compute cache key|calculate checksum).*not found|failed to read dockerfile|unable to prepare context|invalid reference format'
    category: configure_error
    blame: code
    advice:
      check_dockerfile: Check the Dockerfile, the build context and .dockerignore.
    matches:
      - 'COPY failed: file not found in build context or excluded by .dockerignore: stat dist: file does not exist'
    rejects:
      - 'Step 3/7 : COPY failed-tests.txt /app/'

  - id: docker.builder-vanished
    pattern: 'failed to (receive status|solve): .*(error reading from server: EOF|transport is closing)|error waiting for container: (unexpected )?EOF|rpc error: code = Unavailable desc = .*(EOF|closing)'
    category: out_of_memory
    priority: 62
    death: vanished
    process: buildkitd
    matches:
      - 'ERROR: failed to receive status: rpc error: code = Unavailable desc = error reading from server: EOF'
      - 'error waiting for container: unexpected EOF'
    rejects:
      - 'ERROR: failed to solve: process "/bin/sh -c make" did not complete successfully'

  - id: docker.daemon-error
    pattern: 'Error response from daemon: '
    unless: 'No such container|is not running'
    category: unknown
    priority: 38
    matches:
      - 'docker: Error response from daemon: Conflict. The container name "/db" is already in use.'
    rejects:
      - 'Error response from daemon: No such container: db'

  - id: docker.run-failed
    role: echo
    pattern: 'did not complete successfully: exit code|^The command ''.*'' returned a non-zero code|executor failed running \['
    matches:
      - 'ERROR: failed to solve: process "/bin/sh -c make" did not complete successfully: exit code: 2'
    rejects:
      - '#7 [3/4] RUN make || echo "exit code: $?"'

  - id: docker.compose-teardown
    role: ignore
    pattern: 'exited with code (137|143)$'
    after: '^Aborting on container exit|^Gracefully stopping\.\.\.'
    within: 40
    matches:
      - |
        Aborting on container exit...
        db-1 exited with code 137
    rejects:
      - 'tests-1 exited with code 137'

  - id: docker.unhealthy-service
    pattern: '^dependency failed to start: container \S+ (is unhealthy|exited)|^container \S+ is unhealthy$'
    category: deploy_error
    priority: 42
    advice:
      read_service_log: 'A service did not come up. `docker compose logs` shows why.'
    matches:
      - 'dependency failed to start: container app-db-1 is unhealthy'
    rejects:
      - 'Container app-db-1  Healthy'
