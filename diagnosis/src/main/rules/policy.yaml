# Checks of a change's title, labels, sign-off and changelog, and jobs that only wait for others.
rules:
  - id: policy.pull-request
    pattern: 'No release type found in pull request title|Unknown release type "|^(##\[error\]|Error: )(Label error\. Requires|The subject ".*" found in the pull request title)|have to sign the CLA|(?i:(missing|no|lacks?) (a |the )?(DCO |valid )?signed-off-by)'
    unless: '{{mention}}'
    category: check_failed
    priority: 48
    matches:
      - '##[error]No release type found in pull request title "Fix it".'
      - 'Commit 3f2a1bc is missing a Signed-off-by line'
    rejects:
      - 'All contributors have signed the CLA'

  - id: policy.changelog
    pattern: '(?i)\b(no|missing|not find|add|needs?|requires?|without) (an? |the |any )?(new )?(change ?log|changesets?|news|release[ -]notes?)( (entry|entries|file|fragments?)|s? (was |were )?found)|No new newsfragments found'
    unless: '{{mention}}|(?i)\b(echo|if|skip\w*) |found[.,;] (attempting|trying|continuing|nothing)|^No changesets found$'
    category: check_failed
    priority: 38
    advice:
      add_changelog: >-
        Add a changelog entry, or mark the change as needing none in the way that the check describes.
    matches:
      - 'Did not find a changelog entry named changelog/41.txt'
      - 'Please add a changelog entry.'
    rejects:
      - 'Found a changelog entry'
      - 'No changesets found, trying to publish what is unpublished'
