description: Verify the current branch, review it from several angles, and gather one report. It changes nothing.

inputs:
  against:
    description: The branch that this one is to be merged into
    default: main
  angles:
    description: What to look for, an angle on each line
    default: |
      correctness: wrong results, missed cases, and races
      security: untrusted input, permissions, and secrets
      tests: behaviour that changed without a test, and tests that prove little

steps:
  fork:
    local: true
    repeatable: true
    run: |
      fork=$(git merge-base HEAD "$INPUT_AGAINST" 2>/dev/null || git merge-base HEAD "origin/$INPUT_AGAINST") || exit 1
      if git diff --quiet "$fork" HEAD; then echo "This branch has nothing that $INPUT_AGAINST lacks." >&2; exit 1; fi
      echo "$fork"

  verify:
    needs: fork
    start: { kind: verify, base: "{{ steps.fork.output }}" }

  review:
    needs: fork
    each: inputs.angles
    title: "Review: {{ item }}"
    read: |
      Review the changes that `git diff {{ steps.fork.output }} HEAD` shows, from this one angle: {{ item }}

      Read the code around each change, and run whatever settles a doubt. Report only faults that these changes
      bring and that you can point to. An empty list is a good answer.
    schema:
      type: array
      items:
        type: object
        required: [severity, file, issue]
        properties:
          severity: { enum: [critical, major, minor] }
          file: { type: string }
          line: { type: integer }
          issue: { type: string }
          fix: { type: string }

  report:
    needs: [verify, review]
    if: always() && steps.review.status == 'succeeded'
    title: Gather the reviews
    read: |
      Reviewers have read `git diff {{ steps.fork.output }} HEAD`, each from one angle. These are their findings:

      {{ toJSON(steps.review.output) }}

      Zeus has run the checks and the tests. SUCCESS means proved, PARTIAL not proved, and FAILED that the branch
      breaks something. That is measured, so report it as it is:

      {{ toJSON(steps.verify.output) }}

      Check each finding against the code. Drop those that do not hold, and merge those that say the same. Write one
      review in Markdown: first whether the branch is fit to merge, then Zeus's verdict, then the findings, the worst
      first, each with its file, line and remedy.
