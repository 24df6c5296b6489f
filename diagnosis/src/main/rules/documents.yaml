# TeX, site and documentation builders, and link checkers.
rules:
  - id: documents.tex-missing
    pattern: 'LaTeX Error: File .(?P<package>\S+\.(sty|cls)). not found'
    category: dependency_error
    priority: 51
    blame: unknown
    advice:
      install_package: Install the TeX package that has {package}.
    matches:
      - '! LaTeX Error: File `tikz.sty'' not found.'
    rejects:
      - 'LaTeX Warning: File `logo.png'' not found on input line 9.'

  - id: documents.tex
    pattern: '^! (LaTeX Error|Package \S+ Error|Undefined control sequence|Missing \S+ inserted|I can''t find file|Font .* not loadable|Extra |Too many |File ended while|Paragraph ended before|Misplaced |TeX capacity exceeded|Illegal )|\.tex:\d+: (LaTeX Error|Undefined control|Package \S+ Error)'
    category: compile_error
    priority: 49
    matches:
      - '! Undefined control sequence.'
    rejects:
      - 'LaTeX Warning: Reference `sum'' on page 1 undefined'

  - id: documents.tex-stopped
    role: echo
    pattern: '^! Emergency stop|Fatal error occurred, no output PDF'
    matches:
      - '! Emergency stop.'
    rejects:
      - 'Output written on a.pdf (3 pages).'

  - id: documents.sphinx-warning
    pattern: '^Warning, treated as error:|^(?P<file>\S+\.(rst|md|py))(:docstring of \S+)?:\d+: (ERROR|SEVERE|CRITICAL): '
    category: lint_error
    priority: 45
    matches:
      - 'Warning, treated as error:'
    rejects:
      - 'docs/a.rst:9: WARNING: Title underline too short.'

  - id: documents.sphinx-strict
    pattern: 'warnings? \(with warnings treated as errors\)|^Aborted with \d+ warnings in strict mode'
    category: lint_error
    priority: 40
    matches:
      - 'build finished with problems, 2 warnings (with warnings treated as errors).'
    rejects:
      - 'build succeeded, 2 warnings.'

  - id: documents.sphinx
    pattern: '^(Extension|Configuration|Theme|Sphinx) error( \(.*\))?:$'
    category: configure_error
    priority: 44
    matches:
      - 'Extension error:'
    rejects:
      - 'Configuration file: docs/conf.py'

  - id: documents.site
    pattern: 'Liquid (Exception|syntax error)|Conversion error: Jekyll|^Error: [Ee]rror building site|\bERROR .*REF_NOT_FOUND: |^asciidoctor: (ERROR|FAILED): |YAML Exception reading'
    category: compile_error
    priority: 47
    advice:
      fix_code: 'Build the site locally, and fix the page or template that the line names.'
    matches:
      - 'Liquid Exception: Could not locate the included file ''nav.html'' in index.md'
    rejects:
      - 'Liquid Warning: Liquid tag is deprecated in index.md'

  - id: documents.xml
    pattern: '^{{file}}:\d+: .*(parser|validity) error : '
    category: compile_error
    priority: 46
    matches:
      - 'a.xml:72: element name: validity error : Element marker is not declared'
    rejects:
      - 'a.xml:72: parser warning : Unsupported version ''1.1'''

  - id: documents.yaml
    pattern: 'yaml\.(scanner|parser)\.\w+Error|YAMLException: |Psych::SyntaxError|yaml: line \d+: '
    category: configure_error
    priority: 45
    blame: code
    matches:
      - 'Error: yaml: line 9: did not find expected key'
    rejects:
      - 'YAMLLoadWarning: calling yaml.load() without Loader is deprecated'

  - id: documents.listed-link
    pattern: '^\d+\. (\[L\d+\] |(\d{3} )?https?://)'
    after: '^> (Links|Dupes)$'
    within: 1
    category: lint_error
    priority: 46
    blame: unknown
    advice:
      fix_link: Correct or remove the link. If the site is only down, retry.
    matches:
      - |
        > Links
          1. [L015] 404 https://example.org/gone
    rejects:
      - |
        > White listed:
          1. [L015] 404 https://example.org/gone

  - id: documents.broken-link
    pattern: '^\[(✖|40[0-9]|410|50[0-4])\] http|^\[✖\] \S+ → Status|External link \S+ failed|internally linking to \S+, which does not exist|\) broken  *ht|found broken links|├─BROKEN─'
    category: lint_error
    priority: 46
    blame: unknown
    advice:
      fix_link: Correct or remove the link. If the site is only down, retry.
    matches:
      - '[✖] https://example.org/gone → Status: 404'
    rejects:
      - '[✓] https://example.org/here'

  - id: documents.doxygen
    pattern: '\(warning treated as error, aborting now\)'
    category: lint_error
    priority: 52
    matches:
      - 'a.h:9: Member n is not documented. (warning treated as error, aborting now)'
    rejects:
      - 'a.h:9: warning: Member n is not documented.'

  - id: documents.pandoc
    pattern: '^Error producing PDF|^pandoc: .*(Cannot decode|withBinaryFile|not found)'
    category: compile_error
    priority: 44
    matches:
      - 'Error producing PDF.'
    rejects:
      - 'pandoc 3.1.9'

  - id: documents.strict-warning
    pattern: '^WARNING +- +\S|\.(rst|md):\d+: (WARNING|ERROR): '
    followed_by: 'warnings? \(with warnings treated as errors\)|^Aborted with \d+ warnings in strict mode'
    within: 20
    category: docs_error
    matches:
      - |
        WARNING -  Doc file 'index.md' contains a link 'setup.md', but the target is not found.
        Aborted with 1 warnings in strict mode!
    rejects:
      - 'WARNING -  Doc file ''index.md'' contains a link ''setup.md'', but the target is not found.'
