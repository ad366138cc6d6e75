name: ADL check
description: Check ADL skills, prompts, agents and scenarios, and annotate what is wrong with them.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: Files or folders to check, one on each line.
    default: .
  working-directory:
    description: The folder that the other paths are relative to.
    default: .
  config:
    description: A configuration to use instead of the nearest adl.config.json.
    default: ""
  baseline:
    description: A baseline, whose findings are left out.
    default: ""
  severity:
    description: The lowest level to report (error, warning or info).
    default: warning
  max-warnings:
    description: Fail if there are more warnings than this. By default warnings do not fail the step.
    default: ""
  sarif-file:
    description: Also write the findings to this file as SARIF.
    default: ""
  diff-base:
    description: A revision, such as origin/main. What has changed in the prompts since then goes to the job summary.
    default: ""

runs:
  using: composite
  steps:
    - name: Build adl
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        node scripts/install.js
        node scripts/build.js
        mkdir -p "$RUNNER_TEMP/adl-bin"
        printf '#!/usr/bin/env bash\nexec node %q "$@"\n' "$PWD/dist/adl.cjs" >"$RUNNER_TEMP/adl-bin/adl"
        chmod +x "$RUNNER_TEMP/adl-bin/adl"
        echo "$RUNNER_TEMP/adl-bin" >>"$GITHUB_PATH"

    # The inputs come through the environment, so that the shell never takes them for code.
    - name: Run adl check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PATHS: ${{ inputs.paths }}
        CONFIG: ${{ inputs.config }}
        BASELINE: ${{ inputs.baseline }}
        SEVERITY: ${{ inputs.severity }}
        MAX_WARNINGS: ${{ inputs.max-warnings }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        args=(--severity "$SEVERITY")
        if [ -n "$CONFIG" ]; then args+=(--config "$CONFIG"); fi
        if [ -n "$BASELINE" ]; then args+=(--baseline "$BASELINE"); fi
        if [ -n "$MAX_WARNINGS" ]; then args+=(--max-warnings "$MAX_WARNINGS"); fi
        args+=(--)
        while read -r path; do
          if [ -n "$path" ]; then args+=("$path"); fi
        done <<<"$PATHS"
        if [ -n "$SARIF_FILE" ]; then
          mkdir -p "$(dirname "$SARIF_FILE")"
          adl check --format sarif "${args[@]}" >"$SARIF_FILE" || [ $? -eq 1 ]
        fi
        adl check --format github "${args[@]}"

    - name: Summarise the change to the prompts
      if: ${{ !cancelled() && inputs.diff-base != '' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PATHS: ${{ inputs.paths }}
        CONFIG: ${{ inputs.config }}
        DIFF_BASE: ${{ inputs.diff-base }}
      run: |
        args=(--format markdown)
        if [ -n "$CONFIG" ]; then args+=(--config "$CONFIG"); fi
        args+=(-- "$DIFF_BASE")
        while read -r path; do
          if [ -n "$path" ]; then args+=("$path"); fi
        done <<<"$PATHS"
        adl diff "${args[@]}" >>"$GITHUB_STEP_SUMMARY"
