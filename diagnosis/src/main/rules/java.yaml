# The JVM and javac.
rules:
  - id: java.heap
    pattern: 'OutOfMemory(Error)?:? (Java heap space|GC overhead limit|Requested array size)|^> (Java heap space|GC overhead limit exceeded)|JVM heap space is exhausted|garbage collector is thrashing|(\[ERROR\]|went wrong:) (Java heap space|GC overhead limit exceeded)|^(Java heap space|GC overhead limit exceeded)$|Not enough memory to run compilation|JVM garbage collector thrashing|after running out of JVM memory|\(.*\): Java heap space$|: (Java heap space|GC overhead limit exceeded)( -> \[Help 1\])?$'
    unless: '{{mention}}'
    category: out_of_memory
    blame: unknown
    advice:
      raise_heap: >-
        The JVM reached its own heap limit. Raise -Xmx for the JVM that failed: MAVEN_OPTS, argLine,
        org.gradle.jvmargs or maxHeapSize.
    matches:
      - 'java.lang.OutOfMemoryError: Java heap space'
      - '[ERROR] Failed to execute goal a:b:1:c on project d: Java heap space -> [Help 1]'
    rejects:
      - 'Running org.example.OutOfMemoryErrorHandlerTest'

  - id: java.metaspace
    pattern: 'OutOfMemory(Error)?:? (Metaspace|PermGen|Compressed class space|(Cannot reserve .* )?[Dd]irect buffer)|^(> )?Metaspace$|running out of JVM Metaspace'
    unless: '{{mention}}'
    category: out_of_memory
    blame: unknown
    advice:
      raise_heap: >-
        The JVM reached its limit on class or buffer space. Raise -XX:MaxMetaspaceSize, MaxPermSize or
        MaxDirectMemorySize.
    matches:
      - 'java.lang.OutOfMemoryError: Metaspace'
    rejects:
      - '-XX:MaxMetaspaceSize=512m'

  - id: java.out-of-memory
    pattern: 'java\.lang\.OutOfMemoryError($|:)'
    unless: '{{mention}}|native thread'
    category: out_of_memory
    priority: 75
    matches:
      - 'Exception in thread "main" java.lang.OutOfMemoryError'
    rejects:
      - 'java.lang.OutOfMemoryError: unable to create native thread'

  - id: java.native-memory
    pattern: 'insufficient memory for the Java Runtime Environment|Native memory allocation \(\w+\) failed|Could not reserve enough space for .*object heap|os::commit_memory.* failed'
    category: out_of_memory
    priority: 79
    advice:
      lower_heap: >-
        The system refused the JVM more memory. Lower -Xmx or the number of JVMs, or give the host more.
    matches:
      - '# There is insufficient memory for the Java Runtime Environment to continue.'
    rejects:
      - 'Native Memory Tracking is enabled'

  - id: java.crashed
    pattern: 'A fatal error has been detected by the Java Runtime|^# +(SIG(SEGV|BUS|ILL|FPE)|EXCEPTION_\w+) \(0x'
    category: process_crash
    priority: 68
    death: crash
    process: java
    blame: unknown
    advice:
      read_crash_file: Read the hs_err_pid file. Its "Problematic frame" names the library that crashed.
    matches:
      - '# A fatal error has been detected by the Java Runtime Environment:'
    rejects:
      - '# JRE version: OpenJDK Runtime Environment (17.0.2+8)'

  - id: java.compiler-crash
    pattern: 'An exception has occurred in the compiler|An unhandled exception was thrown by the Error Prone'
    category: compiler_crash
    matches:
      - 'An exception has occurred in the compiler (17.0.2). Please file a bug against the Java compiler'
    rejects:
      - 'An exception has occurred in the test listener'

  - id: java.wrong-version
    pattern: 'UnsupportedClassVersionError|Unsupported (class file major|major\.minor) version|invalid (target|source) release|release version \d+ not supported|(Source|Target) option \S+ is no longer supported|class file has wrong version|requires (at least )?(Java|JVM) (runtime version )?\d+|Could not determine java version|No matching toolchains found for|Cannot find a Java installation|JAVA_HOME (is not (set|defined)|is set to an invalid|environment variable is not)|No compiler is provided in this environment|Unrecognized VM option|^(Initial heap size set to a larger value|Invalid (maximum|initial) heap size)'
    unless: '{{mention}}'
    category: configure_error
    priority: 54
    advice:
      match_jdk: The build runs on a JDK that it does not support. Point JAVA_HOME at the version that it needs.
    matches:
      - 'error: invalid target release: 21'
      - 'Initial heap size set to a larger value than the maximum heap size'
    rejects:
      - 'warning: [options] source value 8 is obsolete and will be removed in a future release'

  - id: java.class-missing
    pattern: 'java\.lang\.(NoClassDefFoundError|ClassNotFoundException|NoSuchMethodError): (?P<symbol>\S+)|Could not find or load main class'
    category: dependency_error
    priority: 41
    matches:
      - 'java.lang.NoClassDefFoundError: javax/xml/bind/JAXBException'
    rejects:
      - 'SLF4J: Failed to load class "org.slf4j.impl.StaticLoggerBinder".'

  - id: java.uncaught
    pattern: '^Exception in thread "main" '
    category: unknown
    priority: 39
    blame: code
    matches:
      - 'Exception in thread "main" java.lang.IllegalStateException: no input'
    rejects:
      - 'Exception in thread "pool-1-thread-2" java.lang.InterruptedException'

  - id: java.exception
    pattern: '^(Caused by: )?(java|javax|org|com|scala|kotlin)\.[\w.$]+(Exception|Error)(: |$)'
    category: unknown
    priority: 25
    matches:
      - 'java.lang.IllegalStateException: no input'
    rejects:
      - 'at org.example.IllegalStateException.of(A.java:3)'

  - id: java.stack-frame
    role: ignore
    pattern: '^at [\w$./<>]+\(\w+\.(java|kt|scala|groovy):\d+\)$'
    matches:
      - 'at org.example.OOMKilled.check(OOMKilled.java:19)'
    rejects:
      - 'at least one test failed (SumTest.java:19)'

  - id: java.exception-in-compiler
    pattern: '^(\[error\] )?java\.lang\.(NullPointerException|AssertionError|StackOverflowError|ClassCastException|IllegalStateException)'
    followed_by: '^at (jdk\.compiler/)?com\.sun\.tools\.javac\.|^(\[error\]\s+)?at (scala\.tools\.nsc|dotty\.tools\.dotc|org\.jetbrains\.kotlin\.(fir|ir|codegen))\.'
    within: 3
    category: compiler_crash
    priority: 60
    matches:
      - |
        java.lang.NullPointerException
            at jdk.compiler/com.sun.tools.javac.comp.Attr.visitApply(Attr.java:2006)
    rejects:
      - |
        java.lang.NullPointerException
            at org.example.Sum.add(Sum.java:9)

  - id: java.werror
    pattern: 'error: warnings found and -Werror specified'
    category: compile_error
    priority: 46
    matches:
      - 'error: warnings found and -Werror specified'
    rejects:
      - 'javac -Werror -Xlint:all A.java'

  - id: java.corrupt-jar
    pattern: 'error: error reading \S+\.jar|zip END header not found|invalid LOC header|Invalid or corrupt jarfile|error in opening zip file'
    unless: '{{mention}}'
    category: dependency_error
    priority: 54
    blame: infrastructure
    retryable: true
    advice:
      clear_cache: A cached jar is damaged. Delete it, so that it is downloaded again.
    matches:
      - 'error: error reading /root/.m2/a-1.jar; zip END header not found'
    rejects:
      - 'warning: [path] error in opening zip file a-1.jar'

  - id: java.javadoc
    pattern: 'javadoc: error - |^\[ERROR\] .*An error has occurred in Javadoc report generation'
    category: lint_error
    priority: 46
    matches:
      - 'javadoc: error - invalid flag: -Xdoclint:none'
    rejects:
      - 'javadoc: warning - no package comment'

  - id: java.unwritable
    pattern: 'error: error while writing \S+: \S+\.class$'
    category: permission_denied
    priority: 52
    matches:
      - 'A.java:1: error: error while writing A: /src/A.class'
    rejects:
      - 'A.java:1: error: error while writing A: No space left on device'

  - id: java.no-program
    pattern: 'Cannot run program ".*error=2,'
    category: configure_error
    priority: 46
    matches:
      - 'java.io.IOException: Cannot run program "git" (in directory "/src"): error=2, No such file or directory'
    rejects:
      - 'java.io.IOException: Cannot run program "./gen": error=13, Permission denied'

  - id: java.thread-limit
    pattern: 'Failed to start thread.*pthread_create failed \(EAGAIN\)'
    category: resource_limit
    priority: 81
    overrules: [out_of_memory]
    advice:
      raise_limit: >-
        No more threads could be started. Raise the cgroup's pids.max or `ulimit -u`, or run fewer JVMs at once.
    matches:
      - '[0.9s][warning][os,thread] Failed to start thread "GC Thread#3" - pthread_create failed (EAGAIN) for attributes: stacksize: 1024k'
    rejects:
      - 'Failed to start thread "a" - pthread_create failed (EPERM)'
