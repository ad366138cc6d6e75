# One process gets all the files, so that each project is loaded and reported once.
- id: adl-check
  name: adl check
  description: Check the whole project of each changed file.
  language: node
  entry: adl check --whole-projects
  files: \.(adl|json|md|markdown|tpl|txt|ya?ml)$
  require_serial: true

- id: adl-fmt
  name: adl fmt
  description: Format the whitespace of the ADL in each changed file.
  language: node
  entry: adl fmt
  files: \.(adl|json|md|ya?ml)$
  require_serial: true
