description: Find where a folder's tests are thinnest, and write the missing ones.

inputs:
  folder:
    description: The folder
  most:
    description: How many files to take on, at most
    default: 5

steps:
  files:
    repeatable: true
    run: |
      files=$(git ls-files -- "$INPUT_FOLDER")
      if [ -z "$files" ]; then echo "Git has no files in $INPUT_FOLDER." >&2; exit 1; fi
      echo "$files" | head -n 200

  gaps:
    needs: files
    title: Find the gaps in the tests
    read: |
      Find the behaviour in `{{ inputs.folder }}` that most needs a test and has none. Its files:

      {{ steps.files.output }}

      Read them with their tests, and measure the coverage if the project can. Name at most {{ inputs.most }} source
      files, those where an unnoticed fault would cost most first, each with the cases that are missing. Leave out
      what is well tested: an empty list is a good answer.
    schema:
      type: array
      maxItems: 20
      items:
        type: object
        required: [file, missing]
        properties:
          file: { type: string }
          missing: { type: string }

  write:
    needs: gaps
    each: steps.gaps.output
    title: Test {{ item.file }}
    agent: |
      Write the tests that `{{ item.file }}` lacks: {{ item.missing }}

      Other agents are doing the same for other files, so keep to a test file of this one's own. Change no source
      code: these tests hold what it does today, and are meant to pass at once. Assert results, and not that code
      ran. Make sure that each test can fail, by breaking the code for a moment. If one shows a real fault, leave
      that test out and describe the fault in your summary.
