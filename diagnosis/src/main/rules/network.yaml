# Failures of DNS, TCP and TLS, in the words that most runtimes share.
rules:
  - id: network.dns
    pattern: 'Temporary failure in name resolution|Name or service not known|nodename nor servname provided|getaddrinfo (ENOTFOUND|EAI_AGAIN|failed)|UnknownHostException|: no such host|No such host is known|failed to lookup address information|: server misbehaving'
    unless: '{{mention}}'
    category: network_error
    priority: 46
    advice:
      check_dns: >-
        A host name did not resolve. Retry; if it recurs, check the name and the host's DNS and proxy settings.
    matches:
      - 'socket.gaierror: [Errno -3] Temporary failure in name resolution'
    rejects:
      - 'WARN lookup failed: no such host, will retry'

  - id: network.dns-warning
    role: warning
    pattern: '(?i:warn(ing)?[ \]:]|retrying).*(Temporary failure in name resolution|Name or service not known|Could not resolve host|getaddrinfo|UnknownHostException|no such host|Network is unreachable|[Uu]nknown host)'
    category: network_error
    explains: [dependency_error]
    advice:
      check_dns: >-
        A host name did not resolve. Retry; if it recurs, check the name and the host's DNS and proxy settings.
    matches:
      - 'WARNING: cannot refresh the index: Temporary failure in name resolution'
    rejects:
      - 'WARNING: the index is 9 days old'

  # Package managers report a network failure as a package that they cannot get. These three outrank that.
  - id: network.fetch
    pattern: '(?i)https?://.*{{unreachable}}'
    unless: '{{mention}}|{{logged}}|^E  |localhost|127\.0\.0\.1|^\d+\. (\[L\d+\] +)?(\d{3} )?https?://'
    category: network_error
    priority: 54
    matches:
      - 'Error while installing a v5: Get "https://releases.example.org/p.zip": net/http: TLS handshake timeout'
    rejects:
      - 'Error: connect ETIMEDOUT 10.0.0.7:5432'
      - '23. [L3034] https://example.org/a Connection refused'

  - id: network.after-fetch
    pattern: '(?i){{unreachable}}'
    unless: '{{mention}}|{{logged}}|^E  |localhost|127\.0\.0\.1'
    after: '(Could not|[Ff]ailed to|Unable to|Cannot) (resolve all|download|fetch|get resource|retrieve|install|pull|clone)|[Ee]rror downloading'
    within: 6
    category: network_error
    priority: 53
    matches:
      - |
        > Could not get resource 'https://repo.example.org/a.jar'.
           > Read timed out
    rejects:
      - |
        Starting the test server
        Read timed out

  - id: network.before-missing
    pattern: '(?i){{unreachable}}'
    unless: 'FAILED! => |{{mention}}|{{logged}}|^E  |localhost|127\.0\.0\.1'
    followed_by: '(?i)(could not|couldn''t|unable to|cannot|can''t) (find|locate|resolve)|no (matching|such package|versions)|(is|are) not available'
    within: 8
    category: network_error
    priority: 53
    matches:
      - |
        cannot open the index: Connection timed out
        ERROR: could not find a version of zlib
    rejects:
      - |
        cannot open the index: Connection timed out
        Using the cached index

  - id: network.connection
    pattern: '(?i)connection (refused|reset|timed out)|network is unreachable|no route to host|\bE(CONNREFUSED|CONNRESET|TIMEDOUT|HOSTUNREACH|NETUNREACH)\b|socket hang up|i/o timeout|TLS handshake timeout|(Read|connect) timed out'
    unless: '{{mention}}|^\d+\. (\[L\d+\] +)?(\d{3} )?https?://'
    category: network_error
    priority: 42
    matches:
      - 'Error: connect ECONNREFUSED 127.0.0.1:5432'
    rejects:
      - 'WARN connection refused, retrying in 2s'
      - '23. [L3034] https://example.org/a Connection refused'

  - id: network.certificate
    pattern: '{{untrusted}}'
    unless: '{{mention}}|{{logged}}|^E  |(?i)localhost|127\.0\.0\.1|expect'
    category: network_error
    priority: 63
    overrules: [network_error, dependency_error]
    retryable: false
    advice:
      check_certificates: >-
        The server's certificate is not trusted, and a retry will not change that. Check its dates and the host's
        clock, and install the CA certificate of any proxy where this tool looks for it.
    matches:
      - 'ssl.SSLCertVerificationError: [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed'
      - '╰─▶ invalid peer certificate: UnknownIssuer'
      - 'fatal: unable to access ''https://git.example.org/a.git/'': SSL certificate problem: unable to get local issuer certificate'
      - 'npm error code SELF_SIGNED_CERT_IN_CHAIN'
    rejects:
      - 'DEBUG expected failure: certificate verify failed'

  - id: network.port-taken
    pattern: '(?i)address already in use|\bEADDRINUSE\b|port is already allocated'
    unless: '{{mention}}'
    category: network_error
    priority: 47
    advice:
      free_port: >-
        Another process holds the port. Stop what an earlier build left behind, or let the system choose a port.
    matches:
      - 'Error: listen EADDRINUSE: address already in use :::3000'
    rejects:
      - 'WARNING: address already in use, retrying on 3001'

  - id: network.rate-limit
    pattern: '(?i)\brate.?limit (was |has been |is )?(exceeded|reached|hit)|(exceeded|reached|hit) (a |the |your )?(\w+ ){0,2}rate.?limit|(been|being|are|was) rate.?limited|\b429( Client Error)?\W{1,3}Too Many Requests|Too Many Requests \(?(HTTP )?429|\b(status( code)?|HTTP( error| response)?|returned error|responded with|code)\W{1,3}E?429\b|ThrottlingException|RequestLimitExceeded|\(SlowDown\)|: Rate exceeded'
    unless: '{{mention}}|{{chatter}}|^E  |(?i)localhost|127\.0\.0\.1|expect|assert|\bif\b.*(rate.?limit|429)|toomanyrequests: '
    category: network_error
    priority: 63
    overrules: [permission_denied, dependency_error, configure_error]
    advice:
      wait_or_authenticate: >-
        The server limits how often it is asked. Retry later; to stay under the limit, send a token, or cache or
        mirror what the job fetches.
    matches:
      - 'requests.exceptions.HTTPError: 429 Client Error: Too Many Requests for url: https://example.org/a'
      - 'HTTP 403: API rate limit exceeded for user ID 41. If you reach out to GitHub Support, include the request ID.'
      - 'HTTP Error 403: rate limit exceeded'
      - '##[error]API rate limit exceeded for installation ID 41.'
      - 'You have exceeded a secondary rate limit.'
      - 'npm error code E429'
    rejects:
      - 'If you have hit the rate limit, send a token.'
      - 'x-ratelimit-remaining: 0'
      - 'WARNING: 429 Too Many Requests, retrying'

  - id: network.certificate-warning
    role: warning
    pattern: '(?i:warn(ing)?[ \]:]|retrying|^Could not fetch URL|^W: |^Err:\d).*{{untrusted}}'
    category: network_error
    priority: 91
    explains: [dependency_error, network_error]
    retryable: false
    advice:
      check_certificates: >-
        The server's certificate is not trusted, and a retry will not change that. Check its dates and the host's
        clock, and install the CA certificate of any proxy where this tool looks for it.
    matches:
      - 'WARNING: Retrying (Retry(total=4)) after connection broken by ''SSLError(SSLCertVerificationError(1, ''[SSL: CERTIFICATE_VERIFY_FAILED]''))'''
    rejects:
      - 'WARNING: the certificate expires in 9 days'

  - id: network.tls
    pattern: 'Received fatal alert: (protocol_version|handshake_failure)|The SSL connection could not be established|Remote host (terminated the handshake|closed connection during handshake)|SSL_ERROR_SYSCALL|SSL peer shut down incorrectly|gnutls_handshake\(\) failed|Premature end of Content-Length'
    unless: '{{mention}}|{{logged}}'
    category: network_error
    priority: 49
    advice:
      retry: >-
        The TLS connection broke. Retry; if it recurs, check the proxy, and that the client is new enough for the
        server.
    matches:
      - 'error : The SSL connection could not be established, see inner exception.'
    rejects:
      - 'DEBUG SSL peer shut down incorrectly'
