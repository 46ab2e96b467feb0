# The inner retry is known only from this declaration.
policies:
  - {func: example.com/fixtures/re_x4/declared/platform.Persist, provides: [retry]}
