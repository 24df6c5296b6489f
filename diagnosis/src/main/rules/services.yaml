rules:
  - id: services.mysql-vanished
    pattern: 'Lost connection to MySQL server|MySQL server has gone away'
    unless: '{{mention}}'
    category: network_error
    priority: 43
    death: vanished
    process: mysqld
    matches:
      - 'Mysql2::Error::ConnectionError: Lost connection to MySQL server during query'
    rejects:
      - 'WARNING: MySQL server has gone away, retrying'

  - id: services.postgres-vanished
    pattern: 'server closed the connection unexpectedly|the database system is in recovery mode|because of crash of another server process'
    unless: '{{mention}}'
    category: network_error
    priority: 43
    death: vanished
    process: postgres
    matches:
      - 'psycopg2.OperationalError: server closed the connection unexpectedly'
    rejects:
      - 'the database system is ready to accept connections'

  - id: services.chrome-vanished
    pattern: 'Chrom\w+ crashed\.|chrome not reachable|unknown error: Chrome failed to start: (crashed|was killed)|browser has disconnected|[Bb]rowser (process )?(closed|exited) unexpectedly'
    category: process_crash
    priority: 55
    death: vanished
    process: chrome
    advice:
      raise_memory: >-
        Browsers most often crash for want of memory or of /dev/shm. Raise both, or use fewer workers.
    matches:
      - '12 01 2024 10:11:12.120:ERROR [launcher]: ChromeHeadless crashed.'
    rejects:
      - 'INFO [launcher]: Starting browser ChromeHeadless'
