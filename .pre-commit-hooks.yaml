- id: mdcforge-check
  name: mdcforge check
  description: Check an mdcforge catalog.
  entry: mdcforge check
  language: python
  # Entries link across files, and deleting a file can break a link, so the whole catalog is checked each time.
  pass_filenames: false
  always_run: true
