# curl, wget, and HTTP statuses as most clients print them.
rules:
  - id: http.curl
    pattern: 'curl: \((5|6|7|16|18|28|35|52|55|56|92)\) |curl: \(22\) .*error: (5\d\d|429|408)'
    unless: 'Warning: |localhost|127\.0\.0\.1'
    category: network_error
    priority: 55
    matches:
      - 'curl: (6) Could not resolve host: files.example.org'
    rejects:
      - 'curl: (7) Failed to connect to localhost port 8080: Connection refused'

  - id: http.not-found
    pattern: 'returned error: (404|410)|\bERROR (404|410): |HTTP Error 404|404 Client Error'
    category: dependency_error
    priority: 47
    advice:
      check_url: Nothing is at that address. The file may have moved, or the version been withdrawn.
    matches:
      - 'curl: (22) The requested URL returned error: 404'
    rejects:
      - 'curl: (22) The requested URL returned error: 503'

  - id: http.refused
    pattern: 'returned error: 40[13]|\bERROR 40[13]: |HTTP Error 40[13]|40[13] Client Error|\b401 \(?Unauthorized|\b403 \(?Forbidden|Bad credentials($|")|Unexpected HTTP response: 40[13]|do(es)? not have permission to |do not currently have an active account'
    unless: '{{mention}}|{{logged}}'
    category: permission_denied
    priority: 48
    advice:
      check_credentials: >-
        The server refused the credentials. Check that the token is set for this job, has not expired and has the
        needed scope.
    matches:
      - 'curl: (22) The requested URL returned error: 403'
      - 'HttpError: Bad credentials'
    rejects:
      - 'INFO GET /admin 403 Forbidden'

  - id: http.unavailable
    pattern: '\b50[234]:? \(?(Bad Gateway|Service (Temporarily )?Unavailable|Gateway Time-?out)|\bERROR 5\d\d: |5\d\d Server Error|Unexpected HTTP response: (5\d\d|429)|service responded with (5\d\d|429)|from proxy after CONNECT|Proxy CONNECT aborted|tunneling socket could not be established|Unable to connect to a repository at URL|Got (socket|TLS) error trying to|INTERNAL_ERROR; received from peer|(status|response) code:? 50[234]\b'
    unless: '{{mention}}'
    category: network_error
    priority: 47
    matches:
      - 'urllib.error.HTTPError: HTTP Error 503: Service Unavailable'
      - 'Error: Unexpected HTTP response: 503'
    rejects:
      - 'WARNING: 503 Service Unavailable, retrying'

  - id: http.wget
    pattern: '^wget: (unable to resolve host|bad address|download timed out|can''t connect to remote)|^Unable to establish SSL connection'
    category: network_error
    priority: 55
    matches:
      - 'wget: unable to resolve host address ''files.example.org'''
    rejects:
      - 'Resolving files.example.org... 192.0.2.1'

  - id: http.wget-saved
    role: recovery
    pattern: '\) - .* saved \[\d+'
    clears: [network_error]
    matches:
      - '2024-03-01 10:00:02 (4.1 MB/s) - ''a.tgz'' saved [1024/1024]'
    rejects:
      - 'Saving to: ''a.tgz'''

  - id: http.too-large
    pattern: '413 (Request Entity|Payload|Content) Too Large|exceeds GitHub''s file size limit'
    unless: '{{mention}}'
    category: resource_limit
    retryable: false
    advice:
      upload_less: >-
        The upload is larger than the server accepts. Leave files out, or have the server's limit raised.
    matches:
      - 'ERROR: Uploading artifacts to coordinator... 413 Request Entity Too Large'
    rejects:
      - 'WARNING: 413 Payload Too Large, retrying in parts'
