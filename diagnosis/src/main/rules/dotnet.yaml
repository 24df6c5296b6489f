rules:
  - id: dotnet.error
    pattern: '\berror (?P<symbol>(CS|FS|BC|RZ|XLS|XA|MC)\d{4,5}): '
    category: compile_error
    matches:
      - 'Program.cs(9,13): error CS0103: The name ''n'' does not exist in the current context [/src/App.csproj]'
    rejects:
      - 'Program.cs(9,13): warning CS0168: The variable ''n'' is declared but never used'

  - id: dotnet.analyzer
    pattern: '\berror (?P<symbol>(CA|SA|IDE|xUnit)\d{4}|WHITESPACE|FINALNEWLINE|IMPORTS): '
    category: lint_error
    matches:
      - 'A.cs(9,13): error CA1822: Member ''Sum'' does not access instance data'
    rejects:
      - 'A.cs(9,13): warning CA1822: Member ''Sum'' does not access instance data'

  - id: dotnet.restore
    pattern: '\berror (?P<symbol>NU\d{4}) ?: |Unable to find version ''.*'' of package'
    category: dependency_error
    matches:
      - 'App.csproj : error NU1101: Unable to find package Foo.'
    rejects:
      - 'App.csproj : warning NU1603: Foo 1.0.0 was not found; 1.0.1 was resolved.'

  - id: dotnet.feed
    pattern: 'error (NU1301)?: .*(Unable to load the service index|Failed to retrieve information about)'
    category: network_error
    priority: 55
    matches:
      - 'error NU1301: Unable to load the service index for source https://feed.example.org/v3/index.json.'
    rejects:
      - 'error NU1101: Unable to find package Foo.'

  - id: dotnet.feed-refused
    pattern: 'Response status code does not indicate success: 40[13]'
    category: permission_denied
    priority: 62
    advice:
      check_credentials: >-
        The server refused the credentials. Check that the token is set for this job, has not expired and has the
        needed scope.
    matches:
      - 'error : Response status code does not indicate success: 401 (Unauthorized).'
    rejects:
      - 'error : Response status code does not indicate success: 503 (Service Unavailable).'

  - id: dotnet.sdk
    pattern: '\berror (NETSDK\d{4}|MSB(3644|4019|4236|1003|1009|1011|4025)) ?: |A compatible (installed )?\.NET (Core )?SDK .*was not found|You must install or update \.NET'
    category: configure_error
    priority: 51
    advice:
      install_sdk: Install the SDK or targeting pack that the project and global.json name.
    matches:
      - 'error NETSDK1045: The current .NET SDK does not support targeting .NET 9.0.'
    rejects:
      - 'warning NETSDK1138: The target framework ''net5.0'' is out of support'

  - id: dotnet.msbuild
    pattern: '\berror (MSB\d{4})? ?: .*\[.*proj\]$'
    category: unknown
    priority: 39
    matches:
      - 'a.targets(5,5): error MSB3027: Could not copy "a.dll". The file is locked. [C:\src\App.csproj]'
    rejects:
      - 'a.targets(5,5): warning MSB3026: Could not copy "a.dll". Beginning retry 1 [C:\src\App.csproj]'

  - id: dotnet.compiler-crash
    pattern: '"(csc|vbc|fsc|CL|cl|link)\.(dll|exe)" exited with code (134|139|-107374\d+|-2146232797|-532462766)'
    category: compiler_crash
    death: crash
    matches:
      - 'error MSB6006: "csc.dll" exited with code 134. [/src/App.csproj]'
    rejects:
      - 'error MSB6006: "csc.dll" exited with code 1. [/src/App.csproj]'

  - id: dotnet.node-vanished
    pattern: 'error MSB4166: Child node .* exited prematurely'
    category: out_of_memory
    priority: 62
    death: vanished
    process: dotnet
    matches:
      - 'MSBUILD : error MSB4166: Child node "2" exited prematurely. Shutting down.'
    rejects:
      - 'MSBUILD : error MSB1009: Project file does not exist.'

  - id: dotnet.test
    pattern: '^(Failed|X) (?P<test>[\w.]+.*) \[(< )?[\d ms]+\]$|^Failed +\w+\.[\w.]+$|\w\.\w+(\(.*\))? \[FAIL\]$|^\[xUnit\.net .* \[FAIL\]$|^\d+\) (Failed|Error|Test Failure|Test Error) : '
    category: test_failure
    matches:
      - 'Failed App.Tests.SumTests.Adds [12 ms]'
      - 'App.Tests.SumTests.Adds [FAIL]'
    rejects:
      - 'Failed to load a.json'
      - 'Starting the database [FAIL]'

  - id: dotnet.test-host
    pattern: 'Test host process crashed'
    category: process_crash
    priority: 58
    death: vanished
    process: dotnet
    matches:
      - 'The active test run was aborted. Reason: Test host process crashed'
    rejects:
      - 'Test host process exited with code 0'

  - id: dotnet.test-hang
    pattern: 'The specified inactivity time of .* has elapsed|test run timeout of \d+ milliseconds exceeded'
    category: timeout
    matches:
      - 'Data collector ''Blame'' message: The specified inactivity time of 5 minutes has elapsed.'
    rejects:
      - 'All tests finished running, Sequence file will not be generated.'

  - id: dotnet.out-of-memory
    pattern: 'System\.OutOfMemoryException'
    unless: '{{mention}}'
    category: out_of_memory
    priority: 78
    advice:
      raise_memory: >-
        Give the process more memory, or raise DOTNET_GCHeapHardLimit. For a build, lower -maxcpucount.
    matches:
      - 'Unhandled exception. System.OutOfMemoryException: Insufficient memory'
    rejects:
      - 'warning: caught System.OutOfMemoryException, retrying'

  - id: dotnet.unhandled
    pattern: '^Unhandled [Ee]xception[.:]|^Stack overflow\.$|^Fatal error\. (System\.|Internal CLR)'
    category: process_crash
    priority: 47
    advice:
      read_trace: 'Read the stack trace under this line, down to the first frame in the project''s own code.'
    matches:
      - 'Unhandled exception. System.NullReferenceException: Object reference not set'
    rejects:
      - 'Unhandled exceptions are logged to crash.txt'

  - id: dotnet.failed
    role: failed
    pattern: '^(Build FAILED\.|Test Run Failed\.|Failed! +- Failed: )'
    matches:
      - 'Build FAILED.'
    rejects:
      - 'Passed!  - Failed: 0, Passed: 9'

  - id: dotnet.passed
    role: passed
    pattern: '^Build succeeded\.'
    matches:
      - 'Build succeeded.'
    rejects:
      - 'Restore succeeded.'
