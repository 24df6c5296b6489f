# Kotlin, Scala, Groovy and Clojure, with their build tools and linters.
rules:
  - id: jvm-languages.kotlin
    pattern: '^e: (file://)?(?P<file>\S+\.(kts?|java)):'
    category: compile_error
    matches:
      - 'e: file:///src/A.kt:3:9 Unresolved reference: render'
    rejects:
      - 'w: file:///src/A.kt:3:9 Parameter ''n'' is never used'

  - id: jvm-languages.kotlin-crash
    pattern: '(Backend|Back-end \(JVM\)) Internal error|^e: (java\.lang\.\w+|org\.jetbrains\.kotlin\.\S+)(Exception|Error)|^> Internal compiler error\. See log'
    category: compiler_crash
    matches:
      - 'e: org.jetbrains.kotlin.backend.common.BackendException: Backend Internal error: Exception during IR lowering'
      - '> Internal compiler error. See log for more details'
    rejects:
      - 'e: file:///src/A.kt:3:9 Unresolved reference: render'

  - id: jvm-languages.scala
    pattern: '^\[error\] (-- .*Error: )?(?P<file>\S+\.(scala|java|sbt)):\d+'
    unless: '\(\w+\.(scala|java):\d+\)$'
    category: compile_error
    matches:
      - '[error] /src/A.scala:3:9: not found: value render'
    rejects:
      - '[warn] /src/A.scala:3:9: Unused import'
      - '[error] scala.runtime.Scala3RunTime$.assertFailed(Scala3RunTime.scala:8)'

  - id: jvm-languages.scala-crash
    pattern: '[Ee]xception while (compiling|typechecking)|unhandled exception while running \w+ on|scala\.reflect\.internal\.FatalError|## Exception when compiling \d+ sources'
    category: compiler_crash
    matches:
      - '[error] scala.reflect.internal.FatalError: unexpected tree in genLoad'
      - '[error] ## Exception when compiling 41 sources to /src/target/classes'
    rejects:
      - '[info] compiling 9 Scala sources to /src/target'

  - id: jvm-languages.scalatest
    pattern: '(?P<test>\S.*) \*\*\* (FAILED|ABORTED) \*\*\*|^==> X |^\[error\] +(Test \S+ failed|x \S)|^\[info\] ! .*Falsified'
    category: test_failure
    matches:
      - '[info] - adds two numbers *** FAILED ***'
    rejects:
      - '[info] - adds two numbers !!! IGNORED !!!'

  - id: jvm-languages.sbt-summary
    pattern: '^\[error\] (Failed tests:|Failed: Total \d|Error during tests)'
    category: test_failure
    priority: 43
    matches:
      - '[error] Failed tests:'
    rejects:
      - '[info] Passed: Total 9, Failed 0, Errors 0, Passed 9'

  - id: jvm-languages.unresolved
    pattern: 'unresolved dependency: |ResolveException: |^\[error\] +Error downloading |^Could not find artifact |found version conflict\(s\) in library'
    category: dependency_error
    matches:
      - '[error] sbt.librarymanagement.ResolveException: Error downloading org.example:lib_2.13:9'
    rejects:
      - '[info] Resolved dependencies'

  - id: jvm-languages.scalafmt
    pattern: 'isn''t formatted properly|\d+ files must be formatted'
    category: lint_error
    advice:
      format: Run the formatter and commit what it changes.
    matches:
      - '[warn] scalafmt: /src/A.scala isn''t formatted properly!'
    rejects:
      - '[info] scalafmt: Checking 9 Scala sources'

  - id: jvm-languages.sbt-error
    tool: sbt
    pattern: '^\[error\] \S'
    unless: 'Total time'
    category: unknown
    priority: 31
    matches:
      - '[error] Not a valid command: pack'
    rejects:
      - '[error] Total time: 9 s'
      - '[error] src/a.ts: Unexpected token'

  - id: jvm-languages.sbt-passed
    role: passed
    pattern: '^\[success\] Total time'
    matches:
      - '[success] Total time: 9 s'
    rejects:
      - '[error] Total time: 9 s'

  - id: jvm-languages.groovy
    pattern: '^(?P<file>\S+\.groovy): \d+: '
    category: compile_error
    matches:
      - '/src/A.groovy: 3: unable to resolve class Render'
    rejects:
      - 'at A.run(A.groovy:3)'

  - id: jvm-languages.clojure
    pattern: '^Syntax error (compiling|macroexpanding|reading source)|CompilerException|, compiling:\(|Could not locate \S+__init\.class'
    category: compile_error
    priority: 49
    matches:
      - 'Syntax error compiling at (app/core.clj:3:1).'
    rejects:
      - 'Compiling app.core'

  - id: jvm-languages.clojure-test
    pattern: '^(FAIL|ERROR) in \((?P<test>[^)]*)\)|^FAIL (".*" )?at \('
    category: test_failure
    matches:
      - 'FAIL in (adds) (core_test.clj:7)'
    rejects:
      - '0 failures, 0 errors.'

  - id: jvm-languages.style
    pattern: '\[ERROR\] {{file}}:(\[\d+(,\d+)?\] \(\w+\) \w+: |\d+(:\d+)?: .*\[[A-Z]\w+\]$)|^\[ERROR\] (High|Medium|Low): .* [A-Z_]{6,}$|PMD Failure: |\.kts?:\d+:\d+:? .*(\(standard:[\w-]+\)|\[[A-Z]\w+\])$'
    category: lint_error
    priority: 51
    matches:
      - '[ant:checkstyle] [ERROR] /src/A.java:3:8: Unused import - java.util.List. [UnusedImports]'
    rejects:
      - '[ERROR] /src/A.java:[3,8] cannot find symbol'
