# Ruby, Bundler, RSpec, Minitest, Cucumber and RuboCop.
rules:
  - id: ruby.rspec
    pattern: '^\d+\) (?P<test>.+)'
    followed_by: '^(Failure/Error:|Got \d+ failures?)'
    within: 4
    category: test_failure
    signature: '{test}'
    matches:
      - |
        1) Sum adds two numbers
           Failure/Error: expect(sum).to eq(2)
    rejects:
      - |
        1) Sum overflows
           # Not yet implemented

  - id: ruby.rspec-load
    pattern: '^An error occurred (while loading|in an? `\w+\(:\w+\)` hook)'
    category: test_failure
    priority: 49
    matches:
      - 'An error occurred while loading ./spec/sum_spec.rb.'
    rejects:
      - 'No examples found.'

  - id: ruby.rspec-summary
    pattern: '^rspec ''?(?P<test>\./\S+) # '
    category: test_failure
    priority: 45
    matches:
      - 'rspec ./spec/sum_spec.rb:4 # Sum adds two numbers'
    rejects:
      - 'rspec ./spec --format progress'

  - id: ruby.minitest
    pattern: '^(?P<test>[A-Z][\w:]*.*#test_.*?)( \[.*\])?:$|^test_\S.*\([A-Z][\w:]+\)( \[.*\])?:$|^(Failure|Error): test\S* ?.*\([A-Z][\w:]+\)|^(FAIL|ERROR)\["test_'
    unless: 'SKIP'
    category: test_failure
    matches:
      - 'SumTest#test_adds [test/sum_test.rb:7]:'
    rejects:
      - 'SumTest#test_adds = 0.01 s = .'

  - id: ruby.skipped
    role: ignore
    pattern: '#test_'
    after: 'Skipped:$'
    within: 1
    matches:
      - |
        1) Skipped:
        SumTest#test_adds [test/sum_test.rb:7]:
    rejects:
      - |
        1) Failure:
        SumTest#test_adds [test/sum_test.rb:7]:

  - id: ruby.cucumber
    pattern: '^(Failing|Failed) [Ss]cenarios:$'
    category: test_failure
    priority: 46
    matches:
      - 'Failing Scenarios:'
    rejects:
      - '9 scenarios (9 passed)'

  - id: ruby.rubocop
    pattern: '^{{file}}:\d+:\d+: [CWEF]: '
    category: lint_error
    matches:
      - 'app/a.rb:1:1: C: Style/FrozenStringLiteralComment: Missing magic comment.'
    rejects:
      - '9 files inspected, no offenses detected'

  - id: ruby.syntax
    pattern: '(?P<file>[^\s:]+\.(rb|rake)):\d+: syntax errors?[, ]'
    category: compile_error
    priority: 49
    matches:
      - 'app/a.rb:35: syntax error, unexpected end-of-input, expecting end'
    rejects:
      - 'app/a.rb:35: warning: assigned but unused variable - n'

  - id: ruby.load
    pattern: 'cannot load such file -- (?P<package>\S+)|Gem::(LoadError|MissingSpec\w*Error|ConflictError|GemNotFoundException)'
    category: dependency_error
    priority: 47
    matches:
      - 'LoadError: cannot load such file -- nokogiri'
    rejects:
      - 'Ignoring nokogiri-1.15 because its extensions are not built.'

  - id: ruby.resolve
    pattern: 'Bundler could not find compatible versions|Could not find compatible versions|Could not find (gem ''|a valid gem ''|''bundler'' \(|\S+ in (any of the sources|locally installed gems))|requires [Rr]uby(Gems)? version|Your Ruby version is .* but your Gemfile|Your bundle (only supports platforms|is locked to)|in deployment mode after changing|because frozen mode is set'
    category: dependency_error
    matches:
      - 'Bundler could not find compatible versions for gem "rack":'
    rejects:
      - 'Resolving dependencies...'

  - id: ruby.fetch
    pattern: 'Gem::RemoteFetcher::(Fetch|UnknownHost)Error|^Could not (fetch specs from|reach host) '
    unless: '^Retrying'
    category: network_error
    matches:
      - 'Could not fetch specs from https://gems.example.org/'
    rejects:
      - 'Retrying fetcher due to error (2/4): Gem::RemoteFetcher::FetchError'

  - id: ruby.extconf
    pattern: '\*\*\* extconf\.rb failed'
    category: configure_error
    priority: 44
    advice:
      install_headers: Install the development packages that the gem needs. mkmf.log says which check failed.
    matches:
      - '*** extconf.rb failed ***'
    rejects:
      - '/usr/bin/ruby extconf.rb'

  - id: ruby.extension
    pattern: 'Failed to build gem native extension'
    category: dependency_error
    priority: 42
    advice:
      install_headers: >-
        Install the compiler and the development packages that the gem needs. mkmf.log says which check failed.
    matches:
      - 'Gem::Ext::BuildError: ERROR: Failed to build gem native extension.'
    rejects:
      - 'Building native extensions. This could take a while...'

  - id: ruby.crashed
    pattern: '\[BUG\] (Segmentation fault|Bus Error|Illegal instruction)'
    category: process_crash
    priority: 62
    death: crash
    process: ruby
    matches:
      - 'a.rb:3: [BUG] Segmentation fault at 0x0000000000000000'
    rejects:
      - '[BUG] reports go to the tracker'

  - id: ruby.exception
    pattern: ':\d+:in [`''].*'': .* \([A-Z][\w:]+\)$'
    category: unknown
    priority: 38
    blame: code
    matches:
      - 'a.rb:3:in `<main>'': undefined method `sum'' for nil:NilClass (NoMethodError)'
    rejects:
      - 'from a.rb:3:in `<main>'''

  - id: ruby.rake
    pattern: '\S'
    unless: '^Command failed with status'
    after: '^(rake|rails) aborted!$'
    within: 1
    category: unknown
    priority: 37
    matches:
      - |
        rake aborted!
        The manifest lists no assets
    rejects:
      - |
        rake aborted!
        Command failed with status (1): [rspec]

  - id: ruby.gave-up
    role: echo
    pattern: '^(rake|rails) aborted!$|^An error occurred while installing |^\d+ examples?, [1-9]\d* failures?|^Command failed with status \('
    matches:
      - 'rake aborted!'
    rejects:
      - '9 examples, 0 failures'

  - id: ruby.installed
    role: recovery
    pattern: '^Bundle complete! '
    clears: [network_error, dependency_error]
    matches:
      - 'Bundle complete! 12 Gemfile dependencies, 61 gems now installed.'
    rejects:
      - 'Bundled gems are installed into `./vendor`'

  - id: ruby.no-rakefile
    pattern: '^No Rakefile found|^Could not locate Gemfile|^Don''t know how to build task '
    category: configure_error
    priority: 47
    blame: code
    matches:
      - 'No Rakefile found (looking for: rakefile, Rakefile, rakefile.rb, Rakefile.rb)'
    rejects:
      - 'Using the Rakefile in /src'

  - id: ruby.database
    pattern: 'ActiveRecord::(NoDatabaseError|PendingMigrationError|AdapterNotSpecified)|Migrations are pending'
    category: configure_error
    priority: 46
    matches:
      - 'ActiveRecord::PendingMigrationError: Migrations are pending.'
    rejects:
      - 'ActiveRecord::Schema.define(version: 9)'

  - id: ruby.audit
    pattern: '^(Vulnerabilities found!|Security Warnings: [1-9])'
    category: lint_error
    priority: 46
    matches:
      - 'Vulnerabilities found!'
    rejects:
      - 'No vulnerabilities found'

  - id: ruby.suite-passed
    role: passed
    pattern: '^\d+ examples?, 0 failures(, \d+ pending)?$|^\d+ runs, \d+ assertions, 0 failures, 0 errors'
    priority: 30
    matches:
      - '12 examples, 0 failures'
    rejects:
      - '0 examples, 0 failures, 1 error occurred outside of examples'
