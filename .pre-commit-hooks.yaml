- id: hivetune-check
  name: hivetune check
  description: Finds slow patterns and wrong-result traps in HiveQL. Builds hivetune with Maven on first use.
  entry: hivetune check --force-exclude
  language: script
  files: '(?i)\.(hql|sql|q|sh)$'
  # One process sees scans that files share, and uses all cores by itself.
  require_serial: true

- id: hivetune-check-installed
  name: hivetune check
  description: The same, with the hivetune on the PATH.
  entry: hivetune check --force-exclude
  language: system
  files: '(?i)\.(hql|sql|q|sh)$'
  require_serial: true
