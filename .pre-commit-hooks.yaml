# One process gets all the files, so that each project is loaded and reported once.
- id: adl-check
  name: adl check
  description: Check the whole project of each changed or deleted file.
  language: node
  entry: adl check --staged
  files: \.(adl|json|md|markdown|tpl|txt|ya?ml)$
  # pre-commit passes no deleted file, and would skip a commit that only deletes.
  always_run: true
  require_serial: true

- id: adl-fmt
  name: adl fmt
  description: Format the whitespace of the ADL in each changed file.
  language: node
  entry: adl fmt
  files: \.(adl|json|md|ya?ml)$
  require_serial: true
