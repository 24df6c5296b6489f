# ESLint, Prettier, stylelint, TSLint, JSHint, Biome and Flow.
rules:
  - id: js-lint.eslint
    pattern: '^\d+:\d+ +( error  | ✖  ) *\S'
    category: lint_error
    matches:
      - '3:8  error  ''n'' is defined but never used  no-unused-vars'
    rejects:
      - '3:8  warning  Unexpected console statement  no-console'

  - id: js-lint.other-formats
    pattern: ': line \d+, col \d+, (Error - |[A-Z''])|^\d+:\d+ +Error: |^ERROR: (\S+ )?\S+\.tsx?(\[\d+, \d+\]|:\d+:\d+)|^\S+:\d+:\d+ lint/\w+/|^Error [-┈]{5,} \S+:\d+|^standard: Use JavaScript Standard Style|\((prettier/prettier|no-[a-z-]+)\)$|^(×|x) (eslint|typescript-eslint|oxc|react|unicorn)[\w-]*\([\w-]+\): '
    category: lint_error
    priority: 49
    matches:
      - 'src/a.js: line 3, col 8, Missing semicolon.'
      - '× eslint(no-unused-vars): Variable ''x'' is declared but never used.'
    rejects:
      - 'src/a.js: line 3, col 8, warning - unused variable'

  - id: js-lint.prettier
    pattern: 'Code style issues (were )?found in'
    category: lint_error
    priority: 49
    advice:
      format: Run the formatter and commit what it changes.
    matches:
      - '[warn] Code style issues found in 2 files. Run Prettier with --write to fix.'
    rejects:
      - 'All matched files use Prettier code style!'

  - id: js-lint.summary
    pattern: '^✖ \d+ problems? \([1-9]|ESLint found too many warnings'
    category: lint_error
    priority: 45
    matches:
      - '✖ 3 problems (3 errors, 0 warnings)'
    rejects:
      - '✖ 3 problems (0 errors, 3 warnings)'

  - id: js-lint.remark
    pattern: '^\d+:\d+(-\d+:\d+)? +warning +.* remark-lint$|^✖ +\d+:\d+ +\S'
    category: lint_error
    priority: 44
    matches:
      - '9:3-9:40  warning  Marker style should be `-`  unordered-list-marker-style  remark-lint'
    rejects:
      - 'README.md: no issues found'

  - id: js-lint.eslint-config
    pattern: '^ESLint couldn''t find (an? |the )(eslint\.config|config|plugin)|^Error: Failed to load (plugin|parser|config) '
    category: configure_error
    priority: 48
    blame: code
    matches:
      - 'ESLint couldn''t find an eslint.config.(js|mjs|cjs) file.'
    rejects:
      - 'ESLint: 9.1.0'

  - id: js-lint.biome
    pattern: '^(?P<file>\S+\.\w+)(:\d+:\d+)? (format|parse|organizeImports|assist/\S+)( +FIXABLE)? +━'
    category: lint_error
    priority: 49
    advice:
      format: 'Run the formatter and commit what it changes.'
    matches:
      - 'src/a.ts format ━━━━━━━━━━'
    rejects:
      - 'Checked 41 files in 9ms. No fixes applied.'

  - id: js-lint.unused
    pattern: '^(Unused (files|exports|exported types|dependencies|devDependencies)|Unlisted (dependencies|binaries)|Unresolved imports) \(\d+\)$'
    category: lint_error
    priority: 44
    matches:
      - 'Unused exports (3)'
    rejects:
      - 'Unused exports are allowed'
