# GCC, and the many compilers that print its form of diagnostics.
rules:
  - id: gcc.killed
    pattern: '{{killed}} signal terminated program (?P<process>\S+)'
    category: out_of_memory
    priority: 73
    death: sigkill
    matches:
      - 'c++: fatal error: Killed signal terminated program cc1plus'
    rejects:
      - 'c++: fatal error: Terminated signal terminated program cc1plus'

  - id: gcc.killed-old
    pattern: '[Ii]nternal (compiler )?error: {{killed}}(: 9)? \(program (?P<process>[^)]+)\)'
    category: out_of_memory
    priority: 73
    death: sigkill
    matches:
      - 'g++: internal compiler error: Killed (program cc1plus)'
    rejects:
      - 'g++: internal compiler error: Segmentation fault (program cc1plus)'

  - id: gcc.killed-translated
    pattern: '(Signal Getötet hat Programm|[Ss]ignal Processus arrêté a (mis fin au|terminé le) programme|已杀死 ?信号终止了程序|Getötet \(Programm|Processus arrêté \(programme|[Ss]eñal Terminado \(killed\) terminó el programa) ?(?P<process>[\w.+-]+)'
    category: out_of_memory
    priority: 73
    death: sigkill
    matches:
      - 'c++: schwerwiegender Fehler: Signal Getötet hat Programm cc1plus beendet'
    rejects:
      - 'c++: schwerwiegender Fehler: Signal Speicherzugriffsfehler hat Programm cc1plus beendet'

  - id: gcc.terminated
    pattern: 'Terminated signal terminated program (?P<process>\S+)|internal compiler error: Terminated'
    category: interrupted
    priority: 66
    death: sigterm
    matches:
      - 'g++: fatal error: Terminated signal terminated program cc1plus'
    rejects:
      - 'g++: fatal error: Killed signal terminated program cc1plus'

  - id: gcc.program-crashed
    pattern: '(Segmentation fault|Bus error|Illegal instruction|Aborted) signal terminated program (?P<process>\S+)|internal compiler error: (Segmentation fault|Bus error|Illegal instruction)'
    category: compiler_crash
    priority: 71
    death: crash
    matches:
      - 'a.cpp:402:6: internal compiler error: Bus error'
    rejects:
      - 'a.cpp:9:1: internal compiler error: in tsubst_copy, at cp/pt.c:17004'

  - id: gcc.internal-error
    pattern: '(: |^)(internal compiler error|interner Compiler-Fehler|erreur interne du compilateur|编译器内部错误)[:：]'
    category: compiler_crash
    matches:
      - 'a.cpp:9:1: internal compiler error: in tsubst_copy, at cp/pt.c:17004'
    rejects:
      - '-- Working around an internal compiler error in GCC 9'

  - id: gcc.not-reproducible
    pattern: 'The bug is not reproducible, so it is likely a hardware or OS problem'
    category: hardware_fault
    priority: 74
    advice:
      check_hardware: >-
        The compiler crashed, and then did not on the same input. Test this host's memory and processor.
    matches:
      - 'The bug is not reproducible, so it is likely a hardware or OS problem.'
    rejects:
      - 'Preprocessed source stored into /tmp/cc1.out file, please attach this to your bugreport.'

  - id: gcc.error
    pattern: '(^|\s){{file}}:\d+(:\d+)?: (fatal )?error: '
    unless: '^(\w+\.)*Assertion\w*(Error)?: '
    category: compile_error
    matches:
      - 'src/a.c:3:1: error: expected '';'' before ''}'' token'
      - '[javac] src/A.java:3: error: cannot find symbol'
    rejects:
      - 'src/a.c:3:1: warning: unused variable ''error'''
      - 'AssertionError: Expected [stdin]:1:6: error: unexpected token'

  - id: gcc.error-translated
    pattern: '^{{file}}:\d+:\d+: ?((schwerwiegender )?Fehler:|erreur|errore:|error fatal:|erro:|błąd:|(фатальная )?ошибка:|(致命)?错误|エラー:)|\.java:\d+: (错误|エラー|Fehler):'
    category: compile_error
    matches:
      - 'a.c:3:1: Fehler: expected '';'' before ''}'' token'
      - '/w/src/A.java:3: 错误: 找不到符号'
    rejects:
      - 'a.c:3:1: Warnung: Variable »n« wird nicht verwendet'

  - id: gcc.missing-header
    pattern: '(^|\s){{file}}:\d+(:\d+)?: (fatal )?error: ''?(?P<symbol>[^\s:'']+)(: No such file or directory|'' file not found)'
    category: compile_error
    priority: 51
    blame: unknown
    advice:
      install_headers: >-
        {symbol} was not found. Install the development package that has it, or correct the include path; if it
        is generated, declare the dependency.
    matches:
      - 'a.c:1:10: fatal error: zlib.h: No such file or directory'
      - 'a.c:1:10: fatal error: ''zlib.h'' file not found'
    rejects:
      - 'a.c:1:10: error: ''n'' undeclared'

  - id: gcc.bad-option
    pattern: 'error: (unrecognized (command[- ]line )?option|unknown argument|unsupported option|invalid value ''.*'' in ''-|bad value .* for .-m|unknown target CPU)'
    category: configure_error
    advice:
      check_compiler: This compiler does not know the flag. Use a newer one, or test for the flag before passing it.
    matches:
      - 'gcc: error: unrecognized command-line option ''-std=c++23'''
    rejects:
      - 'cc1plus: warning: unrecognized command-line option ''-Wno-foo'''

  - id: gcc.no-backend
    pattern: '(cannot execute|error trying to exec) .(cc1\w*|as|f951).: (execvp|posix_spawnp?): No such file|collect2: fatal error: cannot find .ld.'
    category: configure_error
    advice:
      install_tool: A program is missing. Install it in the build's image, or correct PATH.
    matches:
      - 'gcc: fatal error: cannot execute ''cc1plus'': execvp: No such file or directory'
      - 'collect2: fatal error: cannot find ‘ld’'
    rejects:
      - 'gcc: fatal error: cannot execute ''cc1plus'': vfork: Resource temporarily unavailable'

  - id: gcc.driver-error
    pattern: '^\S*(gcc|g\+\+|c\+\+|cc|cc1|cc1plus|clang|clang\+\+|gfortran|lto1)(-\d+)?: (fatal )?error: '
    unless: 'command failed'
    category: compile_error
    priority: 44
    matches:
      - 'gcc: fatal error: no input files'
    rejects:
      - 'clang: error: linker command failed with exit code 1'

  - id: gcc.assembler
    pattern: '^(\{standard input\}|\S+\.[sS])(:\d+)?: (Fatal error|Error): '
    category: compile_error
    priority: 49
    matches:
      - '{standard input}:1: Error: no such instruction: `foo bar'''
    rejects:
      - '{standard input}:1: Warning: end of file not at end of a line'

  - id: gcc.fortran
    pattern: '^(Fatal )?Error: .* at \(1\)'
    category: compile_error
    matches:
      - 'Error: Symbol ''n'' at (1) has no IMPLICIT type'
    rejects:
      - 'Warning: Unused variable ''n'' declared at (1)'

  - id: gcc.gave-up
    role: echo
    pattern: '^compilation terminated\.$|^\d+ (warnings? and \d+ )?errors? generated|warnings being treated as errors$'
    matches:
      - 'compilation terminated.'
    rejects:
      - '2 warnings generated.'

  - id: gcc.bug-report
    role: echo
    pattern: '^(Please submit a full bug report|PLEASE submit a bug report|PLEASE ATTACH THE FOLLOWING)'
    matches:
      - 'Please submit a full bug report,'
    rejects:
      - 'Report bugs to <bugs@example.org>.'

  - id: gcc.too-large
    pattern: 'too many sections \(\d+\)|: File too big|error C1128: '
    category: compile_error
    priority: 52
    advice:
      split_source: >-
        The object file has too many sections. Split the source, or compile with /bigobj or -Wa,-mbig-obj.
    matches:
      - 'as: a.o: too many sections (40112)'
    rejects:
      - 'as: a.o: warning: section .text is large'

  - id: gcc.stale-precompiled
    pattern: 'has been modified since the (precompiled header|module file)|bytecode stream in file .* generated with'
    category: compile_error
    priority: 52
    blame: unknown
    retryable: true
    advice:
      clean_build: The build folder holds output of another compiler or revision. Clean it.
    matches:
      - 'fatal error: file ''a.h'' has been modified since the precompiled header ''pch.h.gch'' was built'
    rejects:
      - 'cc1plus: warning: pch.h.gch: not used because `NDEBUG'' is defined'

  - id: gcc.killed-any-language
    pattern: '^\S*(gcc|g\+\+|c\+\+|cc|gfortran)(-\d+)?[:：].*{{killed}}.*\b(?P<process>cc1\w*|lto1|f951|as)\b'
    category: out_of_memory
    priority: 72
    death: sigkill
    matches:
      - 'c++: фатальная ошибка: Сигнал Убито прервал выполнение программы cc1plus'
    rejects:
      - 'c++: fatal error: cannot execute cc1plus'

  - id: gcc.no-input
    pattern: '^\S*(gcc|g\+\+|c\+\+|cc|cc1|cc1plus|clang|clang\+\+)(-\d+)?: (fatal )?error: (\S+: No such file or directory|no such file or directory: )'
    category: configure_error
    priority: 45
    blame: code
    matches:
      - 'cc1: fatal error: gone.c: No such file or directory'
    rejects:
      - 'a.c:1:10: fatal error: gone.h: No such file or directory'

  - id: gcc.input-cut-off
    pattern: '^\{standard input\}(:\d+)?: Error: open CFI at the end of file'
    category: out_of_memory
    priority: 60
    death: vanished
    process: cc1plus
    matches:
      - '{standard input}: Error: open CFI at the end of file; missing .cfi_endproc directive'
    rejects:
      - 'start.S: Error: open CFI at the end of file; missing .cfi_endproc directive'
